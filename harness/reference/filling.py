"""Filling blank cells."""

import numpy as np

from harness.reference.inputs import Array, Cells, Floats, as_column, as_numbers, require


def fill_mean(values: Cells) -> Floats:
    """`values` with each blank replaced by the mean of the others. Zero is a value, not a blank.

    A blank is null (None). NaN is rejected as not finite, except in a NumPy array or pandas column, where it is
    the usual blank. Rejects a column with nothing to average.
    """
    column = as_column(values)
    blank = blanks(values, column)
    present = as_numbers(column[~blank])
    require(len(present), "the column has nothing to average", "empty")
    return np.where(blank, filler(present), column)


def blanks(values: Cells, column: Floats) -> Array:
    if hasattr(values, "__array__"):
        return np.isnan(column)
    return np.array([value is None for value in values], bool)


def filler(present: Floats) -> float:
    return float(present.mean())
