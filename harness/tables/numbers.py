"""Numbers as spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

Mark: TypeAlias = Literal[".", ","]

BLANK_WORDS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"})


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    group = rf"[{grouping} '\u2019]"
    whole = rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}}|[0-9]+"
    digits = rf"(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]{{1,4}})?"
    currency, unit = r"[A-Z]{0,2}[$€£¥₹₩₽₺]|[A-Z]{3} ", r"[%$€£₽]|°?[^\W\d_][\w/]{0,7}|°"
    return re.compile(rf"([-+(]?)({currency}|) ?([-+(]?)({digits})(-?) ?({unit}|)(\)?)")


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def parse_number(text: str, mark: Mark) -> tuple[float, str] | None:
    """The value and its unit, such as "%" or "$"; None if it is no number. Accountants write -5 as (5) or 5-."""
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if not (match := _NUMBER[mark].fullmatch(plain.strip())):
        return None
    before, currency, after, digits, trailing, unit, closing = match.groups()
    if (sign := before + after + trailing + closing) not in ("", "+", "-", "()"):
        return None
    value = float(re.sub(rf"[^-+0-9eE{mark}]", "", digits).replace(",", "."))
    return -value if sign in ("-", "()") else value, currency + unit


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
