"""Comparing two JSON values by the protocol's rules."""

import json
from typing import Any, Protocol

from msgspec import Struct

NON_FINITE = ("NaN", "Infinity", "-Infinity")


class Closeness(Protocol):
    def __call__(self, expected: float, actual: float, /) -> bool: ...


class Tolerance(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A number passes if |actual - expected| <= absolute + relative x |expected|."""

    relative: float = 0
    absolute: float = 0

    def __call__(self, expected: float, actual: float) -> bool:
        bound = self.absolute + self.relative * abs(expected)
        return expected - bound <= actual <= expected + bound


EXACT = Tolerance()


class Difference(Struct, frozen=True):
    """The first place at which two values differ."""

    position: str
    expected: str
    actual: str
    note: str = ""

    def __str__(self) -> str:
        note = f" ({self.note})" if self.note else ""
        return f"{self.position}: expected {self.expected}, got {self.actual}{note}"


def first_difference(expected: Any, actual: Any, close: Closeness = EXACT) -> Difference | None:
    found = _differ(expected, actual, close)
    return found and Difference(f"result{found.position}", found.expected, found.actual, found.note)


def _differ(expected: Any, actual: Any, close: Closeness) -> Difference | None:
    wanted, given = _kind(expected), _kind(actual)
    if wanted != given:
        return Difference("", excerpt(expected), excerpt(actual), _type_note(expected, actual))
    if wanted == "a list":
        steps: Any = range(min(len(expected), len(actual)))
    elif wanted == "an object":
        if expected.keys() != actual.keys():
            return Difference("", f"the keys {excerpt(list(expected))}", excerpt(list(actual)))
        steps = expected
    elif close(expected, actual) if wanted == "a number" else expected == actual:
        return None
    else:
        return Difference("", excerpt(expected), excerpt(actual))
    for step in steps:
        want, got = expected[step], actual[step]
        if type(want) is type(got) in (int, str) and want == got:
            continue
        if found := _differ(want, got, close):
            where = f"[{step}]" if wanted == "a list" else f".{step}"
            return Difference(where + found.position, found.expected, found.actual, found.note)
    if len(expected) != len(actual):
        return Difference("", f"{len(expected)} items", str(len(actual)))
    return None


_KINDS = {int: "a number", float: "a number", str: "a string", bool: "a boolean", list: "a list", dict: "an object"}


def _kind(value: Any) -> str:
    return _KINDS.get(type(value), "null")


def _type_note(expected: Any, actual: Any) -> str:
    if _kind(expected) == "a number" or expected in NON_FINITE:
        if actual is None:
            return 'null or a bare NaN; a non-finite number must be sent as "NaN", "Infinity" or "-Infinity"'
        if _kind(actual) == "a number" or actual in NON_FINITE:
            return ""
        return f"wrong type: {_kind(actual)} for a number"
    return f"wrong type: {_kind(actual)} for {_kind(expected)}"


def excerpt(value: Any, width: int = 80) -> str:
    """A value as JSON, cut to `width` characters."""
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(value):
        text += piece
        if len(text) > width:
            return text[: width - 3] + "..."
    return text
