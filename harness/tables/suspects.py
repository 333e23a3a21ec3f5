"""Rows that parse well but are not data."""

import re

import numpy as np

from harness.tables.table import Column

_TOTAL = re.compile(r"(\w+ )?(sub)?totals?|合計|総計|\w*小計", re.IGNORECASE)
_SUMMARY = re.compile(r"sum|summe|gesamt|average|mean|平均|計", re.IGNORECASE)


def refuse_totals(columns: list[Column]) -> None:
    """A row labelled as a total, or a first or last row that holds the sum of the others."""
    advice = "a row of totals, which is not data. Delete the row."
    for column in columns[:2]:
        last = column.cells.iloc[-1]
        for word in column.words():
            label = word.strip(" :")
            if _TOTAL.fullmatch(label) or (word == last and _SUMMARY.fullmatch(label)):
                (rows,) = np.nonzero((column.cells == word).to_numpy())
                if len(rows) == 1:
                    raise column.error(int(rows[0]), f"{word!r} starts {advice}")
    for column in columns:
        values = column.numbers_or_nan()
        total = np.nansum(values)
        for position, others in ((-1, values[:-1]), (0, values[1:])):
            # Small numbers equal such a sum by chance; one that also exceeds every other does not.
            if abs(2 * values[position] - total) <= 0.006 + 1e-9 * abs(values[position]):
                magnitudes = np.abs(others[~np.isnan(others)])
                if np.count_nonzero(magnitudes) >= 5 and abs(values[position]) > max(magnitudes.max(), 1):
                    raise column.error(position, f"this is the sum of the other rows, so {advice}")


def refuse_swallowed_rows(column: Column, before: int, after: int, separator: str) -> None:
    """Between two stray quotes, whole rows become one cell. `before` and `after` count the columns around it."""
    for word in column.words():
        if "\n" in word:
            separators = [line.count(separator) for line in word.split("\n")]
            if separators == [after, *[before + after] * (len(separators) - 2), before] and before + after:
                position = int((column.cells == word).to_numpy().argmax())
                problem = f"a quote that opens here takes in the next {len(separators) - 1} row(s)"
                raise column.error(position, f"{problem}. Remove it, or double it within a quoted cell.")
