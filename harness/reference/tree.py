"""The Gini decision tree. It grows a level at a time, so that NumPy works on all nodes of a depth at once."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from harness.reference.encoding import encode
from harness.reference.inputs import (
    Array,
    Floats,
    Indices,
    Label,
    Labels,
    Table,
    as_labels,
    as_table,
    column_names,
    paired,
    require,
    rows_like,
)
from harness.reference.splits import Splits, Tally, best_splits, first_of_each, flat, tally

_CELLS_AT_ONCE = 2**14  # small tables are searched several columns at a time
STAYS = 2  # the side of a row in a leaf; left is 0 and right is 1


class Votes(NamedTuple):
    """What a fitted tree keeps of a level's `Tally`."""

    node: Indices
    label: Indices
    size: Indices
    node_size: Indices


class Level(NamedTuple):
    """The nodes at one depth. If s of them split, the i-th has the children i and s + i in the next level."""

    votes: Votes
    label: Indices
    split: Indices  # which split a node has, or -1 for a leaf
    column: Indices
    threshold: Floats


@dataclass(frozen=True)
class Tree:
    """A fitted tree. Call it with rows to predict."""

    labels: Array
    width: int
    levels: list[Level]
    names: tuple[Hashable, ...] = ()

    def __call__(self, x_new: Table) -> Array:
        return self.labels[self._at_leaves(x_new, [level.label for level in self.levels])]

    def scores(self, x_new: Table, positive: Label) -> Floats:
        """For each row, the share of `positive` among the training rows of its leaf."""
        wanted = np.array([label == positive for label in self.labels.tolist()])
        votes = (level.votes for level in self.levels)
        return self._at_leaves(x_new, [np.bincount(v.node, v.size * wanted[v.label]) / v.node_size for v in votes])

    def leaves(self, x_new: Table) -> Indices:
        """For each row, a number that stands for its leaf."""
        ends = np.cumsum([len(level.label) for level in self.levels])
        return self._at_leaves(x_new, np.split(np.arange(ends[-1]), ends[:-1]))

    def cut(self, max_depth: int) -> "Tree":
        """The tree that this limit would have given."""
        return replace(self, levels=self.levels[: max_depth + 1])

    def _at_leaves(self, x_new: Table, node_values: list[Array]) -> Array:
        table = rows_like(x_new, self.width, self.names)
        found = np.empty(len(table), node_values[0].dtype)
        rows, node = np.arange(len(table)), np.zeros(len(table), np.intp)
        for depth, level in enumerate(self.levels):
            found[rows] = node_values[depth][node]
            split = level.split[node]
            rows, split = rows[split >= 0], split[split >= 0]
            if not len(rows):
                break
            left = goes_left(table[rows, level.column[split]], level.threshold[split])
            node = split + len(level.column) * ~left
        return found


def tree_predict(x: Table, y: Labels, max_depth: int | None, x_new: Table) -> Array:
    """Labels for `x_new` from a Gini decision tree.

    The candidate thresholds of a column are the midpoints of its adjacent distinct values; `<=` goes left. The
    lowest size-weighted Gini impurity wins; on an exact tie the earlier column, then the lower threshold. A node
    splits even at zero gain, unless it is pure, has no candidate, or is at `max_depth` (0 is a single leaf, null
    is no limit). A leaf predicts its most frequent label; on a tie, the one that appears first among its rows,
    in training order.
    """
    return fit_tree(x, y, max_depth)(x_new)


def fit_tree(x: Table, y: Labels, max_depth: int | None = None) -> Tree:
    """The trainer behind `tree_predict`."""
    require(max_depth is None or max_depth >= 0, "max_depth must not be negative")
    table, targets = paired(as_table(x), as_labels(y))
    labels, (codes,) = encode(targets)
    codes = codes.astype(np.min_scalar_type(len(labels)))  # small integers sort in linear time
    return Tree(labels, table.shape[1], _grow(np.ascontiguousarray(table.T), codes, max_depth), column_names(x))


def _grow(columns: Floats, codes: Array, max_depth: int | None) -> list[Level]:
    # These list the level's rows node by node: within a node in training order, and ascending by each column.
    rows, together = np.arange(len(codes)), max(_CELLS_AT_ONCE // len(codes), 1)
    ascending = [columns[first : first + together].argsort() for first in range(0, len(columns), together)]
    sizes, side = np.array([len(codes)]), np.empty(len(codes), np.uint8)
    levels = []
    for depth in count():
        counts = tally(codes[rows], sizes)
        splits = Splits.none()
        if depth != max_depth and counts.mixed.any():
            if depth:
                for block, order in enumerate(ascending):
                    ascending[block] = _regroup(order, side, len(rows))
            splits = best_splits(columns, codes, ascending, counts)
        split = np.full(len(sizes), -1)
        split[splits.node] = np.arange(len(splits.node))
        votes = Votes(counts.node, counts.label, counts.size, sizes)
        levels.append(Level(votes, majority(counts), split, splits.column, threshold(splits)))
        if not len(splits.node):
            break
        rows = descend(rows, split.repeat(sizes), splits, columns, side)
        sizes = np.concatenate((splits.left_size, splits.right_size))
    return levels


def descend(rows: Indices, split: Indices, splits: Splits, columns: Floats, side: Array) -> Indices:
    """Note each row's side, and list the next level's rows: all left children, then all right children."""
    side[rows] = np.where(split < 0, STAYS, columns[splits.column[split], rows] > splits.low[split])
    return _regroup(rows[None], side, int(np.count_nonzero(split >= 0))).ravel()


def _regroup(order: Indices, side: Array, moving: int) -> Indices:
    return order.take(flat(side.take(order).argsort(stable=True)[:, :moving], order.shape[1]))


def threshold(splits: Splits) -> Floats:
    midpoint = splits.low / 2 + splits.high / 2
    return np.where(midpoint < splits.high, midpoint, splits.low)  # adjacent doubles have none between them


def goes_left(values: Floats, thresholds: Floats) -> Array:
    return values <= thresholds


def majority(counts: Tally) -> Indices:
    """The label of each node."""
    ranked = np.lexsort((leaf_tie_order(counts), -counts.size, counts.node))
    return counts.label[first_of_each(counts.node, ranked)]


def leaf_tie_order(counts: Tally) -> Indices:
    """Where each label first appears among its node's rows."""
    return counts.members[counts.start]
