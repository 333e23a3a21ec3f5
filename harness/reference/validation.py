"""Cross-validation of any trainer by any metrics."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np

from harness.reference import classification, multiclass, regression
from harness.reference.inputs import (
    Array,
    InvalidInput,
    Positive,
    Seed,
    Table,
    Targets,
    as_labels,
    as_numbers,
    as_table,
    paired,
    require,
)
from harness.reference.lazy import Lazy
from harness.reference.linear import fit_linear
from harness.reference.resampling import Split, k_fold
from harness.reference.tree import fit_tree

Predictor: TypeAlias = Callable[[Any], Any]
Trainer: TypeAlias = Callable[[Any, Any], Predictor]
Metric: TypeAlias = Callable[[Any, Any], float]
Model: TypeAlias = Annotated[str | Trainer, str]
Metrics: TypeAlias = Annotated[Collection[str] | Mapping[str, Metric], list[str]]

# The metrics that can be given by name. They are looked up in their module on each use.
_NEED_POSITIVE = ("precision", "recall", "f1")
NUMBER_METRICS: tuple[str, ...] = ("mse", "rmse", "mae", "r2", "explained_variance")
_HOMES = {
    **dict.fromkeys(("accuracy", "error_rate", *_NEED_POSITIVE), classification),
    **dict.fromkeys(("macro_precision", "macro_recall", "macro_f1", "balanced_error", "mcc", "kappa"), multiclass),
    **dict.fromkeys(("micro_precision", "micro_recall", "micro_f1"), multiclass),
    **dict.fromkeys(("weighted_precision", "weighted_recall", "weighted_f1"), multiclass),
    **dict.fromkeys(NUMBER_METRICS, regression),
}
METRIC_NAMES = tuple(_HOMES)
LOWER_IS_BETTER = frozenset({"error_rate", "balanced_error", "mse", "rmse", "mae"})


class HeldOut(NamedTuple):
    """The test rows of one split: what they are, and what a model that never saw them says."""

    actual: Array
    predicted: Any


class Scores(Mapping[str, Any]):
    """One metric's "folds" and their "mean", as keys or attributes. A fold is trained when it is first needed."""

    def __init__(self, metric: Metric, outcomes: Sequence[HeldOut]) -> None:
        self.metric, self.outcomes = metric, outcomes
        self.folds = Lazy(len(outcomes), cache(lambda fold: metric(*outcomes[fold])))

    @property
    def mean(self) -> float:
        return mean_over_folds(self)

    def __getitem__(self, key: str) -> Any:
        if key not in ("folds", "mean"):
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Iterator[str]:
        return iter(("folds", "mean"))

    def __len__(self) -> int:
        return 2

    def __repr__(self) -> str:
        return repr(dict(self))


def mean_over_folds(scores: Scores) -> float:
    return math.fsum(scores.folds) / len(scores.folds)


def cross_validate(
    model: Model,
    max_depth: int | None,
    x: Table,
    y: Targets,
    k: int,
    seed: Seed,
    generator: str,
    metrics: Metrics,
    positive: Positive = None,
) -> dict[str, Scores]:
    """Each metric's score on every split of `k_fold`, and their unweighted mean.

    `model` is "tree" (labels in `y`) or "linear" (numbers in `y`, `max_depth` null). Each split trains one model
    on its training rows, in the order that `k_fold` lists them, and all metrics score its predictions for the test
    rows. `positive` is the label for precision, recall and f1, and null where none is needed.

    In Python, `model` can also be any trainer `(x, y) -> predict`, and `metrics` any mapping of names to functions
    `(actual, predicted) -> number`. The result is lazy: taking one fold's score trains once.
    """
    trainer, rows, targets = _prepared(model, max_depth, x, y)
    if not isinstance(metrics, Mapping):
        metrics = {name: named_metric(name, positive) for name in metrics}
    outcomes = held_out(trainer, rows, targets, k_fold(len(targets), k, seed, generator))
    return {name: Scores(metric, outcomes) for name, metric in metrics.items()}


def held_out(trainer: Trainer, x: Any, y: Any, splits: Sequence[Split]) -> Sequence[HeldOut]:
    """Each split's test rows with their predictions. A split is trained at most once, when it is first needed."""
    x, y = paired(_as_given(x), np.asarray(_as_given(y)))

    def outcome(index: int) -> HeldOut:
        split = splits[index]
        predict = trainer(x.take(split["train"], axis=0), y[split["train"]])
        return HeldOut(y[split["test"]], predict(x.take(split["test"], axis=0)))

    return Lazy(len(splits), cache(outcome))


def named_metric(name: str, positive: Positive = None) -> Metric:
    """The metric of this name, with the positive label fixed if it needs one."""
    if name not in _HOMES:
        raise InvalidInput(f"unknown metric {name!r}; choose from {', '.join(_HOMES)}")
    metric: Callable[..., float] = getattr(_HOMES[name], name)
    if name not in _NEED_POSITIVE:
        return metric
    require(positive is not None, f"{name} needs the positive label")
    return partial(metric, positive=positive)


def _prepared(model: Model, max_depth: int | None, x: Any, y: Any) -> tuple[Trainer, Any, Array]:
    if model == "tree":
        return partial(fit_tree, max_depth=max_depth), *paired(as_table(x), as_labels(y))
    if model == "linear":
        return fit_linear, *paired(as_table(x), as_numbers(y))
    if isinstance(model, str):
        raise InvalidInput(f"unknown model {model!r}; choose tree or linear")
    return model, x, y


def _as_given(rows: Any) -> Any:
    """Rows for a user's own trainer: arrays and pandas objects stay as they are, and no number becomes text."""
    if hasattr(rows, "take"):
        return rows
    return np.asarray(rows) if np.asarray(rows).dtype.kind in "biuf" else np.array(rows, object)
