"""From a CSV, TSV or xlsx file to a table."""

import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TextIO

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes

from harness.errors import CannotRun
from harness.tables.layout import Layout, find_layout
from harness.tables.numbers import Mark
from harness.tables.suspects import refuse_swallowed_rows, refuse_totals
from harness.tables.table import Column, Table

LARGEST_FILE = 2**30
MOST_COLUMNS = 20_000

_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
_HEAD_CHARACTERS = 60_000


def read_table(
    content: bytes, source: str, wanted: Sequence[str], mark: Mark | None = None, sheet: str | None = None
) -> Table:
    """`wanted` names some columns, by which the header is told from titles above it."""
    if content.startswith(b"PK\x03\x04"):
        from harness.tables.workbook import sheet_as_csv  # openpyxl is slow to import

        content = sheet_as_csv(content, source, wanted, sheet)
    elif sheet:
        raise CannotRun(f"--sheet is for xlsx workbooks, and {source} is not one.")
    csv.field_size_limit(LARGEST_FILE)  # read with the wrong separator, a whole row is one field
    try:
        with _opened(content, source) as text:
            layout = find_layout(text.readlines(_HEAD_CHARACTERS) + list(islice(text, 50)), source, wanted, mark)
            frame = _body(text, layout, source)
    except (csv.Error, pd.errors.ParserError) as error:
        raise CannotRun(f"{source} is not a well-formed table: {str(error).strip()}. Check its quotes.") from error
    columns = [Column(name, frame[number], source, layout.mark) for number, name in enumerate(layout.names)]
    for number, column in enumerate(columns):
        refuse_swallowed_rows(column, number, len(columns) - number - 1, layout.separator)
    columns = [column for column in columns if column.name or not column.is_empty()]
    if not len(frame) or not columns:
        raise CannotRun(f"{source} has a header but no rows of data.")
    with np.errstate(all="ignore"):
        refuse_totals(columns)
    return Table(source, columns)


def as_string(content: bytes, source: str) -> str:
    with _opened(content, source) as text:
        return text.read()


def _opened(content: bytes, source: str) -> TextIO:
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise CannotRun(f"{source} is not a text file. Save it as text in UTF-8.")
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig" if match.encoding == "utf_8" else match.encoding)


def _body(text: TextIO, layout: Layout, source: str) -> pd.DataFrame:
    """The rows below the header that hold anything, indexed by their row number."""
    width = len(layout.names)
    if width > MOST_COLUMNS:
        raise CannotRun(f"{source} has more than {MOST_COLUMNS:,} columns.")
    _skip_header(text, layout)
    try:
        # One spare column takes a separator at the end of a row; a warning or error means still more fields.
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            frame = pd.read_csv(
                text,
                sep=layout.separator,
                decimal=layout.mark,
                names=range(width + 1),
                index_col=False,
                dtype=dict.fromkeys(layout.worded, object),
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=[""],
            )
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        _check_widths(text, layout, source)
        raise
    frame.index += layout.header_row + 1
    blank = frame.isna()
    if not blank[width].all() or blank[width - 1].any():
        _check_widths(text, layout, source)
    doubtful = frame[blank.iloc[:, 1:].all(axis=1)]
    empty = doubtful.index[doubtful[0].isna() | (doubtful[0].astype(str).str.strip() == "")]
    return frame.drop(index=empty) if len(empty) else frame


def _skip_header(text: TextIO, layout: Layout) -> Iterator[list[str]]:
    """Leaves `text` at the first row of data, and returns a reader of the rows from there."""
    text.seek(0)
    rows = csv.reader(text, delimiter=layout.separator, skipinitialspace=True)
    list(islice(rows, layout.header_row))
    return rows


def _check_widths(text: TextIO, layout: Layout, source: str) -> None:
    """A row with a field too many or too few would shift its values into other columns."""
    named = max((number for number, name in enumerate(layout.names, 1) if name), default=0)
    width = len(layout.names)
    for number, row in enumerate(_skip_header(text, layout), layout.header_row + 1):
        too_short = len(row) < named and "".join(row).strip()
        if too_short or "".join(row[width:]).strip() or len(row) > width + 1:
            raise CannotRun(
                f"{source}, row {number}, starting {row[0][:40]!r}: it has {len(row)} field(s) where the header "
                f"(row {layout.header_row}) has {named}. Correct or delete the row, "
                "and quote any field that holds a separator."
            )
