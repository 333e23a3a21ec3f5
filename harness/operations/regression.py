"""Measures of predicted numbers, and filling."""

import math

import numpy as np

from harness import reference
from harness.compare import Tolerance
from harness.operations.declaration import EPSILON, Operation, power_of_ten, summed
from harness.operations.deviations import fitting, measures, metrics
from harness.operations.draw import Args, Draw
from harness.operations.laws import REPETITION, ROW_ORDER, SYMMETRY, of_result, within

_ERROR = (ROW_ORDER, REPETITION, SYMMETRY, within(0))
_EXPLAINED = (ROW_ORDER, REPETITION, within(-math.inf, 1))
_AVERAGING = (*metrics.DIVISORS, metrics.FLOAT32_RESULT, metrics.FLOAT32_INPUT, metrics.ROUNDED)


def _magnitude(draw: Draw) -> tuple[int, int]:
    return draw.choice(((0, 0), (1, 0), (2, 0), (4, 0), (-6, 0), (9, 0), (0, -50), (0, 10**6), (0, 10**9)))


def _pairs(draw: Draw) -> Args:
    n, magnitude = draw.size(1, 30), _magnitude(draw)
    actual, guesses, hits = draw.numbers(n, *magnitude), draw.numbers(n, *magnitude), draw.choice((0, 0, 0.6))
    return {
        "actual": actual,
        "predicted": [a if draw.random() < hits else g for a, g in zip(actual, guesses, strict=True)],
    }


def _cells(draw: Draw) -> Args:
    blank, zero = draw.choice((0.1, 0.3, 0.7)), draw.choice((0, 0.2))
    values = [0 if draw.random() < zero else value for value in draw.numbers(draw.size(1, 30), *_magnitude(draw))]
    return {"values": [None if draw.random() < blank else value for value in values]}


def _mean_tolerance(args: Args) -> Tolerance:
    """Terms of both signs cancel, so the bound follows their magnitudes and not the result."""
    return Tolerance(absolute=power_of_ten(8 * EPSILON * math.fsum(abs(value or 0) for value in args["values"])))


def _explained_tolerance(args: Args) -> Tolerance:
    """A running variance loses as many digits as the values are larger than their spread."""
    actual, errors = np.array(args["actual"], float), np.subtract(args["actual"], args["predicted"])
    largest = max(np.abs(actual).max(), np.abs(errors).max())
    bound = max(1e-12, power_of_ten(20 * EPSILON * largest / actual.std())) if np.ptp(actual) else 0
    return Tolerance(relative=bound, absolute=bound)


def _variance_is_fair(args: Args) -> bool:
    """A port can see that a column is constant only if its mean is exact."""
    if np.ptp(args["actual"]):
        return _explained_tolerance(args).relative <= 1e-4
    errors = np.subtract(args["actual"], args["predicted"])
    constant = args["actual"] + ([] if np.ptp(errors) > 1e-3 * np.abs(errors).max() else args["predicted"])
    return all(float(value).is_integer() and abs(value) < 1e6 for value in constant)


OPERATIONS = (
    Operation(reference.mse, _pairs, "core", tolerance=summed, laws=_ERROR, deviations=(*_AVERAGING, metrics.HALF_MSE)),
    Operation(
        reference.rmse,
        _pairs,
        level="core",
        builds_on=("mse",),
        tolerance=summed,
        laws=_ERROR,
        deviations=(*_AVERAGING, metrics.ROOT_MISSING),
    ),
    Operation(reference.mae, _pairs, "core", tolerance=summed, laws=_ERROR, deviations=(*_AVERAGING, *metrics.MAE)),
    Operation(
        reference.fill_mean,
        _cells,
        level="core",
        tolerance=_mean_tolerance,
        laws=(
            of_result(
                "Values that are present stay as they are.",
                lambda filled, args: all(old in (None, new) for old, new in zip(args["values"], filled, strict=True)),
            ),
        ),
        deviations=(*fitting.FILLING, metrics.FLOAT32_INPUT),
    ),
    Operation(
        reference.r2,
        _pairs,
        tolerance=_explained_tolerance,
        is_fair=_variance_is_fair,
        laws=_EXPLAINED,
        deviations=(
            measures.ONE_PASS_VARIANCE,
            measures.CONSTANT_TARGET_UNGUARDED,
            measures.SQUARED_CORRELATION,
            measures.ONE_ROW_NAN,
        ),
    ),
    Operation(
        reference.explained_variance,
        _pairs,
        tolerance=_explained_tolerance,
        is_fair=_variance_is_fair,
        laws=_EXPLAINED,
        deviations=(measures.ONE_PASS_VARIANCE, measures.CONSTANT_TARGET_UNGUARDED),
    ),
)
