"""Scoring, tuning and comparing models on the same splits."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from harness import reference
from harness.errors import CannotRun
from harness.evaluation.dataset import Dataset
from harness.evaluation.models import fit
from harness.evaluation.settings import DEPTHS, ModelChoice, Settings
from harness.evaluation.splits import Resampling, resample
from harness.reference import InvalidInput, Scores, named_metric
from harness.reference.comparison import Significance
from harness.reference.inputs import Array, Floats, Indices, as_numbers
from harness.reference.validation import LOWER_IS_BETTER, METRIC_NAMES, NUMBER_METRICS, HeldOut, Metric

_TRIALS = 4
_OF_SINGLE_ROWS = ("accuracy", "error_rate", "mse", "mae")


@dataclass
class ModelResult:
    name: str
    choice: ModelChoice
    outcomes: list[HeldOut] = field(default_factory=list)
    ranking: list[Floats] = field(default_factory=list)  # each split's scores for the class of the curves
    depths: list[int | None] = field(default_factory=list)  # used in each split
    metrics: dict[str, Scores] = field(default_factory=dict)
    tuned: bool = False
    final_depth: int | None = None  # tuned on all rows


class Comparison(NamedTuple):
    other: str
    metric: str
    difference: float  # the first model's mean minus the other's
    test: str
    result: Significance


class Evaluation(NamedTuple):
    data: Dataset
    settings: Settings
    resampling: Resampling
    models: list[ModelResult]
    comparisons: list[Comparison]
    notes: list[str]


def evaluate(data: Dataset, settings: Settings, ranked_class: int | None = None) -> Evaluation:
    """With `ranked_class`, each model also scores the test rows for that class."""
    resampling = resample(data, settings)
    choices = settings.models or (ModelChoice("linear" if data.classes is None else "tree"),)
    if (settings.tune or settings.max_depth is not None) and not any(c.kind == "tree" and not c.fixed for c in choices):
        raise CannotRun("--tune and --max-depth are for a tree without a depth of its own. Add --model tree.")
    metrics = _metrics(data, settings, resampling)
    try:
        with np.errstate(all="ignore"):
            models = [_run(data, settings, choice, resampling, metrics, ranked_class) for choice in choices]
            comparisons = [c for other in models[1:] for c in _compare(models[0], other, resampling, data)]
    except InvalidInput as error:
        raise CannotRun(
            f"{data.source} cannot be evaluated: {error}. It may have too few rows, or numbers too large."
        ) from error
    notes = list(data.notes)
    lacking = 0 if data.positive is None else sum(data.positive not in fold.actual for fold in models[0].outcomes)
    if lacking and metrics.keys() & {"precision", "recall", "f1"}:
        notes.append(
            f"{lacking} of the splits test no positive row, and count 0 for precision, recall and F1. "
            "Use --resampling stratified-k-fold, or fewer folds."
        )
    if data.classes is None and any(choice.kind == "tree" for choice in choices):
        notes.append("For numbers, the Gini tree splits on the target's deciles and a leaf predicts its rows' mean.")
    if data.classes is not None and any(choice.kind == "linear" for choice in choices):
        notes.append("For classes, the linear model fits each class's 0/1 indicator and the highest wins.")
    return Evaluation(data, settings, resampling, models, comparisons, notes)


def _metrics(data: Dataset, settings: Settings, resampling: Resampling) -> dict[str, Metric]:
    """By default, those that mean something for this target and this size of fold."""
    single_rows = len(resampling.splits[0]["test"]) == 1
    if data.classes is None:
        allowed, usual = NUMBER_METRICS, ["mse", "mae"] if single_rows else ["rmse", "mae", "mse", "r2"]
    else:
        allowed = tuple(name for name in METRIC_NAMES if name not in NUMBER_METRICS)
        prefix = "macro_" if data.positive is None else ""
        usual = ["accuracy", *(prefix + name for name in ("precision", "recall", "f1") if not single_rows)]
    for name in settings.metrics:
        if single_rows and name in allowed and name not in _OF_SINGLE_ROWS:
            raise CannotRun(f"{name} means nothing on splits that test one row. Use larger splits.")
        if name not in allowed:
            raise CannotRun(
                f"{name!r} is not a metric for the target {data.target!r}. Choose from: {', '.join(allowed)}."
            )
    try:
        return {name: named_metric(name, data.positive) for name in settings.metrics or usual}
    except InvalidInput as error:
        raise CannotRun(f"{error}: {data.target!r} has more than two classes, so name one with --positive.") from error


def _run(
    data: Dataset,
    settings: Settings,
    choice: ModelChoice,
    resampling: Resampling,
    metrics: dict[str, Metric],
    ranked_class: int | None,
) -> ModelResult:
    is_open = choice.kind == "tree" and not choice.fixed
    choice = choice._replace(depth=settings.max_depth) if is_open else choice
    tuned = is_open and bool(settings.tune)
    name = "tree:tuned" if tuned else choice.kind if choice.depth is None else f"tree:{choice.depth}"
    result = ModelResult(name, choice, tuned=tuned)
    for split in resampling.splits:
        training = split["train"]
        if tuned:
            depth, model = _tune(data, settings, metrics, *rows_of(data, training))
        else:  # unnamed here, the copy of the rows is freed once it is encoded
            depth, model = choice.depth, fit(data, choice, _features_of(data, training), data.y[training])
        x, y = rows_of(data, split["test"])
        result.outcomes.append(HeldOut(y, model(x)))
        result.depths.append(depth)
        if ranked_class is not None and model.score:
            result.ranking.append(model.score(model.encode(x), ranked_class))
        del model  # or two would be in memory at once
    result.metrics = {name: Scores(metric, result.outcomes) for name, metric in metrics.items()}
    for scores in result.metrics.values():
        as_numbers(list(scores.folds))  # rejects a score that overflowed
    if tuned:
        result.final_depth, _ = _tune(data, settings, metrics, data.x, data.y)
    return result


def rows_of(data: Dataset, rows: Indices) -> tuple[Floats, Array]:
    return _features_of(data, rows), data.y[rows]


def _features_of(data: Dataset, rows: Indices) -> Floats:
    """Column by column, which is how both models want them."""
    return data.x.T.take(rows, axis=1).T


def _tune(data: Dataset, settings: Settings, metrics: dict[str, Metric], x: Floats, y: Array) -> tuple[int | None, Any]:
    """The depth that does best by the first metric in k-fold of these rows alone, and its tree refitted on them."""
    depths: Sequence[int | None] = settings.depths or DEPTHS
    if settings.tune == "random":
        if (trials := settings.trials or min(_TRIALS, len(depths))) > len(depths):
            raise CannotRun(f"--trials cannot be more than the {len(depths)} depths to choose from.")
        depths = reference.sample_settings(depths, trials, settings.seed, settings.generator)
    name, metric = next(iter(metrics.items()))
    tuned = reference.tune(
        lambda depth: partial(fit, data, ModelChoice("tree", depth)),
        depths,
        x,
        y,
        reference.k_fold(len(y), settings.folds, settings.seed, settings.generator),
        metric,
        lower_is_better=name in LOWER_IS_BETTER,
    )
    return tuned.best, tuned.model


def _compare(first: ModelResult, other: ModelResult, resampling: Resampling, data: Dataset) -> list[Comparison]:
    """Several splits are compared by their scores; a single one, row by row."""

    def comparison(metric: str, test: str, result: Significance) -> Comparison:
        ours, theirs = (Scores(named_metric(metric, data.positive), model.outcomes).mean for model in (first, other))
        return Comparison(other.name, metric, ours - theirs, test, result)

    if len(resampling.splits) > 1:
        trained = sum(len(np.unique(split["train"])) for split in resampling.splits)
        tested = sum(len(outcome.actual) for outcome in first.outcomes)
        return [
            comparison(
                name,
                "corrected t-test",
                reference.corrected_t_test(list(scores.folds), list(other.metrics[name].folds), trained, tested),
            )
            for name, scores in first.metrics.items()
        ]
    (actual, ours), (_, theirs) = first.outcomes[0], other.outcomes[0]
    if data.classes is None:
        return [comparison("mae", "Wilcoxon", reference.wilcoxon(np.abs(actual - ours), np.abs(actual - theirs)))]
    return [comparison("accuracy", "McNemar", reference.mcnemar(actual, ours, theirs))]


def spread(scores: Scores) -> float | None:
    """The standard deviation over the splits, dividing by their number less one."""
    return statistics.stdev(scores.folds) if len(scores.folds) > 1 else None
