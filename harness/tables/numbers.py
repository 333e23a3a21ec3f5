"""Numbers as spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

Mark: TypeAlias = Literal[".", ","]

BLANK_WORDS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"})


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping} '\u2019]\d{{3}})+|\d+"
    digits = rf"(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d{{1,4}})?"
    return re.compile(rf"([-+]?)([$€£¥]?) ?([-+]?{digits}) ?([%$€£円]| [A-Za-z°]{{1,4}}|)", re.ASCII)


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def parse_number(text: str, mark: Mark) -> tuple[float, str] | None:
    """The value and its unit, such as "%" or "$"; None if it is no number."""
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if not (match := _NUMBER[mark].fullmatch(plain.strip())):
        return None
    sign, currency, digits, unit = match.groups()
    digits = re.sub(rf"[^-+\deE{mark}]", "", digits).replace(",", ".")
    return float(digits) * (-1 if sign == "-" else 1), currency + unit.strip()


def decimal_marks(cells: Iterable[str]) -> tuple[set[Mark], str | None]:
    """The marks that some cell can only be read with, and a cell such as 1,234 that either mark can read."""
    certain: set[Mark] = set()
    doubtful = None
    for cell in cells:
        if "." in cell or "," in cell:
            with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
            if with_point and with_comma:
                doubtful = cell if doubtful is None or "," in cell else doubtful
            elif with_point or with_comma:
                certain.add("." if with_point else ",")
    return certain, doubtful
