"""Measures of predicted numbers."""

import math

import numpy as np

from harness.reference.inputs import BLOCK, Floats, Numbers, as_column, finite, paired


def number_pairs(actual: Numbers, predicted: Numbers) -> tuple[Floats, Floats]:
    return paired(as_column(actual), as_column(predicted))


def errors(actual: Numbers, predicted: Numbers) -> Floats:
    """They are finite only if both lists are, so one check serves."""
    with np.errstate(all="ignore"):
        return finite(np.subtract(*number_pairs(actual, predicted)))


def mean_square(values: Floats, about: Floats | float) -> float:
    """The mean squared distance from another column, or from one number."""
    total = 0.0
    with np.errstate(all="ignore"):
        for start in range(0, len(values), BLOCK):
            block = slice(start, start + BLOCK)
            gaps = values[block] - (about if isinstance(about, float) else about[block])
            total += float(gaps @ gaps)
    if not math.isfinite(total):  # only then can the input be invalid
        finite(np.append(values, about))
    return total / len(values)


def variance(values: Floats) -> float:
    """The mean squared distance from the mean; exactly 0 for a constant, whose mean may be rounded."""
    if values[0] == values[-1] and (values == values[0]).all():
        return 0.0
    return mean_square(values, values.sum() / len(values))


def mse(actual: Numbers, predicted: Numbers) -> float:
    """The sum of squared errors divided by n."""
    return mean_square(*number_pairs(actual, predicted))


def rmse(actual: Numbers, predicted: Numbers) -> float:
    """The square root of `mse`."""
    return math.sqrt(mse(actual, predicted))


def mae(actual: Numbers, predicted: Numbers) -> float:
    """The sum of absolute errors divided by n."""
    misses = errors(actual, predicted)
    return float(np.abs(misses, out=misses).sum()) / len(misses)


def r2(actual: Numbers, predicted: Numbers) -> float:
    """1 - mse / variance of `actual`, which can be negative.

    Where `actual` is constant: 1 if every prediction is exact, else 0.
    """
    truth, guess = number_pairs(actual, predicted)
    return explained(mean_square(truth, guess), variance(truth))


def explained_variance(actual: Numbers, predicted: Numbers) -> float:
    """1 - variance of the errors / variance of `actual`: `r2` that forgives a constant bias.

    Where `actual` is constant: 1 if the errors are constant too, else 0.
    """
    truth, guess = number_pairs(actual, predicted)
    return explained(variance(errors(truth, guess)), variance(truth))


def explained(residual: float, total: float) -> float:
    return 1 - residual / total if total else float(residual == 0)
