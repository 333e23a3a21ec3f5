"""The deviations that printed figures can show, and the figures that a combination of them gives."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from harness.chapter.figures import Figure
from harness.operations import DEVIATIONS, OPERATIONS
from harness.operations.deviation import Deviation, Function, applied
from harness.operations.deviations import chapter as preparing
from harness.operations.deviations import fitting, metrics, shuffling, splitting, trees
from harness.reference import Scores, chapter, cross_validate, named_metric
from harness.reference.chapter import CINEMA_METRICS, SURVIVED_METRICS, Columns
from harness.reference.splits import Tally
from harness.reference.tree import majority
from harness.reference.validation import HeldOut
from harness.wire import to_wire

Combination = tuple[Deviation, ...]


def _visible(*deviations: Deviation) -> list[Deviation]:
    """Less those that change no printed figure of the chapter, or only as another deviation does."""
    unseen = (
        *("test-rows-sorted", "all-rows-sorted", "columns-in-name-order", "depth-zero-unlimited", "float32-features"),
        *("positive-label-fixed", "true-negatives-must-match", "false-positives-and-negatives-swapped"),
        *("f1-nan-between-two-classes", "signed-zeros-split", "no-split-under-3-rows"),
    )
    return [deviation for deviation in deviations if deviation.name not in unseen]


_ROWS = _visible(*splitting.K_FOLD, *fitting.FILLING, *splitting.LEAKS)
_TRAINING = {
    "Survived": _visible(*_ROWS, *trees.LEAF_TIES, *trees.SPLITS, preparing.FEATURES_BY_NAME),
    "cinema": [*_ROWS, *fitting.LINEAR, preparing.OUTLIER_DROPPED],
}
_SCORING = {
    "Survived": _visible(
        *(*metrics.CONFUSION, *metrics.ZERO_DENOMINATOR, *metrics.F1, *splitting.AVERAGING_SHARES),
        *(metrics.SWAPPED, metrics.INTEGER_DIVISION, metrics.PERCENT),
    ),
    "cinema": [*metrics.DIVISORS, *metrics.MAE, metrics.ROOT_MISSING, *splitting.AVERAGING_ERRORS],
}
_SCOPES = {name: {*_TRAINING[name], *_SCORING[name]} for name in _TRAINING}
_ONLY_IN_TIES = {*trees.LEAF_TIES, DEVIATIONS["training-rows-sorted"]}
STREAMS = [*shuffling.GENERATOR_SWAPS.values(), *shuffling.SHUFFLE_FAULTS]
METRICS = {"Survived": SURVIVED_METRICS, "cinema": CINEMA_METRICS}


class Experiment:
    """One of the two experiments on one table. Models are trained once for all the ways of scoring them."""

    def __init__(self, name: str, table: Columns, generator: str = "java") -> None:
        self.name, self.table, self.generator = name, table, generator
        self._training, self._scoring = {*STREAMS, *_TRAINING[name]}, set(_SCORING[name])
        self._outcomes: dict[Combination, Sequence[HeldOut] | None] = {}
        self._figures: dict[tuple[str, Combination, Combination], float | None] = {}
        self._tied: set[Combination] = set()  # under which some node has as many of each label
        self._singular: set[Combination] = set()
        self._fair: dict[Combination, bool] = {}

    def figure(self, metric: str, combination: Combination = ()) -> float | None:
        """The mean over the folds; None if a program with these deviations fails on this table."""
        training = tuple(d for d in combination if d in self._training)
        scoring = tuple(d for d in combination if d in self._scoring)
        if (metric, training, scoring) not in self._figures:
            self._figures[metric, training, scoring] = _score(metric, self._held_out(training), scoring)
        return self._figures[metric, training, scoring]

    def may_fail(self, metric: str, combination: Combination) -> bool:
        """Whether a program with these deviations could stop before it prints this figure."""
        if self.figure(metric, combination) is None:
            return True
        return tuple(d for d in combination if d in self._training) in self._singular

    def is_fair(self, combination: Combination = ()) -> bool:
        """Whether rounding decides nothing, on the rows and folds that these deviations lead to."""
        rows = tuple(d for d in combination if d in STREAMS or d in _ROWS)
        if rows not in self._fair:
            with applied(rows):
                self._fair[rows] = OPERATIONS["cross_validate"].can_test(to_wire(self._arguments()))
        return self._fair[rows]

    def _arguments(self) -> dict[str, Any]:
        prepare = chapter.survived_experiment if self.name == "Survived" else chapter.cinema_experiment
        return prepare(self.table, 0, self.generator)

    def _held_out(self, training: Combination) -> Sequence[HeldOut] | None:
        if training not in self._outcomes:
            rest = tuple(d for d in training if d not in _ONLY_IN_TIES)
            idle = self.name == "Survived" and rest != training and self._held_out(rest) and rest not in self._tied
            self._outcomes[training] = self._outcomes[rest] if idle else self._train(training)
        return self._outcomes[training]

    def _train(self, training: Combination) -> Sequence[HeldOut] | None:
        def noting_ties(original: Function, counts: Tally) -> Any:
            if (2 * counts.size == counts.node_size[counts.node]).any():
                self._tied.add(training)
            return original(counts)

        try:
            with applied([*training, Deviation("", "", "", {majority: noting_ties})]), np.errstate(all="ignore"):
                arguments = self._arguments()
                # A fault can make a column constant. Some solvers then fail, and the others ignore it.
                if self.name == "cinema" and not (varies := np.ptp(arguments["x"], axis=0) > 0).all():
                    arguments["x"] = arguments["x"][:, varies]
                    self._singular.add(training)
                return list(next(iter(cross_validate(**arguments).values())).outcomes)
        except ValueError:
            return None


def _score(metric: str, outcomes: Sequence[HeldOut] | None, scoring: Combination) -> float | None:
    try:
        with applied(scoring), np.errstate(all="ignore"):
            return None if outcomes is None else Scores(named_metric(metric, "1"), outcomes).mean
    except (ArithmeticError, ValueError):
        return None


def deviations_in(experiments: Sequence[str]) -> list[Deviation]:
    """All but those of the generator."""
    return list(dict.fromkeys(d for kind in (_TRAINING, _SCORING) for name in experiments for d in kind[name]))


def stages(experiments: Sequence[str], generator: str, *, thorough: bool) -> Iterator[list[Combination]]:
    """Combinations by rising complexity. Training is what costs, so only common deviations train in pairs."""
    others = deviations_in(experiments)
    generators = [d for name, d in shuffling.GENERATOR_SWAPS.items() if name != generator]
    faults = shuffling.SHUFFLE_FAULTS
    cheap = {d for name in experiments for d in _SCORING[name]}
    common = [d for d in others if d.common]
    pairs = list(filter(compatible, combinations(others, 2)))
    yield [()]
    yield [(d,) for d in generators]
    yield [(d,) for d in (*others, *faults)]
    yield [
        *product(generators, others),
        *product(faults, others if thorough else [d for d in others if d.common or d in cheap]),
        *(pair for pair in pairs if thorough or cheap.intersection(pair) or set(pair) <= set(common)),
    ]
    yield [(g, *pair) for g in generators for pair in pairs if all(d.common for d in pair)]
    yield [(g, *pair) for g in generators for pair in pairs if pair[0].common and pair[1] in cheap]
    if thorough:
        yield [
            (*g, *triple) for g in [(), *product(generators)] for triple in filter(compatible, combinations(common, 3))
        ]


def compatible(combination: Combination) -> bool:
    """Two rules for one decision cannot both hold."""
    return all(
        a.changes.keys().isdisjoint(b.changes) or not any(bears_on(a, name) and bears_on(b, name) for name in METRICS)
        for a, b in combinations(combination, 2)
    )


def bears_on(deviation: Deviation, experiment: str) -> bool:
    return deviation in _SCOPES[experiment] or deviation in STREAMS


class Printed(NamedTuple):
    """Figures that a program printed for an experiment, and those that it failed before printing."""

    experiment: Experiment
    figures: Mapping[str, Figure]
    missing: Sequence[str] = ()

    def fits(self, combination: Combination) -> bool:
        if self.missing and not any(self.experiment.may_fail(metric, combination) for metric in self.missing):
            return False
        computed = ((figure, self.experiment.figure(metric, combination)) for metric, figure in self.figures.items())
        return all(value is not None and figure.fits(value) for figure, value in computed)


def operation_of(deviation: Deviation) -> str:
    return next((name for name, operation in OPERATIONS.items() if deviation in operation.deviations), "cross_validate")
