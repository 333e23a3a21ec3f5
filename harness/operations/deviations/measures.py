"""Deviations of the extended measures."""

import math
from typing import Any

import numpy as np

from harness.operations.deviation import Deviation, Function, instead, then
from harness.reference import multiclass, ranking, regression
from harness.reference.inputs import Array, Floats, Labels
from harness.reference.multiclass import PerClass
from harness.reference.ranking import Sweep

_OCCURRING = "Average over the labels that occur in either list."
_TOGETHER = "Take all rows of one score in a single step."


def _with_absent_classes(original: Function, actual: Labels, predicted: Labels) -> PerClass:
    labels = {str(label) for label in (*actual, *predicted)}
    numbered = labels <= set("0123456789")
    absent = int(max(labels)) + 1 - len(labels) if numbered else 0
    return PerClass(*(np.pad(counts, (0, absent)) for counts in original(actual, predicted)))


def _wrapped(bits: int) -> dict[Function, Function]:
    def root(first: int, second: int) -> float:
        # For two classes, a quarter of the product is the textbook (tp+fp)(tp+fn)(tn+fp)(tn+fn).
        quarter, rest = divmod(first * second, 4)
        product = 4 * ((quarter + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)) + rest
        return math.sqrt(product) if product >= 0 else math.nan

    return {multiclass.root_of_product: instead(root)}


def _f1_of_means(actual: Labels, predicted: Labels) -> float:
    p, r = multiclass.macro_precision(actual, predicted), multiclass.macro_recall(actual, predicted)
    return 2 * p * r / (p + r) if p + r else 0


MACRO = (
    Deviation(
        "macro-counts-absent-classes",
        "Takes the classes to be 0 up to the largest label, and counts one that never occurs as 0.",
        _OCCURRING,
        {multiclass.per_class: _with_absent_classes},
    ),
    Deviation(
        "macro-over-actual-labels",
        "Leaves out the labels that are only predicted.",
        _OCCURRING,
        {multiclass.per_class: then(lambda counts: PerClass(*(column[counts.actual > 0] for column in counts)))},
    ),
)

F1_OF_MEANS = Deviation(
    "macro-f1-of-means",
    "Takes the F1 of macro precision and macro recall.",
    "Take each class's F1, then their mean.",
    {multiclass.macro_f1: instead(_f1_of_means)},
)

WEIGHTED_BY_PREDICTIONS = Deviation(
    "weighted-by-predictions",
    "Weights each class by how often it is predicted.",
    "Weight it by its actual rows.",
    {
        multiclass.by_support: lambda original, scores, counts: original(
            scores, counts._replace(actual=counts.predicted)
        )
    },
)

BALANCED_OVER_ALL_LABELS = Deviation(
    "balanced-error-counts-predicted-labels",
    "Counts a label that is predicted but never actual as a recall of 0.",
    "Average recall over the labels in `actual`.",
    {multiclass.balanced_error: instead(lambda *pair: 1 - multiclass.macro_recall(*pair))},
)

MATRIX_TRANSPOSED = Deviation(
    "matrix-transposed",
    "Puts the predicted labels in the rows.",
    "Rows are actual labels and columns are predicted ones.",
    {multiclass.multiclass_confusion_matrix: then(np.transpose)},
)

MCC = tuple(
    Deviation(
        f"mcc-overflows-{bits}-bits",
        f"Multiplies the four margins in {bits}-bit integers, which overflow.",
        "Convert the counts to doubles before multiplying.",
        _wrapped(bits),
    )
    for bits in (32, 64)
)


def untied(tie_order: Function) -> dict[Function, Function]:
    """One step for each row; among equal scores, in ascending `tie_order(is_positive)`."""

    def sweep(original: Function, is_positive: Array, scores: Floats) -> Sweep:
        order = np.lexsort((tie_order(is_positive), -scores))
        steps: Sweep = original(is_positive[order], -np.arange(len(order), dtype=float))
        return steps._replace(thresholds=np.append(np.inf, scores[order]))

    return {ranking.sweep: sweep}


def _merged(steps: Sweep) -> Sweep:
    apart = np.append(-np.diff(steps.thresholds) > 1e-12, True)
    return Sweep(*(column[apart] for column in steps))


def _area_from_invented_point(*args: Any) -> float:
    curve = ranking.pr_curve(*args)
    return float(np.trapezoid(np.append(1, curve["precision"]), np.append(0, curve["recall"])))


def _until_full_recall(curve: dict[str, Floats]) -> dict[str, Floats]:
    return {name: column[: curve["recall"].argmax() + 1] for name, column in curve.items()}


SCORE_TIES = (
    Deviation(
        "tied-scores-in-row-order",
        "Steps through tied scores one row at a time, so the result depends on the order of the rows.",
        _TOGETHER,
        untied(lambda is_positive: np.arange(len(is_positive))),
    ),
    Deviation(
        "tied-scores-in-reverse-order",
        "Steps through tied scores one row at a time, from the last row.",
        _TOGETHER,
        untied(lambda is_positive: -np.arange(len(is_positive))),
    ),
    Deviation(
        "ties-favour-positives", "Ranks a positive above a negative of equal score.", _TOGETHER, untied(np.invert)
    ),
    Deviation("ties-favour-negatives", "Ranks a negative above a positive of equal score.", _TOGETHER, untied(np.copy)),
    Deviation(
        "close-scores-merged",
        "Treats scores within 1e-12 of each other as tied.",
        "Compare scores exactly.",
        {ranking.sweep: then(_merged)},
    ),
)

INVENTED_POINT = Deviation(
    "pr-area-from-invented-point",
    "Takes the trapezoid area from an invented point at recall 0 and precision 1.",
    "Sum precision times the gain in recall.",
    {ranking.average_precision: instead(_area_from_invented_point)},
)

STOPS_AT_FULL_RECALL = Deviation(
    "pr-curve-stops-at-full-recall",
    "Ends the curve at the first threshold with full recall.",
    "List every distinct score.",
    {ranking.pr_curve: then(_until_full_recall)},
)

STARTS_AT_INVENTED_POINT = Deviation(
    "pr-curve-from-invented-point",
    "Starts the curve at recall 0 and precision 1, a point that has no threshold.",
    "List one point for each distinct score, and no other.",
    {
        ranking.pr_curve: then(
            lambda c: c | {"precision": np.append(1, c["precision"]), "recall": np.append(0, c["recall"])}
        )
    },
)

_CLIP = "Raise the probability of what happened to at least 2^-52."
LOG_LOSS = (
    Deviation(
        "log-loss-in-base-2",
        "Measures in bits.",
        "Use the natural logarithm.",
        {ranking.log_loss: then(lambda loss: loss / math.log(2))},
    ),
    Deviation(
        "log-loss-unclipped", "Gives infinity for a confident mistake.", _CLIP, {ranking.clipped: instead(np.copy)}
    ),
    Deviation(
        "log-loss-clipped-at-1e-15",
        "Clips probabilities at 1e-15.",
        _CLIP,
        {ranking.clipped: instead(lambda q: q.clip(1e-15, 1 - 1e-15))},
    ),
)

ONE_PASS_VARIANCE = Deviation(
    "variance-in-one-pass",
    "Computes the variance as mean(y^2) - mean(y)^2, which cancels when the values are far from 0.",
    "Subtract the mean first.",
    {regression.variance: instead(lambda v: float((v * v).cumsum()[-1] - v.cumsum()[-1] ** 2 / len(v)) / len(v))},
)

CONSTANT_TARGET_UNGUARDED = Deviation(
    "constant-target-unguarded",
    "Gives NaN or minus infinity when the actual values are constant.",
    "Return 1 if nothing is left to explain, else 0.",
    {regression.explained: instead(lambda residual, total: 1 - np.divide(residual, total))},
)

ONE_ROW_NAN = Deviation(
    "r2-nan-for-one-row",
    "Gives NaN for a single row.",
    "Treat one row as a constant target: return 1 if its prediction is exact, else 0.",
    {
        regression.r2: lambda original, actual, guess: (
            math.nan if len(actual) == len(guess) == 1 else original(actual, guess)
        )
    },
)

SQUARED_CORRELATION = Deviation(
    "squared-correlation-for-r2",
    "Returns the squared correlation, which ignores bias and scale.",
    "Return 1 - squared errors / squared distances from the mean.",
    {
        regression.r2: instead(
            lambda *pair: np.corrcoef(*regression.number_pairs(*pair))[0, 1] ** 2 if len(pair[0]) > 1 else math.nan
        )
    },
)
