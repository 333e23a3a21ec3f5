"""Choosing a setting by cross-validation. `tune` takes any model; the operations apply it to a tree's depth."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Generic, TypeAlias, TypedDict, TypeVar

from harness.reference.classification import error_rate
from harness.reference.inputs import Array, Labels, Positive, Seed, Table, as_labels, as_table, paired, require
from harness.reference.resampling import Split, k_fold, shuffle
from harness.reference.tree import fit_tree
from harness.reference.validation import LOWER_IS_BETTER, Metric, Predictor, Scores, Trainer, held_out, named_metric

Setting = TypeVar("Setting")
Depths: TypeAlias = Annotated[Sequence[int | None], list[int | None]]


@dataclass(frozen=True)
class Tuned(Generic[Setting]):
    """The best setting, refitted on all rows. Call it with rows to predict.

    `scores` chose the setting, so the best of them flatters it: score a `Tuned` on rows that it never saw.
    """

    scores: list[float]
    best: Setting
    model: Predictor

    def __call__(self, x_new: Any) -> Any:
        return self.model(x_new)


class Search(TypedDict):
    depths: list[int | None]
    scores: list[float]
    best_depth: int | None
    predictions: Array


class NestedScores(TypedDict):
    best_depths: list[int | None]
    folds: list[float]
    mean: float


class DepthCurve(TypedDict):
    training_error: list[float]
    validation_error: list[float]


def tune(
    trainer_for: Callable[[Setting], Trainer],
    settings: Sequence[Setting],
    x: Any,
    y: Any,
    splits: Sequence[Split],
    metric: Metric,
    *,
    lower_is_better: bool = False,
) -> Tuned[Setting]:
    """Score every setting on the same splits, and refit the best on all rows; on a tie, the earliest."""
    require(len(settings), "there is nothing to try", "empty")
    scores = [Scores(metric, held_out(trainer_for(setting), x, y, splits)).mean for setting in settings]
    best = settings[best_of([-score for score in scores] if lower_is_better else scores)]
    return Tuned(scores, best, trainer_for(best)(x, y))


def best_of(scores: list[float]) -> int:
    return scores.index(max(scores))


def sample_settings(settings: Sequence[Setting], trials: int, seed: Seed, generator: str) -> list[Setting]:
    """The first `trials` settings in shuffled order."""
    require(1 <= trials <= len(settings), f"trials must be from 1 to {len(settings)}")
    return [settings[index] for index in shuffle(len(settings), seed, generator)[:trials]]


def grid_search(
    x: Table,
    y: Labels,
    depths: Depths,
    k: int,
    seed: Seed,
    generator: str,
    metric: str,
    positive: Positive,
    x_new: Table,
) -> Search:
    """The tree depth with the best `cross_validate` mean, and predictions for `x_new` from it, refitted on all rows.

    All depths are scored on the same folds, and a tie goes to the one listed first. The best is the lowest for an
    error and the highest for any other metric. Its score flatters it: report `nested_cross_validate` instead.
    """
    tuned = _tune_depth(x, y, depths, k, seed, generator, metric, positive)
    return {"depths": list(depths), "scores": tuned.scores, "best_depth": tuned.best, "predictions": tuned(x_new)}


def random_search(
    x: Table,
    y: Labels,
    depths: Depths,
    trials: int,
    k: int,
    seed: Seed,
    generator: str,
    metric: str,
    positive: Positive,
    x_new: Table,
) -> Search:
    """`grid_search` over the first `trials` of `depths` in the order of `shuffle(len(depths), seed, generator)`.

    Rejects trials < 1 and more trials than depths.
    """
    tried = sample_settings(depths, trials, seed, generator)
    return grid_search(x, y, tried, k, seed, generator, metric, positive, x_new)


def nested_cross_validate(
    x: Table,
    y: Labels,
    depths: Depths,
    k: int,
    inner_k: int,
    seed: Seed,
    generator: str,
    metric: str,
    positive: Positive = None,
) -> NestedScores:
    """The score of a tuned tree on rows that took no part in its tuning.

    Each split of `k_fold` runs `grid_search` on its training rows alone, in the order listed, with `inner_k` folds
    and the same seed, and scores the refitted tree on its test rows.
    """
    rows, labels = paired(as_table(x), as_labels(y))
    best_depths = []

    def trainer(x_train: Table, y_train: Labels) -> Predictor:
        tuned = _tune_depth(x_train, y_train, depths, inner_k, seed, generator, metric, positive)
        best_depths.append(tuned.best)
        return tuned

    outcomes = list(held_out(trainer, rows, labels, k_fold(len(labels), k, seed, generator)))
    scores = Scores(named_metric(metric, positive), outcomes)
    return {"best_depths": best_depths, "folds": list(scores.folds), "mean": scores.mean}


def depth_curve(x: Table, y: Labels, depths: Depths, k: int, seed: Seed, generator: str = "java") -> DepthCurve:
    """For each depth, the mean `error_rate` over the splits of `k_fold`, on the training rows and on the test rows.

    Both high is underfitting; a widening gap is overfitting.
    """
    rows, labels = paired(as_table(x), as_labels(y))
    require(len(depths), "there is nothing to try", "empty")
    splits = k_fold(len(labels), k, seed, generator)
    on_training: list[Split] = [{"train": split["train"], "test": split["train"]} for split in splits]
    training, validation = (
        [Scores(error_rate, held_out(_tree_of(depth), rows, labels, tested)).mean for depth in depths]
        for tested in (on_training, splits)
    )
    return {"training_error": training, "validation_error": validation}


def _tree_of(depth: int | None) -> Trainer:
    return partial(fit_tree, max_depth=depth)


def _tune_depth(
    x: Table, y: Labels, depths: Depths, k: int, seed: Seed, generator: str, metric: str, positive: Positive
) -> Tuned[int | None]:
    rows, labels = paired(as_table(x), as_labels(y))
    splits, score = k_fold(len(labels), k, seed, generator), named_metric(metric, positive)
    return tune(_tree_of, depths, rows, labels, splits, score, lower_is_better=metric in LOWER_IS_BETTER)
