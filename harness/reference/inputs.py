"""The kinds of argument that operations take, and the rules that reject invalid ones."""

from collections.abc import Collection, Hashable
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

# Each kind is annotated with the type that it has in JSON.
_Real: TypeAlias = float | Literal["NaN", "Infinity", "-Infinity"]
Label: TypeAlias = Annotated[Hashable, str]
Positive: TypeAlias = Annotated[Hashable, str | None]
Labels: TypeAlias = Annotated[Collection[Hashable], list[str]]
Numbers: TypeAlias = Annotated[ArrayLike, list[_Real]]
Cells: TypeAlias = Annotated[Collection[float | None], list[_Real | None]]
Targets: TypeAlias = Annotated[Collection[Any], list[str | float]]
Table: TypeAlias = Annotated[ArrayLike, list[list[_Real]]]
Seed: TypeAlias = Annotated[int | str, str]

BLOCK = 8192  # items at a time: few enough to stay in the processor's cache

Rule: TypeAlias = Literal["lengths", "empty", "non-finite", "range", "undefined"]


class InvalidInput(ValueError):
    """Input that an operation rejects, with the rule that it breaks."""

    def __init__(self, message: str, rule: Rule = "range") -> None:
        super().__init__(message)
        self.rule = rule


def require(condition: object, message: str, rule: Rule = "range") -> None:
    if not condition:
        raise InvalidInput(message, rule)


def paired(first: Array, second: Array) -> tuple[Array, Array]:
    """Two columns of the same, non-zero length."""
    if len(first) != len(second):
        raise InvalidInput(f"lengths differ: {len(first)} and {len(second)}", "lengths")
    require(len(first), "the input is empty", "empty")
    return first, second


def as_numbers(values: ArrayLike) -> Floats:
    """A column of finite doubles."""
    return finite(as_column(values))


def as_column(values: Any) -> Floats:
    column = as_floats(values)
    require(column.ndim == 1, "expected one column of numbers")
    return column


def as_table(rows: ArrayLike) -> Floats:
    """Rows of finite doubles, all of one width."""
    table = as_floats(rows)
    if table.shape == (0,):
        return table.reshape(0, 0)
    require(table.ndim == 2, "expected a list of rows")
    return finite(table)


def column_names(rows: ArrayLike) -> tuple[Hashable, ...]:
    """Those of a data frame."""
    return tuple(getattr(rows, "columns", ()))


def rows_like(x_new: ArrayLike, width: int, names: tuple[Hashable, ...] = ()) -> Floats:
    """New rows for a model that was trained on `width` columns, which may have had names."""
    rows = as_table(x_new)
    require(not len(rows) or rows.shape[1] == width, f"new rows must have {width} columns", "lengths")
    require(not names or column_names(x_new) in ((), names), f"new rows must have the columns {names}, in that order")
    return rows.reshape(len(rows), width)


def as_floats(values: Any) -> Floats:
    _refuse_masked(values)
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InvalidInput(f"expected numbers, in rows of one width: {error}") from error


def _refuse_masked(values: object) -> None:
    """Converting a masked array would expose the values under its mask."""
    require(not hasattr(values, "recordmask"), "a masked array must be filled or compressed first")


def finite(values: Floats) -> Floats:
    require(np.isfinite(values).all(), "a value is missing or not finite", "non-finite")
    return values


def as_labels(values: Collection[Hashable]) -> Array:
    """A column of labels. A list keeps its objects, so that 1 and "1" stay different."""
    require(not isinstance(values, set | frozenset | dict), "labels need an order: give a list")
    _refuse_masked(values)
    column = np.asarray(values) if hasattr(values, "__array__") else np.fromiter(values, object)
    require(column.ndim == 1, "expected one column of labels")
    require(column.dtype != object or not any(map(_is_missing, set(column.tolist()))), "a label is missing")
    return finite(column) if column.dtype.kind in "fmM" else column


def _is_missing(label: object) -> bool:
    """NaN and pandas' NA and NaT do not equal themselves; NA does not even say so with a boolean."""
    return label is None or str(label == label) != "True"


def is_label(column: Array, label: Hashable) -> NDArray[np.bool_]:
    """Which rows hold `label`."""
    require(label is not None, "name the positive label")
    # Boxed, a tuple is one label and not a row to broadcast.
    wanted = np.fromiter([label], object) if isinstance(label, tuple) else label
    return np.asarray(column == wanted)
