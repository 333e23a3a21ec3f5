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

    def purity(self, kind: type) -> tuple[Array, Array]:
        sides = (self.left_squares, self.left_size, self.right_squares, self.right_size)
        return purity(*(field.astype(kind) for field in sides))

    def take(self, which: Array) -> "Splits":
        return Splits._make([field[which] for field in self])


def tally(codes: Array, node_size: Indices) -> Tally:
    members = codes.argsort(stable=True)
    label, node = codes[members], np.arange(len(node_size)).repeat(node_size)[members]
    edges = np.concatenate(([True], (label[1:] != label[:-1]) | (node[1:] != node[:-1]), [True])).nonzero()[0]
    start = edges[:-1]
    node = node[start]
    return Tally(members, start, edges[1:] - start, label[start], node, node_size, np.bincount(node) > 1)


def purity(left_squares: Array, left_size: Array, right_squares: Array, right_size: Array) -> tuple[Array, Array]:
    """The purity as a numerator and a denominator."""
    return left_squares * right_size + right_squares * left_size, left_size * right_size


def best_splits(columns: Floats, codes: Array, ascending: list[Indices], counts: Tally) -> Splits:
    """One split for each mixed node that has a candidate, in node order."""
    contenders = _contenders(columns, codes, ascending, counts)
    numerator, denominator = contenders.purity(object)  # Python's integers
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
    sizes, rows = counts.node_size, len(counts.members)
    ends = sizes.cumsum()
    starts, ahead = ends - sizes, np.arange(1.0, rows + 1)
    left_size, right_size = ahead - starts.repeat(sizes), ends.repeat(sizes) - ahead
    can_cut = counts.mixed.repeat(sizes)
    can_cut[ends - 1], right_size[ends - 1] = False, 1  # there is no cut after a node's last row

    # Moving the i-th of a group's t rows to the left changes S_left by 2i + 1, and S_right by that less 2t.
    left_step = 2 * (np.arange(rows) - counts.start.repeat(counts.size)) + 1
    right_step = left_step - 2 * counts.size.repeat(counts.size)
    node_squares = np.bincount(counts.node, counts.size**2).astype(np.intp)

    found: Splits | None = None
    enough, first_column = np.full(len(sizes), 1e-300), 0
    for order in ascending:  # a few columns at once, one to a line
        left, right = np.empty((2, *order.shape), np.intp)
        by_group = flat(codes.take(order).argsort(stable=True), rows)
        left.ravel()[by_group], right.ravel()[by_group] = left_step, right_step
        left[:, starts[1:]] -= node_squares[:-1]  # the running sums start again in each node
        right[:, starts] += node_squares
        left.cumsum(axis=1, out=left)
        right.cumsum(axis=1, out=right)

        values = columns[first_column:].take(flat(order, columns.shape[1]))
        score = np.divide(*purity(left, left_size, right, right_size))
        score[:, :-1] *= values[:, :-1] != values[:, 1:]
        score *= can_cut
        np.maximum(enough, np.maximum.reduceat(score, starts, axis=1).max(axis=0) * _WITHIN_ROUNDING, out=enough)

        line, at = np.divmod(np.flatnonzero(score >= enough.repeat(sizes)), rows)
        node = ends.searchsorted(at, "right")
        sides = (at + 1 - starts[node], ends[node] - at - 1, left[line, at], right[line, at])
        cuts = Splits(node, first_column + line, values[line, at], values[line, at + 1], *sides)
        if found:  # those of earlier columns, if they still contend
            kept = found.take(np.divide(*found.purity(float)) >= enough[found.node])
            cuts = Splits._make(map(np.append, kept, cuts))
        found = cuts
        first_column += len(order)
    return found or Splits.none()


def flat(positions: Indices, length: int) -> Indices:
    """Positions within lines of this length, as positions in the lines laid end to end."""
    return positions + length * np.arange(len(positions))[:, None] if len(positions) > 1 else positions
