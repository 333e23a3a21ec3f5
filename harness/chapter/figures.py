"""Figures as programs print them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from harness.errors import CannotRun

_NAMES = {
    "accuracy": r"accuracy|acc|正解率",
    "precision": r"precision|適合率",
    "recall": r"recall|再現率",
    "f1": r"f1|f[ _-]?1?[ _-]?(?:score|measure|値|スコア)",
    "rmse": r"rmse",
    "mae": r"mae",
}
_VALUE = r"(?P<value>\d{1,15}(?:[.,]\d{1,20})?|nan)(?P<percent> ?%)?"

# A line of figures starts with one, perhaps after a bullet or a build tool's prefix. A value follows its colon at once.
_FIGURE = re.compile(
    r"\W{0,40}?(?:\[\w+\] *)?(?:(?:mean|average|avg|cv|survived|cinema)[ _.:]+|平均){0,2}"
    rf"(?P<name>{'|'.join(_NAMES.values())})[\"']? ?(?P<remark>\([^()]{{0,60}}\))? *[:=]\s*{_VALUE}(?![.,]?\w)",
    re.IGNORECASE,
)
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_SINGLE_FOLD = re.compile(r"fold ?\d|分割 ?\d|なし", re.IGNORECASE)


class Figure(NamedTuple):
    """A printed number: `unit` is the place of its last digit."""

    text: str
    value: float
    unit: float

    @classmethod
    def parse(cls, text: str, *, percent: bool = False) -> "Figure":
        if text.lower() == "nan":
            return cls(text, float("nan"), 1e-4)
        number = Decimal(text.replace(",", ".")).scaleb(-2 if percent else 0)
        return cls(f"{number:f}", float(number), 10.0 ** int(number.as_tuple().exponent))

    def fits(self, computed: float) -> bool:
        """An exact half may be rounded either way, and the last digits of a double prove nothing."""
        if self.value != self.value:
            return computed != computed
        return abs(computed - self.value) <= self.unit / 2 + 1e-11 * abs(self.value)

    def show(self, computed: float) -> str:
        """`computed` to as many decimals."""
        return f"{computed:.{len(self.text.partition('.')[2]) if self.value == self.value else 4}f}"


def printed_figures(output: str) -> dict[str, Figure]:
    """The first value of each figure. Later ones belong to other models or to comparisons."""
    figures: dict[str, Figure] = {}
    for line in unicodedata.normalize("NFKC", _ESCAPE_SEQUENCE.sub("", output)).splitlines():
        position = 0
        while match := _FIGURE.match(line, position, 1000):
            position = match.end()
            if not _SINGLE_FOLD.search(match["remark"] or ""):
                name = next(
                    name for name, pattern in _NAMES.items() if re.fullmatch(pattern, match["name"], re.IGNORECASE)
                )
                figures.setdefault(name, Figure.parse(match["value"], percent=bool(match["percent"])))
    return {name: figures[name] for name in _NAMES if name in figures}


def given_figure(argument: str) -> tuple[str, Figure]:
    """One `NAME=VALUE`."""
    figures = printed_figures(argument)
    if len(figures) != 1:
        raise CannotRun(
            f"Cannot read --figure {argument!r}. Write NAME=VALUE, as in f1=0.6833, for {', '.join(_NAMES)}."
        )
    return figures.popitem()
