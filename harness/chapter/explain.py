"""The simplest combination of generator and deviations that gives some printed figures."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from harness.chapter.data import BookData
from harness.chapter.figures import Figure
from harness.chapter.hypotheses import (
    METRICS,
    STREAMS,
    Combination,
    Experiment,
    Printed,
    compatible,
    deviations_in,
    stages,
)
from harness.errors import CannotRun
from harness.operations.deviation import Deviation
from harness.operations.deviations import fitting

MOST_CHANCE = 0.003  # of a fit by coincidence, above which none is offered

# How widely figures scatter over the folds that other seeds give; for an error, as a share of its size.
_SCATTER = {"accuracy": 0.02, "precision": 0.05, "recall": 0.05, "f1": 0.03, "rmse": 0.02, "mae": 0.02}


class Finding(NamedTuple):
    verdict: Literal["agrees", "differs", "unexplained"]
    fits: Sequence[Combination] = ()  # all that are equally simple
    too_little: bool = False  # the search stopped because a fit could have been a coincidence


class Explanation(NamedTuple):
    figures: Mapping[str, Figure]
    reference: dict[str, float | None]  # of the figures that could be checked
    finding: Finding
    unseen: list[Deviation]  # those that would not change the figures either
    by_experiment: dict[str, Finding]  # if the two cannot be explained together


def explain(figures: Mapping[str, Figure], data: BookData) -> Explanation:
    printed = [
        Printed(Experiment(name, dataset.columns), own)
        for (name, metrics), dataset in zip(METRICS.items(), data, strict=True)
        if dataset and (own := {metric: figures[metric] for metric in metrics if metric in figures})
    ]
    if not printed:
        raise CannotRun("RMSE and MAE can be explained only with your cinema.csv: give it with --data or ML_DATA_DIR.")
    for name in (name for name in METRICS["Survived"] if name in figures and figures[name].unit > 0.011):
        raise CannotRun(f"The {name} {figures[name].text} has too few digits to check. Print at least two decimals.")
    finding = search(printed)
    names = [part.experiment.name for part in printed]
    unseen = []
    for fit in finding.fits[:1]:
        streams = [] if set(fit) & set(STREAMS) else [d for d in STREAMS if d.name != "generator-java"]
        additions = [*streams, *sorted(deviations_in(names), key=lambda d: not d.common)]
        rivals = {d for other in finding.fits for d in other}
        unseen = [d for d in additions if d not in rivals and compatible((*fit, d))]
        unseen = [d for d in unseen if all(part.fits((*fit, d)) for part in printed)]
    apart = len(printed) > 1 and finding.verdict == "unexplained"
    return Explanation(
        figures,
        {metric: part.experiment.figure(metric) for part in printed for metric in part.figures},
        finding,
        unseen,
        {part.experiment.name: search([part]) for part in printed if apart},
    )


def search(printed: Sequence[Printed]) -> Finding:
    chance, tried = math.prod(map(_chance_of_one_fit, printed)), 0
    for stage in stages([part.experiment.name for part in printed], "java", thorough=False):
        tried += len(stage)
        if tried > 1 and tried * chance > MOST_CHANCE:
            return Finding("unexplained", too_little=True)
        fits = [combination for combination in stage if all(part.fits(combination) for part in printed)]
        if fits := [combination for combination in fits if not _rests_on_last_digits(printed, combination)]:
            return Finding("differs" if fits[0] else "agrees", fits)
    return Finding("unexplained")


def _rests_on_last_digits(printed: Sequence[Printed], combination: Combination) -> bool:
    """Any small fault in the fit moves the last digit, so that is no evidence of a particular one."""
    rest = tuple(deviation for deviation in combination if deviation not in fitting.LINEAR)
    return rest != combination and all(
        (value := part.experiment.figure(metric, rest)) is not None and abs(value - figure.value) < 5 * figure.unit
        for part in printed
        for metric, figure in part.figures.items()
    )


def _chance_of_one_fit(printed: Printed) -> float:
    """That one unrelated combination gives these figures."""
    chance = 1.0
    for metric, figure in printed.figures.items():
        step, scatter = figure.unit, _SCATTER[metric]
        if metric == "accuracy":
            step = max(step, 1 / len(printed.experiment.table["Survived"]))  # it moves a whole row at a time
        elif metric in METRICS["cinema"]:
            scatter *= figure.value
        # Given the figures before it, F1 and MAE are nearly settled.
        settled = {"f1": {"precision", "recall"}, "mae": {"rmse"}}.get(metric)
        scatter /= 4 if settled and settled <= printed.figures.keys() else 1
        chance *= 1 if math.isnan(figure.value) or step >= scatter else step / scatter
    return chance
