"""Deviations of the decision tree."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from harness.operations.deviation import Deviation, Function, instead, then
from harness.reference import splits, tree
from harness.reference.inputs import Array, Floats, Indices, as_table, require
from harness.reference.splits import Splits, Tally

_FIRST_SEEN = "On a tie, predict the label that appears first among the leaf's rows, in training order."
_FIRST_BEST = "Go through columns, then thresholds, in order, and replace the best only with a strictly better one."
_MIDPOINT = "Use the midpoint of adjacent distinct values."
_DEPTH = "Count the root as depth 0, and stop splitting at max_depth."


def leaf_ties_by_label(key: Callable[[Any], Any], *, reverse: bool = False) -> dict[Function, Function]:
    """Leaf ties that go to the label whose key is lowest."""

    def fit(original: Function, x: Any, y: Any, *depth: int | None) -> tree.Tree:
        labels = np.fromiter(sorted(set(y), key=key, reverse=reverse), object)
        place = {label: position for position, label in enumerate(labels)}
        fitted = original(x, np.array([place[label] for label in y], int), *depth)
        return tree.Tree(labels[fitted.labels], fitted.width, fitted.levels)

    return {tree.fit_tree: fit, tree.leaf_tie_order: instead(lambda counts: counts.label)}


def _last_row(counts: Tally) -> Indices:
    return counts.members[counts.start + counts.size - 1]


def _sorted_by_split(
    original: Function, rows: Indices, split: Indices, cuts: Splits, columns: Floats, side: Array
) -> Any:
    node = np.cumsum(np.diff(split, prepend=split[0]) != 0)
    return original(rows[np.lexsort((columns[cuts.column[split], rows], node))], split, cuts, columns, side)


def _with_gain(original: Function, columns: Floats, codes: Array, ascending: list[Indices], counts: Tally) -> Any:
    best = original(columns, codes, ascending, counts)
    numerator, denominator = splits.purity(best.left_squares, best.left_size, best.right_squares, best.right_size)
    squares = np.bincount(counts.node, counts.size**2)[best.node]
    return best.take(numerator * 1.0 * counts.node_size[best.node] > squares * denominator)


def _by_entropy(columns: Floats, codes: Array, ascending: list[Indices], counts: Tally) -> Splits:
    def weighted_entropy(side: Array) -> Any:  # the last axis holds the count of each label
        return (side * np.log(side.sum(axis=-1, keepdims=True) / np.maximum(side, 1))).sum(axis=-1)

    found, nodes = [], np.split(np.concatenate(ascending), counts.node_size.cumsum()[:-1], axis=1)
    for node in np.flatnonzero(counts.mixed):
        values, labels = np.take_along_axis(columns, nodes[node], axis=1), codes[nodes[node]]
        column, at = np.nonzero(values[:, :-1] != values[:, 1:])
        if len(at):
            passed = (labels[..., None] == np.unique(labels[0])).cumsum(axis=1)
            left = passed[column, at]
            best = (weighted_entropy(left) + weighted_entropy(passed[0, -1] - left)).round(9).argmin()
            column, at = column[best], at[best]
            found.append((node, column, *values[column, at : at + 2], at + 1, labels.shape[1] - at - 1, 0, 0))
    return Splits._make(map(np.array, zip(*found, strict=True))) if found else Splits.none()


def _needing_rows(least: int) -> Deviation:
    return Deviation(
        f"no-split-under-{least}-rows",
        f"Makes a leaf of any node with fewer than {least} rows.",
        "Split a node of any size: set the minimum to 2.",
        {splits.best_splits: then(lambda best: best.take(best.left_size + best.right_size >= least))},
    )


def _depth(change: Callable[[int], int | None]) -> dict[Function, Function]:
    return {tree.fit_tree: lambda original, x, y, depth: original(x, y, None if depth is None else change(depth))}


def _refusing(is_refused: Callable[[Any, Any, int | None], object]) -> dict[Function, Function]:
    def fit(original: Function, x: Any, y: Any, depth: int | None) -> Any:
        require(not is_refused(x, y, depth), "the tree refuses this input")
        return original(x, y, depth)

    return {tree.fit_tree: fit}


def _zeros_apart(original: Function, x: Any, *rest: Any) -> Any:
    table = as_table(x)
    zero, negative = table == 0, np.signbit(table)
    raised = zero & ~negative & (zero & negative).any(axis=0)
    between = np.nextafter(0, 1)
    fitted = original(np.where(raised, 2 * between, table), *rest)
    for level, below in pairwise(fitted.levels):
        below.split[np.tile(level.threshold == between, 2)] = -1
    return fitted


def _name_order(columns: Indices) -> Array:
    return columns.astype(str)


LOWEST_LABEL = Deviation(
    "leaf-tie-lowest-label", "A tied leaf predicts the lowest label.", _FIRST_SEEN, leaf_ties_by_label(str), common=True
)

LEAF_TIES = (
    LOWEST_LABEL,
    Deviation(
        "leaf-tie-highest-label",
        "A tied leaf predicts the highest label: the last maximum wins among sorted labels.",
        _FIRST_SEEN,
        leaf_ties_by_label(str, reverse=True),
        common=True,
    ),
    Deviation(
        "leaf-tie-last-maximum",
        "A tied leaf predicts the label that was the last to appear: the last maximum wins.",
        _FIRST_SEEN,
        {tree.leaf_tie_order: then(np.negative)},
        common=True,
    ),
    Deviation(
        "leaf-tie-first-to-reach",
        "A tied leaf predicts the label that reached the top count first.",
        "Count all rows before choosing. " + _FIRST_SEEN,
        {tree.leaf_tie_order: instead(_last_row)},
    ),
    Deviation(
        "leaf-tie-last-row",
        "A tied leaf predicts the label of the latest row among those tied, as if the rows were reversed.",
        _FIRST_SEEN,
        {tree.leaf_tie_order: instead(lambda counts: -_last_row(counts))},
    ),
    Deviation(
        "sorting-loses-row-order",
        "Children get their rows sorted by the split column, so leaf ties fall as after an unstable sort.",
        "Sort a copy, and partition the rows in training order.",
        {tree.descend: _sorted_by_split},
        common=True,
    ),
)

ZERO_GAIN_REFUSED = Deviation(
    "zero-gain-split-refused",
    "Splits a node only if the impurity falls.",
    "Take the best candidate even at zero gain.",
    {splits.best_splits: _with_gain},
)

EQUAL_GOES_RIGHT = Deviation(
    "equal-goes-right",
    "Sends a value equal to the threshold to the right.",
    "Send `value <= threshold` to the left.",
    {tree.goes_left: instead(np.less)},
    common=True,
)

SPLITS = (
    Deviation(
        "split-tie-last-wins",
        "Among equally good splits, takes the last column and the highest threshold.",
        _FIRST_BEST,
        {splits.split_tie_order: instead(lambda s: (-s.low, -s.column))},
        common=True,
    ),
    Deviation(
        "split-tie-last-column",
        "Among equally good splits, takes the last column, as if the columns were reversed.",
        "Keep the columns in the given order. " + _FIRST_BEST,
        {splits.split_tie_order: instead(lambda s: (s.low, -s.column))},
    ),
    Deviation(
        "split-tie-highest-threshold",
        "Among equally good splits of a column, takes the highest threshold.",
        _FIRST_BEST,
        {splits.split_tie_order: instead(lambda s: (-s.low, s.column))},
    ),
    Deviation(
        "columns-in-name-order",
        "Goes through the columns by name, as from a sorted or hashed map, so x10 comes before x2.",
        "Keep the columns in a list, or zero-pad their names.",
        {splits.split_tie_order: instead(lambda s: (s.low, _name_order(s.column)))},
    ),
    EQUAL_GOES_RIGHT,
    Deviation(
        "threshold-at-lower-value",
        "Puts the threshold on the lower of the two data values.",
        _MIDPOINT,
        {tree.threshold: instead(lambda s: s.low)},
        common=True,
    ),
    Deviation(
        "threshold-at-upper-value",
        "Puts the threshold on the upper of the two data values, and sends smaller values left.",
        _MIDPOINT,
        {tree.threshold: instead(lambda s: s.high), tree.goes_left: instead(np.less)},
    ),
    ZERO_GAIN_REFUSED,
    Deviation(
        "impurity-not-weighted",
        "Adds the two sides' impurities without weighting them by size.",
        "Weight each side by its share of the rows.",
        {splits.purity: lambda original, left, n_left, right, n_right: original(left, n_left**2, right, n_right**2)},
    ),
    Deviation(
        "entropy-for-gini",
        "Chooses splits by entropy.",
        "Use the Gini impurity, 1 minus the sum of the squared shares.",
        {splits.best_splits: instead(_by_entropy)},
    ),
    *map(_needing_rows, (3, 5)),
    Deviation("depth-one-too-many", "Grows one level more than max_depth.", _DEPTH, _depth(lambda depth: depth + 1)),
    Deviation(
        "depth-one-too-few", "Grows one level fewer than max_depth.", _DEPTH, _depth(lambda depth: max(depth - 1, 0))
    ),
    Deviation(
        "depth-zero-unlimited",
        "Reads a max_depth of 0 as no limit.",
        "Test for null, not for a false value: 0 is a single leaf.",
        _depth(lambda depth: depth or None),
    ),
    Deviation(
        "float32-features",
        "Holds the features in single precision, which merges close values.",
        "Keep features and thresholds as doubles.",
        {as_table: then(lambda table: table.astype(np.float32).astype(float))},
    ),
    Deviation(
        "features-cut-to-integers",
        "Drops the fractions of the features.",
        "Read features as doubles.",
        {as_table: then(np.trunc)},
    ),
    Deviation(
        "signed-zeros-split",
        "Takes -0.0 as less than 0.0, and grows no further below a split between them.",
        "Compare values with `==` and `<`, not as boxed numbers or by their bits.",
        {tree.fit_tree: _zeros_apart},
    ),
)

REFUSALS = (
    Deviation(
        "depth-zero-refused",
        "Refuses a max_depth of 0.",
        "Fit a single leaf.",
        _refusing(lambda x, y, depth: depth == 0),
    ),
    Deviation(
        "single-class-refused",
        "Refuses training rows that all have one label.",
        "Fit a single leaf.",
        _refusing(lambda x, y, depth: len(set(y)) == 1),
    ),
    Deviation(
        "huge-features-refused",
        "Refuses a training value beyond the range of single precision.",
        "Keep features and thresholds as doubles.",
        _refusing(lambda x, y, depth: np.isinf(np.asarray(x, np.float32)).any()),
    ),
)
