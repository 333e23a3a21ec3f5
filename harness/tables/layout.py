"""Working out, from the start of a text table, its separator, its header row and its decimal mark."""

import csv
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from harness.errors import CannotRun
from harness.tables.numbers import BLANK_WORDS, Mark, decimal_marks, parse_number
from harness.tables.table import name_key

_SEPARATORS = "\t;|,"  # on a tie the comma loses, since it also occurs within numbers


class Layout(NamedTuple):
    separator: str
    header_row: int  # counted from 1; titles and notes may stand above it
    names: list[str]
    mark: Mark
    worded: list[int]  # the columns that are seen to hold more than plain numbers


def find_layout(lines: list[str], source: str, wanted: Sequence[str], mark: Mark | None) -> Layout:
    """The header is the first full row that has one of the `wanted` names."""
    readings = {
        separator: list(csv.reader(lines, delimiter=separator, skipinitialspace=True)) for separator in _SEPARATORS
    }
    separator = max(readings, key=lambda separator: _regularity(readings[separator]))
    rows = readings[separator]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        raise CannotRun(f"{source} is empty.")
    usual = sorted(filter(None, filled))[sum(map(bool, filled)) // 2]
    full = [number for number, count in enumerate(filled) if count >= max(usual - 1, min(usual, 2))]
    keys = set(map(name_key, wanted))
    sparse = (number for number, count in enumerate(filled) if count > 1)  # a header with unnamed columns
    header = next((number for number in chain(full, sparse) if keys & set(map(name_key, rows[number]))), full[0])
    body = rows[header + 1 :]
    mark = mark or _decimal_mark(body, separator, source)
    worded = {column for row in body for column, cell in enumerate(row) if _is_word(cell, mark)}
    names = [" ".join(name.split()) for name in rows[header]]
    return Layout(separator, header + 1, names, mark, sorted(worded))


def _regularity(rows: list[list[str]]) -> int:
    """How many rows have the commonest number of fields, if there are several fields."""
    widths = Counter(len(row) for row in rows if len(row) > 1 and any(map(str.strip, row)))
    return max(widths.values(), default=0)


def _is_word(cell: str, mark: Mark) -> bool:
    return (
        not cell.replace(mark, "", 1).lstrip("-").isdigit()
        and cell.strip().lower() not in BLANK_WORDS
        and not parse_number(cell, mark)
    )


def _decimal_mark(body: list[list[str]], separator: str, source: str) -> Mark:
    """1.234 is a thousand only in files that commas do not separate; among tabs, only beside a 567."""
    cells = sorted({cell for row in body for cell in row})
    if separator == "," and not any("," in cell for cell in cells):
        return "."
    certain, doubtful = decimal_marks(cells)
    if len(certain) == 1:
        return certain.pop()
    column = next((row.index(doubtful) for row in body if doubtful and doubtful in row), 0)
    beside = [row[column] for row in body if column < len(row)]
    if doubtful and ("," in doubtful or separator == ";" or (separator != "," and any(map(str.isdigit, beside)))):
        raise CannotRun(
            f"{source}: in {doubtful.strip()!r} the mark could be for decimals or for thousands. "
            "Save the numbers without thousands marks, or, in `harness evaluate`, name the decimal mark with --decimal."
        )
    return "."
