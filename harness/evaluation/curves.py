"""The numbers behind the pictures."""

from typing import NamedTuple

import numpy as np

from harness.evaluation.dataset import Dataset
from harness.evaluation.encoding import Encoder
from harness.evaluation.run import Evaluation, ModelResult, rows_of
from harness.reference import error_rate, fit_tree, k_fold
from harness.reference.inputs import Array

DEEPEST = 12
MOST_SPLITS = 10


class DepthErrors(NamedTuple):
    depths: list[int]
    training: list[float]
    validation: list[float]


def curve_class(data: Dataset) -> int | None:
    """The class that the curves set against the rest: the positive one, else the most frequent."""
    if data.classes is None:
        return None
    return int(np.bincount(data.y).argmax()) if data.positive is None else data.positive


def pooled(model: ModelResult) -> tuple[Array, Array]:
    """The actual and predicted values of all test rows."""
    actual, predicted = zip(*model.outcomes, strict=True)
    return np.concatenate(actual), np.concatenate(predicted)


def depth_errors(evaluation: Evaluation) -> DepthErrors:
    """Mean error rates by depth, over at most MOST_SPLITS splits. One tree is grown for each, and cut back."""
    data, splits, errors = evaluation.data, evaluation.resampling.splits, []
    if evaluation.settings.resampling == "leave-one-out":  # a few single rows would say nothing
        splits = k_fold(len(data.y), min(len(data.y), MOST_SPLITS), 0)
    for split in splits[:MOST_SPLITS]:
        sides = [rows_of(data, split["train"]), rows_of(data, split["test"])]
        encode = Encoder.learn(data.features, sides[0][0], drop_first=False)
        sides = [(encode(x), y) for x, y in sides]
        tree = fit_tree(*sides[0], DEEPEST)
        errors.append([[error_rate(y, tree.cut(depth)(x)) for depth in range(DEEPEST + 1)] for x, y in sides])
    return DepthErrors(list(range(DEEPEST + 1)), *np.mean(errors, axis=0).tolist())
