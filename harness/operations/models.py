"""The two models, and cross-validation of them."""

import math
from collections.abc import Callable

from harness import reference
from harness.compare import Tolerance
from harness.operations.declaration import Operation, near_unit, power_of_ten, summed
from harness.operations.deviations import fitting, open_trees, splitting, trees
from harness.operations.draw import Args, Draw
from harness.operations.fairness.linear import prediction_error
from harness.operations.fairness.tree import certain_labels
from harness.operations.fairness.validation import folds, tree_is_fair
from harness.operations.laws import REPETITION, ROW_ORDER, of_result

_LABEL_METRICS = ["accuracy", "precision", "recall", "f1"]
_NUMBER_METRICS = ["mse", "rmse", "mae"]


def _feature(draw: Draw) -> Callable[[bool], float]:
    """Values on a grid, so that they tie; new rows also fall on and between its midpoints, and outside it."""
    levels, step = draw.choice((2, 3, 5, 12, 200)), draw.choice((1, 1, 2, 0.5, 0.1, 1000))
    start = draw.choice((0, 0, -levels // 2, -300))

    def value(new: bool) -> float:
        position = draw.randint(-2, 4 * levels - 2) / 4 if new else draw.randrange(levels)
        rounded = round((start + position) * step, 4)
        return int(rounded) if rounded == int(rounded) else rounded

    return value


def labelled_table(draw: Draw, n: int, new_rows: int = 0) -> Args:
    features = [_feature(draw) for _ in range(draw.size(1, 5))]
    x, x_new = (
        [[value(new) for value in features] for _ in range(rows)] for new, rows in ((False, n), (True, new_rows))
    )
    alphabet, column = draw.alphabet(most=4), draw.randrange(len(features))
    signal = [alphabet[sum(other[column] < row[column] for other in x) * len(alphabet) // n] for row in x]
    return {"x": x, "y": draw.guesses(signal, alphabet)} | ({"x_new": x_new} if new_rows else {})


def _tree(draw: Draw) -> Args:
    args = labelled_table(draw, draw.size(2, 50), new_rows=10)
    args["max_depth"] = draw.choice((0, 1, 1, 2, 2, 3, 4, 6, None, None))
    args["x_new"] += draw.sample(args["x"], min(len(args["x"]), 4))
    return with_fair_rows(args)


def with_fair_rows(args: Args) -> Args:
    """A tree's input without the new rows whose label rounding could decide."""
    labels = certain_labels(**args)
    return args | {"x_new": [row for row, label in zip(args["x_new"], labels, strict=True) if label is not None]}


def _number_table(draw: Draw, spare_rows: int, new_rows: int) -> Args:
    width = draw.size(1, 6)
    n = width + 1 + spare_rows
    magnitudes = [
        draw.choice(((0, 0), (1, 0), (1, 0), (2, 0), (3, 0), (-2, 0), (0, 3), (1, -20))) for _ in range(width)
    ]
    rows = [list(row) for row in zip(*(draw.numbers(n + new_rows, *m) for m in magnitudes), strict=True)]
    weights, intercept = draw.numbers(width, 1), draw.choice((0, 5, -300, 10**6))
    noise = draw.numbers(n, draw.randint(-1, 2))
    y = [
        round(math.fsum(map(math.prod, zip(weights, row, strict=True))) + intercept + e, 3)
        for row, e in zip(rows, noise, strict=False)
    ]
    return {"x": rows[:n], "y": y} | ({"x_new": rows[n:]} if new_rows else {})


def _experiment(draw: Draw) -> Args:
    if draw.random() < 0.6:
        args = labelled_table(draw, draw.size(4, 50))
        args |= {
            "model": "tree",
            "max_depth": draw.choice((0, 1, 1, 2, 2, 3, None)),
            "positive": draw.choice(args["y"]),
        }
    else:
        args = _number_table(draw, draw.size(6, 24), 0) | {"model": "linear", "max_depth": None, "positive": None}
    names = _LABEL_METRICS if args["model"] == "tree" else _NUMBER_METRICS
    metrics = draw.choice((names, draw.sample(names, draw.randint(1, len(names)))))
    return args | {"k": draw.size(2, 8), "metrics": metrics, **draw.seeding()}


def _linear_is_fair(args: Args) -> bool:
    return bool(args["x"][0] and args["x_new"]) and math.isfinite(prediction_error(**args))


def _experiment_is_fair(args: Args) -> bool:
    return bool(args["metrics"]) and all(
        tree_is_fair(fold, args["max_depth"]) if args["model"] == "tree" else _linear_is_fair(fold)
        for fold, _ in folds(args)
    )


def _experiment_tolerance(args: Args) -> Tolerance:
    if args["model"] == "tree":
        return near_unit(args)
    # An error e in the predictions moves RMSE and MAE by e at most, and MSE by (2 RMSE + e) e.
    error = max(prediction_error(**fold) for fold, _ in folds(args))
    if "mse" in args["metrics"]:
        worst = max(reference.rmse(actual, reference.linear_predict(**fold)) for fold, actual in folds(args))
        error *= max(1, 2 * worst + error)
    return Tolerance(relative=summed(args).relative, absolute=power_of_ten(error))


OPERATIONS = (
    Operation(
        reference.tree_predict,
        _tree,
        level="core",
        is_fair=lambda args: tree_is_fair(args, args["max_depth"]),
        laws=(
            REPETITION,
            of_result("Only training labels are predicted.", lambda got, args: set(got) <= set(args["y"])),
        ),
        deviations=(*trees.LEAF_TIES, *trees.SPLITS, *trees.REFUSALS, *open_trees.OPEN_SPLITS),
    ),
    Operation(
        reference.linear_predict,
        lambda draw: _number_table(draw, draw.size(0, 20), draw.randint(1, 4)),
        level="core",
        tolerance=lambda args: Tolerance(absolute=power_of_ten(prediction_error(**args))),
        is_fair=_linear_is_fair,
        laws=(ROW_ORDER, REPETITION),
        deviations=(*fitting.LINEAR, *fitting.SMALL_PENALTIES, *fitting.DEGENERATE_FITS),
    ),
    Operation(
        reference.cross_validate,
        _experiment,
        level="core",
        builds_on=("k_fold", "tree_predict", "linear_predict", *_LABEL_METRICS, *_NUMBER_METRICS),
        tolerance=_experiment_tolerance,
        is_fair=_experiment_is_fair,
        laws=(
            of_result(
                "Every metric has k scores, in the order asked for.",
                lambda result, args: (
                    [(name, len(s["folds"])) for name, s in result.items()]
                    == [(name, args["k"]) for name in args["metrics"]]
                ),
            ),
        ),
        deviations=(*splitting.AVERAGING, *splitting.LEAKS),
    ),
)
