"""From a CSV, TSV or xlsx file to a table."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from itertools import islice
from typing import TextIO

import pandas as pd
from charset_normalizer import from_bytes

from harness.errors import CannotRun
from harness.tables.layout import Layout, find_layout
from harness.tables.numbers import Mark
from harness.tables.table import Column, Table, name_key

LARGEST_FILE = 2**30
MOST_COLUMNS = 20_000

_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
_HEAD_CHARACTERS = 60_000
_TOTAL = re.compile(r"(grand |sub)?totals?|sum|summe|gesamt|average|mean|合計|総計|小計|平均|計", re.IGNORECASE)


def read_table(
    content: bytes, source: str, wanted: Sequence[str], mark: Mark | None = None, sheet: str | None = None
) -> Table:
    """`wanted` names some columns, by which the header is told from titles above it."""
    if content.startswith(b"PK\x03\x04"):
        content = _sheet_as_csv(content, source, wanted, sheet)
    try:
        with _opened(content, source) as text:
            layout = find_layout(text.readlines(_HEAD_CHARACTERS) + list(islice(text, 50)), source, wanted, mark)
            frame = _body(text, layout, source)
    except (csv.Error, pd.errors.ParserError) as error:
        raise CannotRun(f"{source} is not a well-formed table: {str(error).strip()}. Check its quotes.") from error
    columns = [Column(name, frame[number], source, layout.mark) for number, name in enumerate(layout.names)]
    columns = [column for column in columns if column.name or not column.is_empty()]
    if not len(frame) or not columns:
        raise CannotRun(f"{source} has a header but no rows of data.")
    _refuse_totals(columns)
    return Table(source, columns)


def as_string(content: bytes, source: str) -> str:
    with _opened(content, source) as text:
        return text.read()


def _opened(content: bytes, source: str) -> TextIO:
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise CannotRun(f"{source} is not text. Save it as CSV in UTF-8, or as xlsx.")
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


def _skip_header(text: TextIO, layout: Layout) -> None:
    text.seek(0)
    list(
        islice(
            csv.reader(iter(text.readline, ""), delimiter=layout.separator, skipinitialspace=True), layout.header_row
        )
    )


def _check_widths(text: TextIO, layout: Layout, source: str) -> None:
    """A row with a field too many or too few would shift its values into other columns."""
    named = max((number for number, name in enumerate(layout.names, 1) if name), default=0)
    _skip_header(text, layout)
    for number, row in enumerate(
        csv.reader(text, delimiter=layout.separator, skipinitialspace=True), layout.header_row + 1
    ):
        if (
            (len(row) < named and "".join(row).strip())
            or "".join(row[len(layout.names) :]).strip()
            or len(row) > len(layout.names) + 1
        ):
            raise CannotRun(
                f"{source}, row {number}, starting {row[0][:40]!r}: it has {len(row)} fields where the header "
                f"(row {layout.header_row}) has {named}. Correct or delete the row, "
                "and quote any field that holds a separator."
            )


def _refuse_totals(columns: list[Column]) -> None:
    for column in columns[:2]:
        last = column.cells.iloc[-1]
        if isinstance(last, str) and _TOTAL.fullmatch(last.strip(" :")) and (column.cells == last).sum() == 1:
            raise column.error(-1, f"{last!r} starts a row of totals, which is not data. Delete the row.")


def _sheet_as_csv(content: bytes, source: str, wanted: Sequence[str], name: str | None) -> bytes:
    """The named sheet, or else the one that has a wanted column."""
    import openpyxl

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > LARGEST_FILE:
            raise CannotRun(f"{source} unpacks to more than {LARGEST_FILE // 2**20} MiB.")
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs write wrong ones
            keys = set(map(name_key, wanted))
            chosen = (
                [s for s in sheets if s.title == name]
                if name
                else [
                    s
                    for s in sheets
                    if any(name_key(str(cell)) in keys for row in islice(s.values, 100) for cell in row)
                ]
                or sheets[:1]
            )
            if len(chosen) != 1:
                raise CannotRun(
                    f"{source}: choose a sheet with --sheet, from {', '.join(s.title for s in chosen or sheets)}."
                )
            rows = list(chosen[0].values)
    except (CannotRun, MemoryError):
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise CannotRun(f"{source} is not a readable xlsx workbook: {error}.") from error
    output, width = io.StringIO(), max(map(len, rows), default=0)
    csv.writer(output, delimiter="\t").writerows([*row, *[None] * (width - len(row))] for row in rows)
    return output.getvalue().encode("utf-8-sig")
