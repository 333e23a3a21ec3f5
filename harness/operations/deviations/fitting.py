"""Deviations of filling and of least squares."""

from dataclasses import replace
from typing import Any

import numpy as np

from harness.operations.deviation import Deviation, Function, instead, then
from harness.reference import filling, linear
from harness.reference.inputs import Floats, require

_MEAN = "Fill with the mean of the values that are present."

FILLING = (
    Deviation("fill-with-zero", "Fills blanks with 0.", _MEAN, {filling.filler: instead(lambda _: 0.0)}, common=True),
    Deviation(
        "fill-with-median", "Fills blanks with the median.", _MEAN, {filling.filler: instead(np.median)}, common=True
    ),
    Deviation(
        "zero-taken-as-blank",
        "Treats 0 as a blank.",
        "Test for null, not for a false or empty value.",
        {filling.blanks: lambda original, values, column: original(values, column) | (column == 0)},
    ),
    Deviation(
        "blanks-counted-in-mean",
        "Divides the sum by the number of all cells, blanks included.",
        _MEAN,
        {
            filling.fill_mean: lambda original, values: np.where(
                blank := filling.blanks(values, np.asarray(values, float)),
                original(values) * (1 - blank.mean()),
                original(values),
            )
        },
    ),
    Deviation("fill-value-truncated", "Cuts the mean to a whole number.", _MEAN, {filling.filler: then(np.trunc)}),
)


def _penalised(penalty: float) -> Function:
    """Ridge regression is least squares with one extra row for each weight."""

    def solve(original: Function, centred: Floats, centre: Floats) -> Any:
        width = centred.shape[1] - 1
        return original(np.vstack((centred, np.sqrt(penalty) * np.eye(width, width + 1))), centre)

    return solve


def _through_origin(table: Floats) -> Floats:
    return np.zeros(table.shape[1])


def _with_ones(original: Function, x: Any, y: Any) -> Any:
    fitted = original(np.insert(np.asarray(x, float), 0, 1, axis=1), y)
    return linear.Linear(fitted.x_centre[1:], fitted.weights[0], fitted.weights[1:])


def _descended(steps: int) -> Function:
    def solve(centred: Floats, _: Floats) -> Floats:
        scale = centred[:, :-1].std(axis=0)
        x, y = centred[:, :-1] / scale, centred[:, -1]
        gram, moment, weights = x.T @ x / len(y), x.T @ y / len(y), np.zeros(len(scale))
        for _step in range(steps):
            weights -= 0.1 * (gram @ weights - moment)
        return np.asarray(weights / scale)

    return instead(solve)


def _shifted_when_flat(original: Function, x: Any, y: Any) -> Any:
    fitted = original(x, y)
    flat = np.ptp(fitted(x)) <= 1e-12 * np.ptp(y)
    return replace(fitted, y_centre=fitted.y_centre + flat * np.linalg.norm(y - np.mean(y)))


def _needing_spread(original: Function, x: Any, y: Any) -> Any:
    require(np.ptp(y), "the target is constant")
    return original(x, y)


def _ridge(penalty: float) -> Deviation:
    return Deviation(
        f"ridge-penalty-{penalty:g}",
        f"Adds a ridge penalty of {penalty:g} on the weights.",
        "Set the penalty to 0.",
        {linear.least_squares: _penalised(penalty)},
    )


def _jitter(penalty: float) -> Deviation:
    return Deviation(
        f"diagonal-jitter-{penalty:g}",
        f"Adds {penalty:g} to the diagonal of the normal equations, the intercept's entry included.",
        "Solve the equations as they are, with pivoting, or use QR.",
        {
            linear.least_squares: _penalised(penalty),
            linear.centre_of: instead(_through_origin),
            linear.fit_linear: _with_ones,
        },
    )


LINEAR = (
    Deviation(
        "no-intercept",
        "Fits a plane through the origin.",
        "Add a column of ones, or centre the columns.",
        {linear.centre_of: instead(_through_origin)},
    ),
    _ridge(1),
    Deviation(
        "solver-stopped-early",
        "Stops gradient descent on standardised columns after 100 steps of 0.1.",
        "Solve directly, by QR or the normal equations.",
        {linear.least_squares: _descended(100)},
    ),
)

SMALL_PENALTIES = (*map(_ridge, (0.1, 1e-3, 1e-6)), *map(_jitter, (1, 1e-3, 1e-6, 1e-8)))

DEGENERATE_FITS = (
    Deviation(
        "flat-fit-shifted",
        "When every slope is 0, predicts the mean plus the length of the centred targets.",
        "Predict the mean.",
        {linear.fit_linear: _shifted_when_flat},
    ),
    Deviation(
        "constant-target-fails",
        "Fails when all targets are equal.",
        "Do not divide by the targets' spread.",
        {linear.fit_linear: _needing_spread},
    ),
)
