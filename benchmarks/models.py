"""Trees and cross-validation against scikit-learn."""

from functools import partial

import numpy as np
from sklearn.model_selection import cross_validate
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import row, side_by_side
from harness import reference
from harness.chapter.data import shipped_survived
from harness.reference.chapter import survived_experiment

HEADER = ["work", "ours", "scikit-learn", "faster by", "target"]


def table(rows, columns):
    """Normal features, and a noisy signal in the first three."""
    random = np.random.default_rng(rows + columns)
    x = random.normal(size=(rows, columns))
    return x, x[:, 0] + x[:, 1] * x[:, 2] + random.normal(size=rows)


def rows():
    args = survived_experiment(shipped_survived())
    folds, y = [(split["train"], split["test"]) for split in reference.k_fold(891, 5, 0)], args["y"].astype(int)
    times = side_by_side(
        lambda: [scores.mean for scores in reference.cross_validate(**args).values()],
        lambda: cross_validate(DecisionTreeClassifier(max_depth=2), args["x"], y, cv=folds, scoring=args["metrics"]),
        seconds=2,
    )
    yield row("the Survived experiment", *times, target=10)
    for n, columns, depth, target in ((1_000_000, 3, 2, 2), (100_000, 20, 8, 1), (100_000, 5, None, 1)):
        x, signal = table(n, columns)
        theirs = DecisionTreeClassifier(max_depth=depth)
        times = side_by_side(partial(reference.fit_tree, x, signal > 0, depth), partial(theirs.fit, x, signal > 0))
        yield row(f"tree fit, {n:,} x {columns}, depth {depth or 'unlimited'}", *times, target)
