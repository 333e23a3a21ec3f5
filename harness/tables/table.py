"""A table's columns, as numbers or as text."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from harness.errors import CannotRun
from harness.reference.inputs import Array, Floats, Indices
from harness.tables.numbers import BLANK_WORDS, Mark, decimal_marks, parse_number


def name_key(name: str) -> str:
    """Column names match whatever their case, width, spaces and underscores."""
    return re.sub(r"[\s_\ufeff-]", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: "pd.Series[Any]"  # indexed by row number in the file
    source: str
    mark: Mark

    def error(self, position: int, problem: str) -> CannotRun:
        return CannotRun(f"{self.source}, row {self.cells.index[position]}, column {self.name!r}: {problem}")

    def numbers(self, advice: str = "") -> Floats:
        """Blanks are NaN. Anything else that is not a finite number is an error."""
        values, stray = self._parsed
        if (wrong := stray | np.isinf(values)).any():
            position = int(wrong.argmax())
            cell = str(self.cells.iloc[position])[:60]
            raise self.error(position, f"{cell!r} is not a finite number. Correct or empty the cell{advice}.")
        return values

    def numbers_or_nan(self) -> Floats:
        return self._parsed[0]

    def words(self) -> list[str]:
        """The distinct cells that are not plain numbers."""
        return [] if self.cells.dtype.kind in "iuf" else [cell for cell in self._distinct[1] if isinstance(cell, str)]

    def is_text(self) -> bool:
        """Whether this is a column of words, and not one of numbers with a few stray cells."""
        values, stray = self._parsed
        numbers, words = int((~np.isnan(values)).sum()), int(stray.sum())
        if not numbers or not words:
            return bool(words)
        stand_ins = self.cells[stray].nunique() <= 2 and len(np.unique(values)) > 10  # such as "unknown"
        return words > max(1, numbers / 4) and not stand_ins

    def is_empty(self) -> bool:
        values, stray = self._parsed
        return bool(np.isnan(values).all() and not stray.any())

    def texts(self) -> tuple[Indices, list[str]]:
        """The distinct texts in order of first appearance, and each row's position among them; -1 for a blank."""
        codes, distinct = self._distinct
        positions: dict[str, int] = {}
        merged = [positions.setdefault(text, len(positions)) if text else -1 for text in map(as_text, distinct)]
        return np.array([*merged, -1])[codes], list(positions)

    @cached_property
    def _distinct(self) -> tuple[Array, list[Any]]:
        codes, distinct = pd.factorize(self.cells)
        return codes, distinct.tolist()

    @cached_property
    def _parsed(self) -> tuple[Floats, Array]:
        """Each cell's number or NaN, and whether it holds something else."""
        if self.cells.dtype.kind in "iuf":
            return self.cells.to_numpy(np.float64), np.zeros(len(self.cells), bool)
        codes, distinct = self._distinct
        own, _ = decimal_marks(self.words()[:200])  # a column may show another mark than the rest of the file
        mark = own.pop() if len(own) == 1 else self.mark
        read = [(cell, "") if type(cell) is float else parse_number(str(cell), mark) for cell in distinct]
        unit = next((number[1] for number in read if number), "")
        values = np.array([number[0] if number and number[1] == unit else np.nan for number in read] + [np.nan])
        blank = np.array([str(cell).strip().lower() in BLANK_WORDS for cell in distinct] + [True])
        return values[codes], (np.isnan(values) & ~blank)[codes]


def as_text(cell: object) -> str:
    """A cell as a label: without the spaces around it, and 1.0 as "1"."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return unicodedata.normalize("NFC", str(cell).strip())


@dataclass(frozen=True)
class Table:
    source: str
    columns: list[Column]

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def column(self, name: str) -> Column:
        exact = [column for column in self.columns if column.name == name]
        found = exact or [column for column in self.columns if name_key(column.name) == name_key(name)]
        if len(found) > 1:
            raise CannotRun(f"{self.source} has {len(found)} columns named {name!r}. Rename all but one.")
        if not found:
            names = ", ".join(column.name for column in self.columns)[:500]
            raise CannotRun(f"{self.source} has no column {name!r}. Its header has: {names}. Add or rename the column.")
        return found[0]
