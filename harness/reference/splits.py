"""The best Gini split of every node in one level of a tree.

Rows are listed node by node, and a cut at position i separates a node's rows up to i from the rest. A side of
n rows whose label counts have the sum of squares S has the impurity 1 - S / n^2. The size-weighted impurity is
therefore lowest where S_left / n_left + S_right / n_right, called the purity here, is highest.
"""

from typing import NamedTuple, Self

import numpy as np

from harness.reference.inputs import Array, Floats, Indices

_WITHIN_ROUNDING = 1 - 1e-12


class Tally(NamedTuple):
    """The groups of rows that share a label and a node, ordered by label, then node."""

    members: Indices  # positions of the rows, group by group
    start: Indices  # where each group starts in `members`
    size: Indices
    label: Indices
    node: Indices
    node_size: Indices
    mixed: Array  # whether each node has several labels


class Splits(NamedTuple):
    """Cuts between the adjacent values `low` and `high` of a column."""

    node: Indices
    column: Indices
    low: Floats
    high: Floats
    left_size: Indices
    right_size: Indices
    left_squares: Indices
    right_squares: Indices

    @classmethod
    def none(cls) -> Self:
        return cls._make([np.empty(0, np.intp)] * len(cls._fields))

    def take(self, which: Array) -> "Splits":
        return Splits._make([field[which] for field in self])


def tally(codes: Array, node_size: Indices) -> Tally:
    members = codes.argsort(kind="stable")
    label, node = codes[members], np.arange(len(node_size)).repeat(node_size)[members]
    edges = np.concatenate(([True], (label[1:] != label[:-1]) | (node[1:] != node[:-1]), [True])).nonzero()[0]
    start = edges[:-1]
    node = node[start]
    return Tally(members, start, edges[1:] - start, label[start], node, node_size, np.bincount(node) > 1)


def purity(
    left_squares: Array, left_size: Array, right_squares: Array, right_size: Array
) -> tuple[Array, Array]:
    """The purity as a numerator and a denominator."""
    return left_squares * right_size + right_squares * left_size, left_size * right_size


def best_splits(columns: Floats, codes: Array, ascending: list[Indices], counts: Tally) -> Splits:
    """One split for each mixed node that has a candidate, in node order."""
    contenders = _contenders(columns, codes, ascending, counts)
    exact = (contenders.left_squares, contenders.left_size, contenders.right_squares, contenders.right_size)
    numerator, denominator = purity(*(field.astype(object) for field in exact))
    merit = (numerator << 256) // denominator  # enough bits to tell any two of these fractions apart
    ranked = np.lexsort((*split_tie_order(contenders), -merit, contenders.node))
    return contenders.take(first_of_each(contenders.node, ranked))


def split_tie_order(splits: Splits) -> tuple[Array, Array]:
    """Sort keys, the weaker first: the earlier column wins, then the lower threshold."""
    return splits.low, splits.column


def first_of_each(node: Indices, ranked: Indices) -> Indices:
    """From a ranking that is sorted by node, each node's first entry."""
    first = np.ones(len(ranked), bool)
    first[1:] = node[ranked[1:]] != node[ranked[:-1]]
    return ranked[first]


def _contenders(columns: Floats, codes: Array, ascending: list[Indices], counts: Tally) -> Splits:
    """The cuts whose purity is within rounding of the best in their node."""
    sizes, positions = counts.node_size, np.arange(len(counts.members))
    starts = sizes.cumsum() - sizes
    node = np.arange(len(sizes)).repeat(sizes)
    left_size = positions + 1.0 - starts[node]
    right_size = sizes[node] - left_size
    can_cut = counts.mixed[node] & (right_size > 0)
    np.maximum(right_size, 1, out=right_size)

    # Moving the i-th of a group's t rows to the left adds 2i + 1 to S_left and takes 2(t - i) - 1 from S_right.
    gained = 2 * (positions - counts.start.repeat(counts.size)) + 1
    lost = 2 * counts.size.repeat(counts.size) - gained
    node_squares = np.bincount(counts.node, counts.size**2).astype(np.intp)

    best, found = np.full(len(sizes), 1e-300), [Splits.none()]
    left, right = np.empty_like(gained), np.empty_like(gained)
    for column, order in enumerate(ascending):
        by_group = codes[order].argsort(kind="stable")
        left[by_group], right[by_group] = gained, lost
        left[starts[1:]] -= node_squares[:-1]  # the running sums start again in each node
        right[starts] -= node_squares
        left.cumsum(out=left)
        np.negative(right.cumsum(out=right), out=right)

        values = columns[column][order]
        score = np.divide(*purity(left, left_size, right, right_size))[:-1]
        score *= can_cut[:-1] & (values[:-1] != values[1:])
        np.maximum.at(best, node[:-1], score)
        at = (score >= (best * _WITHIN_ROUNDING).repeat(sizes)[:-1]).nonzero()[0]
        left_rows = left_size[at].astype(np.intp)
        here = node[at]
        cut = (here, np.full(len(at), column), values[at], values[at + 1], left_rows, sizes[here] - left_rows)
        found.append(Splits(*cut, left[at], right[at]))

    splits = Splits._make(map(np.concatenate, zip(*found, strict=True)))
    score = np.divide(
        *purity(splits.left_squares * 1.0, splits.left_size, splits.right_squares * 1.0, splits.right_size)
    )
    return splits.take(score >= best[splits.node] * _WITHIN_ROUNDING)
