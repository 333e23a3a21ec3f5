"""Measures of scores, where a higher score means more likely positive."""

from typing import NamedTuple, TypedDict

import numpy as np

from harness.reference.inputs import (
    Array,
    Floats,
    Indices,
    Label,
    Labels,
    Numbers,
    as_labels,
    as_numbers,
    is_label,
    paired,
    require,
)

EPSILON = 2.0**-52


class RocCurve(TypedDict):
    false_positive_rate: Floats
    true_positive_rate: Floats
    thresholds: Floats


class PrCurve(TypedDict):
    precision: Floats
    recall: Floats
    thresholds: Floats


class CostCurve(TypedDict):
    probability_cost: Floats
    normalized_cost: Floats
    expected_cost: float


class Sweep(NamedTuple):
    """Infinity, then each distinct score from the highest down, with the rows that score at least that."""

    thresholds: Floats
    tp: Indices
    fp: Indices


def scored(actual: Labels, scores: Numbers, positive: Label) -> tuple[Array, Floats]:
    return paired(is_label(as_labels(actual), positive), as_numbers(scores))


def sweep(is_positive: Array, scores: Floats) -> Sweep:
    order = scores.argsort()[::-1]
    descending = np.concatenate(([np.inf], scores[order], [-np.inf]))
    taken = np.flatnonzero(descending[:-1] != descending[1:])  # tied rows are taken together
    tp = np.concatenate(([0], is_positive[order].cumsum()))[taken]
    return Sweep(descending[taken], tp, taken - tp)


def _with_positives(actual: Labels, scores: Numbers, positive: Label) -> Sweep:
    counts = sweep(*scored(actual, scores, positive))
    require(counts.tp[-1], "no row is positive", "undefined")
    return counts


def _with_both_classes(actual: Labels, scores: Numbers, positive: Label) -> Sweep:
    counts = _with_positives(actual, scores, positive)
    require(counts.fp[-1], "no row is negative", "undefined")
    return counts


def roc_curve(actual: Labels, scores: Numbers, positive: Label) -> RocCurve:
    """The false- and true-positive rates when rows that score at least each threshold are called positive.

    The thresholds are Infinity, which gives (0, 0), then every distinct score from the highest down. No point is
    dropped. Rejects input without both a positive and a negative row.
    """
    thresholds, tp, fp = _with_both_classes(actual, scores, positive)
    return {"false_positive_rate": fp / fp[-1], "true_positive_rate": tp / tp[-1], "thresholds": thresholds}


def roc_auc(actual: Labels, scores: Numbers, positive: Label) -> float:
    """The trapezoid area under `roc_curve`: the chance that a positive outscores a negative, a tie counting half.

    Scores tie only when they are equal. Rejects input without both a positive and a negative row.
    """
    _, tp, fp = _with_both_classes(actual, scores, positive)
    return int((fp[1:] - fp[:-1]) @ (tp[1:] + tp[:-1])) / (2 * int(tp[-1]) * int(fp[-1]))


def pr_curve(actual: Labels, scores: Numbers, positive: Label) -> PrCurve:
    """Precision and recall at every distinct score, from the highest down.

    No point is invented at recall 0, and none is dropped after full recall. Rejects input with no positive row.
    """
    thresholds, tp, fp = _with_positives(actual, scores, positive)
    return {"precision": tp[1:] / (tp + fp)[1:], "recall": tp[1:] / tp[-1], "thresholds": thresholds[1:]}


def average_precision(actual: Labels, scores: Numbers, positive: Label) -> float:
    """The sum over `pr_curve` of precision times the gain in recall, with no interpolation.

    Rejects input with no positive row.
    """
    _, tp, fp = _with_positives(actual, scores, positive)
    return float(((tp[1:] - tp[:-1]) * (tp[1:] / (tp[1:] + fp[1:]))).sum() / tp[-1])


def break_even_point(actual: Labels, scores: Numbers, positive: Label) -> float:
    """Precision, which there equals recall, when as many rows are called positive as are positive.

    Where that number cuts through tied rows, they count in proportion. Rejects input with no positive row.
    """
    _, tp, fp = _with_positives(actual, scores, positive)
    return float(np.interp(tp[-1], tp + fp, tp) / tp[-1])


def cost_curve(actual: Labels, scores: Numbers, positive: Label) -> CostCurve:
    """The least normalized cost at each probability cost x in [0, 1], and the area under it.

    Each point of `roc_curve` gives the line (1 - tpr) x + fpr (1 - x). The curve is their lower envelope, listed
    as (0, 0), its corners strictly between, and (1, 0). Rejects input without both a positive and a negative row.
    """
    _, tp, fp = _with_both_classes(actual, scores, positive)
    positives, negatives = tp[-1], fp[-1]
    fp, tp = _upper_hull(fp, tp)
    across, up = np.diff(fp), np.diff(tp)
    x = across * positives / (across * positives + up * negatives)  # where neighbouring lines cross
    y = (positives - tp[1:]) / positives * x + fp[1:] / negatives * (1 - x)
    inside = (across > 0) & (up > 0)
    x, y = np.concatenate(([0], x[inside], [1])), np.concatenate(([0], y[inside], [0]))
    return {"probability_cost": x, "normalized_cost": y, "expected_cost": float(np.trapezoid(y, x))}


def _upper_hull(x: Indices, y: Indices) -> tuple[Indices, Indices]:
    """Drop the points at which the path does not turn right, until none is left to drop."""
    while True:
        across, up = np.diff(x), np.diff(y)
        keep = np.concatenate(([True], up[:-1] * across[1:] > up[1:] * across[:-1], [True]))
        if keep.all():
            return x, y
        x, y = x[keep], y[keep]


def log_loss(actual: Labels, probabilities: Numbers, positive: Label) -> float:
    """The mean of -ln(q), where q is the probability given to what happened: p for a positive row, else 1 - p.

    q is raised to 2^-52 if it is less. Rejects a probability outside [0, 1].
    """
    is_positive, p = scored(actual, probabilities, positive)
    require(p.min() >= 0 and p.max() <= 1, "a probability is outside [0, 1]")
    return 0 - float(np.log(clipped(np.abs(~is_positive - p))).sum()) / len(p)


def clipped(probabilities: Floats) -> Floats:
    return np.maximum(probabilities, EPSILON)
