"""The kinds of argument that operations take, and the rules that reject invalid ones."""

import math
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
    column = as_floats(values)
    require(column.ndim == 1, "expected one column of numbers")
    return finite(column)


def as_table(rows: ArrayLike) -> Floats:
    """Rows of finite doubles, all of one width."""
    table = as_floats(rows)
    if table.shape == (0,):
        return table.reshape(0, 0)
    require(table.ndim == 2, "expected a list of rows")
    return finite(table)


def as_floats(values: Any) -> Floats:
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InvalidInput(f"expected numbers, in rows of one width: {error}") from error


def finite(values: Floats) -> Floats:
    require(np.isfinite(values).all(), "a value is missing or not finite", "non-finite")
    return values


def as_labels(values: Collection[Hashable]) -> Array:
    """A column of labels. A list keeps its objects, so that 1 and "1" stay different."""
    column = np.asarray(values) if hasattr(values, "__array__") else np.fromiter(values, object)
    require(column.ndim == 1, "expected one column of labels")
    if column.dtype.kind == "f":
        finite(column)
    elif column.dtype.kind == "O":
        require(not any(map(_is_missing, set(column.tolist()))), "a label is missing", "non-finite")
    return column


def _is_missing(label: object) -> bool:
    if isinstance(label, float | np.floating):
        return not math.isfinite(label)
    return label is None or type(label).__name__ in ("NAType", "NaTType")  # pandas' markers


def is_label(column: Array, label: Hashable) -> NDArray[np.bool_]:
    """Which rows hold `label`."""
    require(label is not None, "name the positive label")
    # Boxed, a tuple is one label and not a row to broadcast.
    wanted = np.fromiter([label], object) if isinstance(label, tuple) else label
    return np.asarray(column == wanted)


def encode(*columns: Array) -> tuple[Array, list[Indices]]:
    """The labels, in no stated order, and each column as positions among them.

    Small whole numbers serve as their own positions, so some of the labels returned may not occur.
    """
    if all(column.dtype.kind in "biu" for column in columns):
        low, high = min(int(c.min()) for c in columns), max(int(c.max()) for c in columns)
        if low >= 0 and high < max(len(columns[0]), 256):
            labels = np.arange(high + 1).astype(np.result_type(*columns))
            return labels, [column.astype(np.intp, copy=False) for column in columns]
    positions = _Positions()
    codes = [np.fromiter(map(positions.__getitem__, c.tolist()), np.intp, len(c)) for c in columns]
    same_type = all(column.dtype == columns[0].dtype for column in columns)
    return np.fromiter(positions, columns[0].dtype if same_type else object), codes


class _Positions(dict[Hashable, int]):
    def __missing__(self, label: Hashable) -> int:
        self[label] = position = len(self)
        return position
