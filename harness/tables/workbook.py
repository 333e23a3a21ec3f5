"""One sheet of an xlsx workbook, as CSV."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from harness.errors import CannotRun
from harness.tables.table import name_key

LARGEST_UNPACKED = 2**30
MOST_CELLS = 50_000_000

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def sheet_as_csv(content: bytes, source: str, wanted: Sequence[str], name: str | None) -> bytes:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise CannotRun(f"{source} unpacks to more than {LARGEST_UNPACKED // 2**20} MiB.")
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
            sheet = _choose(sheets, source, wanted, name)
            rows = _rows(sheet, source)
        _fill_merged(rows, archive.read(sheet._worksheet_path))  # a read-only sheet does not list its merged cells
    except (CannotRun, MemoryError):
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise CannotRun(f"{source} is not a readable xlsx workbook: {error}.") from error
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue().encode("utf-8-sig")


def _choose(sheets: list[Any], source: str, wanted: Sequence[str], name: str | None) -> Any:
    """The named sheet, or else the one visible sheet that has a wanted column."""
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs write wrong ones
    if name:
        chosen = [sheet for sheet in sheets if sheet.title == name]
    else:
        keys, visible = set(map(name_key, wanted)), [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        chosen = [s for s in visible if any(name_key(str(c)) in keys for row in islice(s.values, 100) for c in row)]
        chosen = chosen or visible[:1]
    if len(chosen) != 1:
        raise CannotRun(f"{source}: choose a sheet with --sheet, from {', '.join(s.title for s in chosen or sheets)}.")
    return chosen[0]


def _rows(sheet: Any, source: str) -> list[list[Any]]:
    """All of one width."""
    rows, width = [], 0
    for row in sheet.values:
        rows.append(row)
        width = max(width, len(row))
        if len(rows) * width > MOST_CELLS:
            raise CannotRun(
                f"{source} spans more than {MOST_CELLS:,} cells. Clear its unused range, or save it as CSV."
            )
    return [[*row, *[None] * (width - len(row))] for row in rows]


def _fill_merged(rows: list[list[Any]], sheet_xml: bytes) -> None:
    """A cell that is merged downwards holds for each of its rows."""
    for span in _MERGED.findall(sheet_xml):
        column, top, last_column, bottom = range_boundaries(span.decode())
        for row in rows[top:bottom] if column == last_column else ():
            row[column - 1] = rows[top - 1][column - 1]
