"""From a table to features and a target."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from harness.errors import CannotRun
from harness.evaluation.settings import Settings
from harness.reference.inputs import Array, Floats
from harness.tables.table import Column, Table, as_text

MOST_CELLS = 250_000_000  # rows x columns, once text is encoded
MOST_NUMBERED_CLASSES = 20

_FEW_CATEGORIES = 20
_AS_TEXT = ", or read the column as text with --text"
_MISSING_WORDS = ("na", "n/a", "#n/a", "nan", "null", "?")
_POSITIVE_WORDS = ("1", "true", "yes", "y", "positive", "はい")


class Feature(NamedTuple):
    name: str
    categories: list[str] | None  # None for numbers
    blanks: int


@dataclass(frozen=True)
class Dataset:
    """In `x` a blank number is NaN, and text is its position among the categories, -1 if blank."""

    source: str
    target: str
    features: list[Feature]
    x: Floats
    y: Array  # numbers, or positions among the classes
    classes: list[str] | None
    positive: int | None
    notes: list[str]


def prepare(table: Table, settings: Settings) -> Dataset:
    target = table.column(settings.target)
    as_words = [table.column(name) for name in settings.text]
    left_out = [target, *map(table.column, settings.ignore)]
    named = [table.column(name) for name in settings.features]
    if target in named:
        raise CannotRun(f"The target {target.name!r} cannot also be a feature.")
    y, classes = _target(target, target in as_words, settings)

    features, columns, notes = [], [], []
    for column in dict.fromkeys(named or table.columns):
        if column in left_out:
            continue
        if not column.name:
            notes.append("A column without a name is left out.")
            continue
        feature, values = _feature(column, column in as_words)
        if why := _useless(feature, values):
            notes.append(f"The column {column.name!r} is left out: {why}.")
        else:
            if len(feature.categories or ()) > max(len(table) / 4, _FEW_CATEGORIES):
                notes.append(
                    f"The column {column.name!r} is read as text, with few rows to a value. Consider --ignore."
                )
            features.append(feature)
            columns.append(values)
    if not features:
        raise CannotRun(" ".join([f"{table.source} has no column to predict {target.name!r} from.", *notes]))
    _check_size(table, features)
    positive = None if classes is None and settings.positive is None else _positive(target, classes, settings.positive)
    return Dataset(table.source, target.name, features, np.array(columns).T, y, classes, positive, notes)


def _target(column: Column, as_words: bool, settings: Settings) -> tuple[Array, list[str] | None]:
    is_text = as_words or column.is_text()
    numbers = None if is_text else column.numbers(_AS_TEXT)
    if (blank := column.texts()[0] < 0 if numbers is None else np.isnan(numbers)).any():
        rows = f" It is blank in {blank.sum():,} rows." if blank.sum() > 1 else ""
        raise column.error(int(blank.argmax()), f"the target is blank. Fill in or delete the row.{rows}")
    if numbers is None:
        codes, classes = column.texts()
        if not as_words:
            _check_labels(column, codes, classes)
    elif _are_classes(numbers, settings):
        values, codes = np.unique(numbers, return_inverse=True)
        classes = [as_text(value) for value in values.tolist()]
    else:
        return numbers, None
    if len(classes) < 2:
        raise CannotRun(
            f"{column.source}: the target {column.name!r} is {classes[0]!r} in every row. There is nothing to predict."
        )
    return codes, classes


def _are_classes(numbers: Floats, settings: Settings) -> bool:
    """A few whole numbers that repeat are classes, unless the first model asked for is linear."""
    if len(np.unique(numbers[:1000])) > MOST_NUMBERED_CLASSES:
        return False
    distinct = np.unique(numbers)
    if settings.models and settings.models[0].kind == "linear":
        return len(distinct) == 1
    few = len(distinct) <= min(MOST_NUMBERED_CLASSES, len(numbers) if settings.models else len(numbers) / 2)
    return len(distinct) <= 2 or (few and bool((distinct % 1 == 0).all()))


def _check_labels(column: Column, codes: Array, classes: list[str]) -> None:
    """Labels that are probably slips would silently become classes of their own."""
    seen: dict[str, str] = {}
    for code, label in enumerate(classes):
        other = seen.setdefault(label.casefold(), label)
        if other != label or label.casefold() in _MISSING_WORDS:
            doubt = f"differs from {other!r} only in case" if other != label else "may stand for a blank"
            raise column.error(
                int((codes == code).argmax()), f"{label!r} {doubt}. Correct it, or keep it as a class with --text."
            )
    if len(classes) > max(len(codes) / 2, _FEW_CATEGORIES) or len(classes) == len(codes) > 1:
        raise CannotRun(
            f"{column.source}: the target {column.name!r} has {len(classes):,} texts such as {classes[0][:40]!r} in "
            f"{len(codes):,} rows. Write numbers plainly, or if these are classes, say so with --text."
        )


def _feature(column: Column, as_words: bool) -> tuple[Feature, Floats]:
    if not as_words and not column.is_text():
        values = column.numbers(_AS_TEXT)
        return Feature(column.name, None, int(np.isnan(values).sum())), values
    codes, texts = column.texts()
    positions: dict[str, int] = {}  # a category is the same in any letter case
    folded = [positions.setdefault(text if as_words else text.casefold(), len(positions)) for text in texts]
    return Feature(column.name, list(positions), int((codes < 0).sum())), np.array([*folded, -1.0])[codes]


def _useless(feature: Feature, values: Floats) -> str:
    if feature.blanks == len(values):
        return "it has no values"
    if np.nanmin(values) == np.nanmax(values):
        return "it has only one value"
    if feature.categories and len(feature.categories) == len(values):
        return "it has another text in every row"
    return ""


def _check_size(table: Table, features: list[Feature]) -> None:
    widths = {feature.name: len(feature.categories or "_") for feature in features}
    if len(table) * sum(widths.values()) > MOST_CELLS:
        widest = max(widths, key=widths.__getitem__)
        raise CannotRun(
            f"{table.source} would have more than {MOST_CELLS:,} cells once its text is encoded; the column {widest!r} "
            f"alone takes {widths[widest]:,} columns. Leave columns out with --ignore."
        )


def _positive(target: Column, classes: list[str] | None, given: str | None) -> int | None:
    """The given class; else, of two, the one that reads as yes, or the later in sorted order."""
    if classes is None:
        raise CannotRun(f"--positive needs classes, but {target.name!r} is read as numbers. Add --text {target.name}.")
    folded = [label.casefold() for label in classes]
    if given is None:
        yes = next((folded.index(word) for word in _POSITIVE_WORDS if word in folded), classes.index(max(classes)))
        return yes if len(classes) == 2 else None
    if given.casefold() not in folded:
        raise CannotRun(f"The target {target.name!r} has no class {given!r}. It has: {', '.join(classes)[:300]}.")
    return classes.index(given) if given in classes else folded.index(given.casefold())
