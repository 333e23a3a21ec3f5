"""Fairness of operations that train on several splits: every one of their models must be fair."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.operations.draw import Args
from harness.operations.fairness.tree import certain_labels
from harness.reference import Scores, k_fold, named_metric
from harness.reference.resampling import Split
from harness.reference.validation import LOWER_IS_BETTER

_CLOSE_SCORES = 1e-9


def folds(args: Args) -> Iterator[tuple[Args, list[Any]]]:
    """For each split of k-fold: its `x`, `y` and `x_new`, and the actual values of the new rows."""
    return split_inputs(args, k_fold(len(args["y"]), args["k"], args["seed"], args["generator"]))


def split_inputs(args: Args, splits: Iterable[Split]) -> Iterator[tuple[Args, list[Any]]]:
    for split in splits:
        x, y, x_new, actual = (
            [args[name][row] for row in rows] for rows in (split["train"], split["test"]) for name in ("x", "y")
        )
        yield {"x": x, "y": y, "x_new": x_new}, actual


def tree_is_fair(args: Args, depth: int | None) -> bool:
    has_rows = bool(args["x"][0] and args["x_new"])
    return has_rows and None not in certain_labels(args["x"], args["y"], depth, args["x_new"])


def search_is_fair(args: Args) -> bool:
    """Every tree is fair, and depths that score alike make the very same predictions."""
    metric = named_metric(args["metric"], args["positive"])
    sign = -1 if args["metric"] in LOWER_IS_BETTER else 1
    tried = []
    for depth in args["depths"]:
        outcomes: Any = [(actual, certain_labels(**fold, max_depth=depth)) for fold, actual in folds(args)]
        if any(None in predicted for _, predicted in outcomes):
            return False
        tried.append((sign * Scores(metric, outcomes).mean, outcomes, depth))
    best, predictions, depth = max(tried, key=lambda entry: entry[0])
    decided = all(other == predictions for score, other, _ in tried if score > best - _CLOSE_SCORES)
    return decided and tree_is_fair(args, depth)
