"""Deviations of the chapter's measures."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from harness.operations.deviation import Deviation, Function, instead, then
from harness.reference import classification, inputs, linear, multiclass, regression
from harness.reference.classification import confusion_matrix, f1, precision, ratio, recall
from harness.reference.filling import fill_mean
from harness.reference.inputs import Label, Labels
from harness.reference.regression import mae, mse, rmse

_MEASURES = (classification.accuracy, precision, recall, f1, mse, rmse, mae)
_GUARD = "Return 0 when the denominator is 0."
_AS_ASKED = "Take the given label as positive, whatever else occurs."
_EXACT_LABELS = "Compare labels as exact strings."


def _on_zero(answer: Callable[[], float]) -> dict[Function, Function]:
    return {ratio: lambda original, part, whole: original(part, whole) if whole else answer()}


def _positive_is(pick: Callable[[list[Any]], Label]) -> dict[Function, Function]:
    return {confusion_matrix: lambda original, actual, guess, _: original(actual, guess, pick([*actual, *guess]))}


def _labels_through(read: Callable[[str], Label]) -> dict[Function, Function]:
    return {
        classification.label_pairs: lambda original, actual, guess: original([*map(read, actual)], [*map(read, guess)]),
        inputs.is_label: lambda original, column, label: original(np.array([*map(read, column)], object), read(label)),
    }


def _number_or_text(label: str) -> Label:
    try:
        return float(label)
    except ValueError:
        return label


def _true_negatives_match(original: Function, actual: Labels, predicted: Labels, positive: Label) -> Any:
    counts = original(actual, predicted, positive)
    return counts | {
        "tn": classification.count(np.equal(*classification.label_pairs(actual, predicted))) - counts["tp"]
    }


def _sole_class_positive(original: Function, actual: Labels, predicted: Labels, positive: Label) -> Any:
    counts = original(actual, predicted, positive)
    mirrored = dict(zip(("tn", "fn", "fp", "tp"), counts.values(), strict=True))
    return counts if counts["tp"] + counts["fn"] else mirrored


def _nan_for_zero_if(applies: Callable[[Any], object]) -> dict[Function, Function]:
    """An F score of 0 becomes NaN where `applies` to the confusion matrix."""

    def score(original: Function, actual: Labels, predicted: Labels, positive: Label, beta: float) -> Any:
        undefined = applies(classification.confusion_matrix(actual, predicted, positive))
        return original(actual, predicted, positive, beta) or (math.nan if undefined else 0)

    return {classification.f_beta: score}


def _is_single(value: float) -> bool:
    """Whether a float32 prints as this number, widened or in its shortest form."""
    return abs(value) < 1e38 and value in (float(np.float32(value)), float(str(np.float32(value))))


def _single(values: Any) -> Any:
    return np.float32(values).astype(float)


TRUNCATED = Deviation(
    "unequal-lengths-truncated",
    "Pairs the lists up to the shorter one, as `zip` does.",
    "Reject lists of different lengths.",
    {inputs.paired: lambda original, a, b: original(a[: len(b)], b[: len(a)])},
)

LABEL_READING = (
    Deviation("labels-case-folded", "Ignores the case of labels.", _EXACT_LABELS, _labels_through(str.lower)),
    Deviation("labels-trimmed", "Ignores spaces around labels.", _EXACT_LABELS, _labels_through(str.strip)),
    Deviation(
        "labels-read-as-numbers",
        'Compares labels that look like numbers by value, so "1" equals "1.0".',
        _EXACT_LABELS,
        _labels_through(_number_or_text),
    ),
)

CONFUSION = (
    Deviation(
        "false-positives-and-negatives-swapped",
        "Reads the matrix transposed, which also swaps precision and recall.",
        "A false positive is predicted positive and actually negative: check the order of the arguments.",
        {confusion_matrix: then(lambda c: c | {"fp": c["fn"], "fn": c["fp"]})},
    ),
    Deviation("largest-label-positive", "Takes the largest label as the positive one.", _AS_ASKED, _positive_is(max)),
    Deviation("smallest-label-positive", "Takes the smallest label as the positive one.", _AS_ASKED, _positive_is(min)),
    Deviation(
        "positive-label-fixed", 'Always takes "1" as the positive label.', _AS_ASKED, _positive_is(lambda _: "1")
    ),
    Deviation(
        "true-negatives-must-match",
        "Counts a true negative only when the two negative labels are equal.",
        "Count every row in which neither label is the positive one.",
        {confusion_matrix: _true_negatives_match},
    ),
    Deviation(
        "sole-actual-class-positive",
        "Where no row is actually positive, scores the negative class instead.",
        _AS_ASKED,
        {confusion_matrix: _sole_class_positive},
    ),
)

ZERO_DENOMINATOR = (
    Deviation("zero-denominator-nan", "Gives NaN for 0 / 0.", _GUARD, _on_zero(lambda: math.nan)),
    Deviation("zero-denominator-one", "Gives 1 for 0 / 0.", _GUARD, _on_zero(lambda: 1)),
    Deviation("zero-denominator-fails", "Fails on 0 / 0.", _GUARD, _on_zero(lambda: 1 / 0)),
)

INTEGER_DIVISION = Deviation(
    "integer-division",
    "Divides the counts as integers.",
    "Convert to a double before dividing.",
    {ratio: then(math.floor)},
)

PERCENT = Deviation(
    "accuracy-in-percent",
    "Reports accuracy out of 100.",
    "Return a share from 0 to 1.",
    {classification.accuracy: then(lambda share: 100 * share)},
)

SWAPPED = Deviation(
    "precision-recall-swapped",
    "Returns recall for precision, and precision for recall.",
    "Precision divides by the predicted positives, recall by the actual ones.",
    dict.fromkeys((precision, recall), lambda original, actual, guess, positive: original(guess, actual, positive)),
)

F1 = (
    Deviation(
        "macro-f1-for-binary",
        "Averages F1 over all classes.",
        "Return the F1 of the positive label alone.",
        {f1: instead(lambda actual, predicted, _: multiclass.macro_f1(actual, predicted))},
    ),
    Deviation(
        "f1-arithmetic-mean",
        "Returns (P + R) / 2.",
        "Return the harmonic mean, 2PR / (P + R).",
        {f1: instead(lambda *args: (precision(*args) + recall(*args)) / 2)},
    ),
    Deviation(
        "f1-nan-when-both-zero",
        "Guards precision and recall, but gives NaN for F1 when both are 0.",
        _GUARD,
        {f1: then(lambda score: score or math.nan)},
    ),
    Deviation(
        "f1-nan-without-positives",
        "Computes 2tp / (2tp + fp + fn), which is NaN where no row is positive or predicted so.",
        _GUARD,
        _nan_for_zero_if(lambda c: not c["tp"] + c["fp"] + c["fn"]),
    ),
    Deviation(
        "f1-nan-between-two-classes",
        "Gives NaN when precision and recall are both 0, unless all rows are of one class.",
        _GUARD,
        _nan_for_zero_if(lambda c: c["tp"] + c["fn"] and c["tn"] + c["fp"]),
    ),
)

FLOAT32_RESULT = Deviation(
    "float32-result",
    "Returns the result in single precision.",
    "Compute and return doubles.",
    dict.fromkeys(_MEASURES, then(_single)),
    close=lambda expected, actual: _is_single(actual) and math.isclose(expected, actual, rel_tol=4e-7),
)

FLOAT32_INPUT = Deviation(
    "float32-arithmetic",
    "Holds the numbers in single precision.",
    "Parse, compute and return doubles.",
    {inputs.as_floats: then(_single)}
    | dict.fromkeys((mse, rmse, mae, fill_mean, linear.linear_predict), then(_single)),
    close=lambda expected, actual: _is_single(actual) and math.isclose(expected, actual, rel_tol=1e-4, abs_tol=1e-37),
)

ROUNDED = Deviation(
    "rounded-to-4-decimals",
    "Rounds the result to four decimals.",
    "Round only when printing for people.",
    dict.fromkeys(_MEASURES, then(lambda score: round(score, 4))),
    close=lambda expected, actual: (
        actual == round(actual, 4) and math.isclose(expected, actual, rel_tol=1e-12, abs_tol=1.01e-4)
    ),
)


def _divided_by(divisor: Callable[[int], int]) -> dict[Function, Function]:
    def change(original: Function, actual: Any, predicted: Any) -> float:
        return float(np.divide(original(actual, predicted) * len(actual), divisor(len(actual))))

    return dict.fromkeys((mse, mae), change)


DIVISORS = (
    Deviation(
        "divides-by-n-minus-1", "Divides the summed errors by n - 1.", "Divide by n.", _divided_by(lambda n: n - 1)
    ),
    Deviation("errors-not-averaged", "Returns the summed errors.", "Divide by n.", _divided_by(lambda _: 1)),
)

HALF_MSE = Deviation(
    "mse-halved", "Divides by 2n, as a training loss does.", "Divide by n.", {mse: then(lambda error: error / 2)}
)

ROOT_MISSING = Deviation(
    "rmse-without-root", "Returns the MSE.", "Take the square root.", {rmse: then(lambda error: error**2)}
)

MAE = (
    Deviation(
        "mae-of-signed-errors",
        "Lets positive and negative errors cancel.",
        "Take the absolute value of each error before summing.",
        {mae: instead(lambda *pair: abs(regression.errors(*pair).mean()))},
    ),
    Deviation(
        "median-absolute-error",
        "Returns the median of the absolute errors.",
        "Return their mean.",
        {mae: instead(lambda *pair: np.median(np.abs(regression.errors(*pair))))},
    ),
)
