"""The tree and the linear model, each for classes and for numbers, behind their encoding."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.errors import CannotRun
from harness.evaluation.dataset import Dataset
from harness.evaluation.encoding import Encoder
from harness.evaluation.settings import ModelChoice
from harness.reference import fit_linear, fit_tree
from harness.reference.inputs import Array, Floats
from harness.reference.linear import RankDeficient

MOST_LINEAR_COLUMNS = 2000
MOST_LINEAR_CLASSES = 100


@dataclass(frozen=True)
class Fitted:
    """Call it with rows of `Dataset.x`. `score` ranks encoded rows by how likely they are to be of a class."""

    encode: Encoder
    predict: Callable[[Floats], Array]
    score: Callable[[Floats, int], Floats] | None = None

    def __call__(self, x: Floats) -> Array:
        return self.predict(self.encode(x))


def fit(data: Dataset, model: ModelChoice, x: Floats, y: Array) -> Fitted:
    encoder = Encoder.learn(data.features, x, drop_first=model.kind == "linear")
    x = encoder(x)
    if model.kind == "linear":
        return _linear(data, encoder, x, y)
    if data.classes is None:
        return Fitted(encoder, _tree_of_numbers(x, y, model.depth))
    tree = fit_tree(x, y, model.depth)
    return Fitted(encoder, tree, tree.scores)


def _tree_of_numbers(x: Floats, y: Floats, depth: int | None) -> Callable[[Floats], Floats]:
    """The Gini tree splits on the target's deciles, and a leaf predicts the mean of its rows."""
    tree = fit_tree(x, np.quantile(y, np.arange(1, 10) / 10).searchsorted(y), depth)
    leaves = tree.leaves(x)
    means = np.bincount(leaves, y) / np.maximum(np.bincount(leaves), 1)
    return lambda rows: means[tree.leaves(rows)]


def _linear(data: Dataset, encoder: Encoder, x: Floats, y: Array) -> Fitted:
    """For classes: least squares on each class's 0/1 indicator, and the highest wins."""
    _check_linear_size(data, encoder, len(y))
    try:
        if data.classes is None:
            return Fitted(encoder, fit_linear(x, y))
        planes = [fit_linear(x, y == label) for label in range(len(data.classes))]
    except RankDeficient as error:
        name = data.features[encoder.outputs[error.column].feature].name
        raise CannotRun(
            f"{data.source}: among the training rows, the column {name!r} is a combination of the columns before it, "
            f"so the linear model has no single answer. Leave it out with --ignore."
        ) from error
    return Fitted(
        encoder, lambda rows: np.argmax([p(rows) for p in planes], axis=0), lambda rows, label: planes[label](rows)
    )


def _check_linear_size(data: Dataset, encoder: Encoder, rows: int) -> None:
    if len(data.classes or ()) > MOST_LINEAR_CLASSES:
        raise CannotRun(f"The target {data.target!r} has more than {MOST_LINEAR_CLASSES} classes. Use the tree.")
    if (width := len(encoder.outputs)) > (most := min(rows - 1, MOST_LINEAR_COLUMNS)):
        widest = data.features[int(np.bincount([output.feature for output in encoder.outputs]).argmax())].name
        raise CannotRun(
            f"{data.source}: on {rows:,} training rows the linear model can fit {most:,} columns, but there are "
            f"{width:,} once text is encoded. Add rows, or leave out columns such as {widest!r} with --ignore."
        )
