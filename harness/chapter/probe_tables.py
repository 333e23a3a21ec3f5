"""Synthetic tables in the book's layout, on which seed 0 and 5 folds expose each deviation.

Where the rows fall depends on the generator, so each recipe is drawn again until the table is fair and shows what
it was made for.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, count, product
from typing import NamedTuple

import numpy as np

from harness.chapter.hypotheses import METRICS, Experiment
from harness.errors import CannotRun
from harness.operations import DEVIATIONS
from harness.operations.deviations import fitting, trees
from harness.operations.deviations.chapter import FEATURES_BY_NAME, OUTLIER_DROPPED
from harness.operations.draw import Draw
from harness.reference import GENERATORS
from harness.reference.chapter import CINEMA_FEATURES, Columns

Passenger = tuple[int, int, str, float]  # Survived, Pclass, Sex, Age

_ROWS = 43  # five folds leave a remainder of 3
_VISIBLE = {"Survived": 5e-4, "cinema": 0.05}  # five units of the last printed digit
CATALOGUE = DEVIATIONS | {d.name: d for d in (FEATURES_BY_NAME, OUTLIER_DROPPED)}


class Tables(NamedTuple):
    name: str
    survived: Experiment
    cinema: Experiment


def _tied_leaves(_: Draw) -> Sequence[Passenger]:
    """Four groups whose labels are a toss-up."""
    return [(row % 2, 1 + row // 2 % 2, ("male", "female")[row // 4 % 2], 30) for row in range(_ROWS)]


def _thresholds(draw: Draw) -> Sequence[Passenger]:
    """Bands of age with lone rows between them: when tested, one lies on a threshold and two lie beside one."""
    bands = [(1, 10)] * 10 + [(0, 30)] * 12 + [(1, 50)] * 10 + [(0, 70)] * 2 + [(0, np.nan)] * 2
    lone = [(1, 20), (0, 34), (1, 46)]
    noise = [(draw.randint(0, 1), draw.choice((10, 30, 50))) for _ in range(_ROWS - len(bands + lone))]
    return [(label, draw.randint(1, 3), draw.choice(("male", "female")), age) for label, age in bands + lone + noise]


def _twin_columns(_: Draw) -> Sequence[Passenger]:
    """Every column alone gives the label, but for one row each in Pclass and Age."""
    return [(1, 1, "female", 20)] * 18 + [(0, 3, "male", 40)] * 23 + [(1, 3, "female", 20), (0, 3, "male", 20)]


def _rare_positives(_: Draw) -> Sequence[Passenger]:
    """Too few positives for five folds; among the women, two thresholds that tie exactly."""
    women = [(0, 20)] * 2 + [(0, 30)] + [(1, 30)] * 3 + [(0, 40)] * 3
    men = [(0, 2, "male", 20 + 10 * (row % 3)) for row in range(_ROWS - len(women))]
    return men + [(label, 2, "female", age) for label, age in women]


def _infants(draw: Draw) -> Sequence[Passenger]:
    """Fractional ages and noisy labels, so that many splits come close and some nodes are small."""
    ages = [draw.randint(1, 12) / 4 for _ in range(_ROWS)]
    return [(int(draw.random() < 0.45), draw.randint(1, 3), draw.choice(("male", "female")), age) for age in ages]


_RECIPES: dict[str, tuple[Callable[[Draw], Sequence[Passenger]], list[str]]] = {
    "tied-leaves": (
        _tied_leaves,
        [
            "zero-gain-split-refused",
            "training-rows-sorted",
            *(d.name for d in trees.LEAF_TIES if d.name != "sorting-loses-row-order"),
        ],
    ),
    "thresholds": (
        _thresholds,
        [
            "equal-goes-right",
            "threshold-at-lower-value",
            "threshold-at-upper-value",
            "impurity-not-weighted",
            "depth-one-too-many",
            "depth-one-too-few",
        ],
    ),
    "twin-columns": (_twin_columns, ["features-in-name-order", "split-tie-last-column"]),
    "rare-positives": (
        _rare_positives,
        ["split-tie-highest-threshold", "sorting-loses-row-order", "zero-denominator-nan", "largest-label-positive"],
    ),
    "infants": (_infants, ["entropy-for-gini", "no-split-under-5-rows", "features-cut-to-integers"]),
}


def probe_tables(generator: str) -> list[Tables]:
    """The first cinema table has the outlier, and is the one that exposes the faults of filling and fitting."""
    if generator not in GENERATORS:
        raise CannotRun(f"There is no generator {generator!r}. Choose from: {', '.join(GENERATORS)}.")
    of_cinema = [d.name for d in (*fitting.FILLING, *fitting.LINEAR, OUTLIER_DROPPED)]
    tables: list[Tables] = []
    for name, (recipe, exposed) in _RECIPES.items():
        draws = (Draw(f"{name} {attempt}") for attempt in count())
        survived = (Experiment("Survived", _survived(draw, recipe), generator) for draw in draws)
        cinema = (Experiment("cinema", _cinema(draw, outlier=not tables), generator) for draw in draws)
        tables.append(
            Tables(name, _first_exposing(survived, exposed), _first_exposing(cinema, [] if tables else of_cinema))
        )
    return tables


def _first_exposing(candidates: Iterable[Experiment], exposed: list[str]) -> Experiment:
    """Each deviation must differ from the reference (None) and from the others."""
    pairs = [*product(exposed, [None]), *combinations(exposed, 2)]
    return next(e for e in candidates if all(tells_apart(e, *pair) for pair in pairs) and e.is_fair())


def tells_apart(experiment: Experiment, first: str, second: str | None = None) -> bool:
    for metric in METRICS[experiment.name]:
        one, other = (experiment.figure(metric, (CATALOGUE[name],) if name else ()) for name in (first, second))
        if repr(one) != repr(other) and (
            one is None or other is None or not abs(one - other) < _VISIBLE[experiment.name]
        ):
            return True
    return False


def _survived(draw: Draw, recipe: Callable[[Draw], Sequence[Passenger]]) -> Columns:
    passengers = recipe(draw)
    survived, pclass, sex, age = zip(*draw.sample(passengers, len(passengers)), strict=True)
    return {
        "Survived": np.array(survived).astype(str),
        "Pclass": np.array(pclass, float),
        "Sex": np.array(sex),
        "Age": np.array(age, float),
    }


def _cinema(draw: Draw, *, outlier: bool) -> Columns:
    """Skewed, correlated columns with zeros and blanks; only the outlier has sales under 8500."""
    rows = []
    for _ in range(_ROWS):
        sns1 = draw.size(0, 900) * (draw.random() > 0.1)
        sns2, actor, original = sns1 + draw.randint(0, 400), draw.size(4000, 14000), draw.randint(0, 1)
        sales = 8600 + sns1 + sns2 // 2 + actor // 10 + 400 * original + draw.randint(-400, 400)
        rows.append([float(value) for value in (sns1, sns2, actor, original, sales)])
    for column in (0, 0, 2, 2):
        rows[draw.randrange(1, _ROWS)][column] = np.nan
    if outlier:
        rows[0][1], rows[0][4] = 1200, 8200
    return dict(zip((*CINEMA_FEATURES, "sales"), np.array(rows).T, strict=True))


def survived_csv(table: Columns) -> str:
    """With the book's byte-order mark and unused columns."""
    rows = zip(table["Survived"], table["Pclass"], table["Sex"], table["Age"], strict=True)
    lines = (
        f"{i},{label},{pclass:g},{sex},{_cell(age)},0,0,T{i},10.5,,S"
        for i, (label, pclass, sex, age) in enumerate(rows, 1)
    )
    return "\n".join(["\ufeffPassengerId,Survived,Pclass,Sex,Age,SibSp,Parch,Ticket,Fare,Cabin,Embarked", *lines, ""])


def cinema_csv(table: Columns) -> str:
    lines = (",".join([str(i), *map(_cell, row)]) for i, row in enumerate(zip(*table.values(), strict=True), 1))
    return "\n".join([",".join(["cinema_id", *table]), *lines, ""])


def _cell(value: float) -> str:
    return "" if np.isnan(value) else f"{value:g}"
