"""Measures of predicted labels, with one label as the positive one."""

from typing import TypedDict

import numpy as np

from harness.reference.inputs import Array, Label, Labels, as_labels, is_label, paired, require


class Confusion(TypedDict):
    tp: int
    fp: int
    fn: int
    tn: int


def label_pairs(actual: Labels, predicted: Labels) -> tuple[Array, Array]:
    return paired(as_labels(actual), as_labels(predicted))


def count(rows: Array) -> int:
    return int(np.count_nonzero(rows))


def ratio(part: float, whole: float) -> float:
    """A share of nothing is 0, never NaN."""
    return part / whole if whole else 0.0


def confusion_matrix(actual: Labels, predicted: Labels, positive: Label) -> Confusion:
    """Counts of true and false positives and negatives.

    A label equal to `positive` is positive and any other is negative; `positive` need not occur. Labels are
    compared exactly: "A" is not "a", and "1" is not "1.0".
    """
    truth, guess = label_pairs(actual, predicted)
    is_positive, called_positive = is_label(truth, positive), is_label(guess, positive)
    tp = count(is_positive & called_positive)
    fp, fn = count(called_positive) - tp, count(is_positive) - tp
    return {"tp": tp, "fp": fp, "fn": fn, "tn": len(truth) - tp - fp - fn}


def accuracy(actual: Labels, predicted: Labels) -> float:
    """The share of rows whose predicted label equals the actual one."""
    truth, guess = label_pairs(actual, predicted)
    return ratio(count(truth == guess), len(truth))


def error_rate(actual: Labels, predicted: Labels) -> float:
    """The share of rows whose predicted label differs from the actual one."""
    truth, guess = label_pairs(actual, predicted)
    return ratio(count(truth != guess), len(truth))


def precision(actual: Labels, predicted: Labels, positive: Label) -> float:
    """tp / (tp + fp); 0 where nothing is predicted positive."""
    counts = confusion_matrix(actual, predicted, positive)
    return ratio(counts["tp"], counts["tp"] + counts["fp"])


def recall(actual: Labels, predicted: Labels, positive: Label) -> float:
    """tp / (tp + fn); 0 where nothing is positive."""
    counts = confusion_matrix(actual, predicted, positive)
    return ratio(counts["tp"], counts["tp"] + counts["fn"])


def f1(actual: Labels, predicted: Labels, positive: Label) -> float:
    """2PR / (P + R) for precision P and recall R; 0 where both are 0."""
    return f_beta(actual, predicted, positive, 1)


def f_beta(actual: Labels, predicted: Labels, positive: Label, beta: float) -> float:
    """(1 + beta^2) PR / (beta^2 P + R); 0 where both are 0. Rejects beta <= 0."""
    require(0 < beta < 1e100, "beta must be positive")
    counts = confusion_matrix(actual, predicted, positive)
    p, r = ratio(counts["tp"], counts["tp"] + counts["fp"]), ratio(counts["tp"], counts["tp"] + counts["fn"])
    return ratio((1 + beta**2) * p * r, beta**2 * p + r)


def cost_sensitive_error(actual: Labels, predicted: Labels, positive: Label, cost_fn: float, cost_fp: float) -> float:
    """(fn x cost_fn + fp x cost_fp) / n. Rejects a negative cost."""
    require(0 <= cost_fn < np.inf and 0 <= cost_fp < np.inf, "costs must be finite and not negative")
    counts = confusion_matrix(actual, predicted, positive)
    return (counts["fn"] * cost_fn + counts["fp"] * cost_fp) / len(actual)
