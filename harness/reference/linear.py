"""Least squares with an intercept."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from harness.reference.inputs import (
    Array,
    Floats,
    InvalidInput,
    Numbers,
    Table,
    as_numbers,
    as_table,
    column_names,
    paired,
    rows_like,
)


class RankDeficient(InvalidInput):
    """A column that adds nothing to the intercept and the columns before it."""

    def __init__(self, column: int) -> None:
        super().__init__(f"column {column} is constant, or a combination of the columns before it", "undefined")
        self.column = column


@dataclass(frozen=True)
class Linear:
    """A fitted plane through (x_centre, y_centre). Call it with rows to predict."""

    x_centre: Floats
    y_centre: float
    weights: Floats
    names: tuple[Hashable, ...] = ()

    def __call__(self, x_new: Table) -> Floats:
        return (rows_like(x_new, len(self.weights), self.names) - self.x_centre) @ self.weights + self.y_centre


def linear_predict(x: Table, y: Numbers, x_new: Table) -> Floats:
    """Predictions for `x_new` by least squares with an intercept and no penalty.

    The reference rejects a rank-deficient `x`, whose predictions are not determined; the suite has none.
    """
    return fit_linear(x, y)(x_new)


def fit_linear(x: Table, y: Numbers) -> Linear:
    """The trainer behind `linear_predict`."""
    rows, targets = paired(as_table(x), as_numbers(y))
    table = np.empty((len(rows), rows.shape[1] + 1), order="F")
    table[:, :-1], table[:, -1] = rows, targets
    centre = centre_of(table)
    table -= centre
    return Linear(centre[:-1], float(centre[-1]), least_squares(table, centre), column_names(x))


def centre_of(table: Floats) -> Floats:
    """The plane passes through the means, which is what an intercept amounts to."""
    return np.asarray(table.mean(axis=0))


def least_squares(centred: Floats, centre: Floats) -> Floats:
    """The weights of the other columns that best give the last one, by QR."""
    n, width = len(centred), centred.shape[1] - 1
    r = _triangle(centred)
    independent = np.zeros(width)  # the length of each column apart from those before it
    independent[: len(r)] = np.abs(r.diagonal()[:width])
    rounding = 1e-10 * np.linalg.norm(r[:, :width], axis=0) + 1e-14 * np.abs(centre[:width]) * np.sqrt(n)
    if (independent <= rounding).any():
        raise RankDeficient(int((independent <= rounding).argmax()))
    return np.linalg.solve(r[:width, :width], r[:width, width])


def _triangle(table: Floats) -> Array:
    """R of the QR decomposition. That of a tall table is that of its blocks' triangles, which fit in the cache."""
    block = max(4096, 8 * table.shape[1])
    if len(table) > block:
        table = np.vstack([_triangle(table[start : start + block]) for start in range(0, len(table), block)])
    return np.asarray(np.linalg.qr(table, mode="r"))
