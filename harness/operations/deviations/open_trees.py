"""Deviations of the tree that leave a choice open, and the search for a tree that gives a port's labels.

These trees reach nodes that the reference never sees, where a case is no longer fair. So each also leaves
open the exact ties that rounding could decide. They choose splits by the four rules below: they combine with
deviations of the leaves, the depth, the features and the thresholds, and override others of the split.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice, product
from math import inf
from typing import Any, TypeAlias

import numpy as np

from harness.operations.choice import MOST_WAYS, choose, considered
from harness.operations.deviation import Deviation, Function, instead
from harness.operations.fairness.tree import Cut, Rows, all_cuts, arithmetic
from harness.reference import splits, tree
from harness.reference.inputs import Array, Table, rows_like

Votes: TypeAlias = tuple[tuple[int, int], ...]  # new rows, each with the code of its label

_TIED = 1e-13


@dataclass(frozen=True)
class Node:
    x: list[list[float]]
    y: list[Any]
    rows: Rows

    @cached_property
    def purity(self) -> float:
        return sum(n * n for n in Counter(self.y[row] for row in self.rows).values()) / len(self.rows) ** 2

    @cached_property
    def labels_at(self) -> list[dict[float, list[Any]]]:
        """For each column and value, the labels of its rows in training order."""
        found: list[dict[float, list[Any]]] = [{} for _ in self.x[0]]
        for row in self.rows:
            for column, value in zip(found, self.x[row], strict=True):
                column.setdefault(value, []).append(self.y[row])
        return found

    def around(self, cut: Cut) -> tuple[list[Any], list[Any]]:
        return self.labels_at[cut.column][cut.low], self.labels_at[cut.column][cut.high]


def tried(node: Node, cut: Cut) -> bool | None:
    """Whether the cut is a candidate; None leaves that open."""
    return True


def tie_class(node: Node, cut: Cut) -> object:
    """Of tied cuts in one class the first wins; which class wins is open."""
    return arithmetic(node.x, node.y, node.rows, cut)


def may_stop(node: Node, gain: float) -> bool:
    """Whether the node may become a leaf although its best cut has this gain."""
    return False


def threshold(node: Node, cut: Any) -> Any:
    return tree.threshold(cut)


def _outcomes(node: Node) -> list[Cut | None]:
    """The cuts that could win, and None if the node could be a leaf."""
    cuts = list(all_cuts(node.x, node.y, node.rows))
    to_beat = max((cut.purity for cut in cuts if tried(node, cut)), default=-inf)
    rivals = [cut for cut in cuts if cut.purity >= to_beat - _TIED and tried(node, cut) is not False]
    winners, taken = [], set()
    for cut in rivals:
        kind = tie_class(node, cut) if len(rivals) > 1 and cut.purity <= to_beat + _TIED else cut
        if kind not in taken:
            winners.append(cut)
        if tried(node, cut):
            taken.add(kind)
    stops = to_beat == -inf or any(may_stop(node, cut.purity - node.purity) for cut in winners)
    return [*winners, None] if stops else [*winners]


def _predictions(fitted: Any, x_new: Table, wanted: Any) -> list[Array]:
    """What the possible trees predict. If `wanted` lists a label for each row, only that is looked for."""
    columns, codes, max_depth = fitted.levels
    x, y, new = columns.T.tolist(), codes.tolist(), rows_like(x_new, fitted.width)
    guided = isinstance(wanted, list) and len(wanted) == len(new)
    most_nodes = 5_000 if guided else 200  # past this, each node takes its first outcome

    def leaf(node: Node, asked: Rows) -> list[Votes]:
        code = int(tree.majority(splits.tally(codes[list(node.rows)], np.array([len(node.rows)])))[0])
        if guided and any(wanted[row] != fitted.labels[code] for row in asked):
            return []
        return [tuple((row, code) for row in asked)]

    def split(node: Node, cut: Cut, depth: int, asked: Rows) -> list[Votes]:
        goes_left = tree.goes_left(new[:, cut.column], threshold(node, cut)).tolist()
        sides = []
        for left in (True, False):
            rows = tuple(row for row in node.rows if (x[row][cut.column] <= cut.low) == left)
            arriving = tuple(row for row in asked if goes_left[row] == left)
            sides.append(grow(rows, depth + 1, arriving) if arriving else [()])
            if not sides[-1]:
                return []
        return [tuple(sorted(left + right)) for left, right in islice(product(*sides), MOST_WAYS)]

    @cache
    def grow(rows: Rows, depth: int, asked: Rows) -> list[Votes]:
        node, found = Node(x, y, rows), []
        outcomes: Sequence[Cut | None] = [None] if depth == max_depth or node.purity == 1 else _outcomes(node)
        for cut in considered(outcomes, rows):
            found += split(node, cut, depth, asked) if cut else leaf(node, asked)
            if (guided and found) or grow.cache_info().misses > most_nodes:
                break
        return list(dict.fromkeys(found))[:MOST_WAYS]

    everything = grow(tuple(range(len(y))), 0, tuple(range(len(new))))
    return [fitted.labels[[code for _, code in votes]] for votes in everything]


def _open(name: str, summary: str, fix: str, rules: dict[Function, Function]) -> Deviation:
    """Growing is put off until the new rows are known, since only the nodes that they reach matter."""
    search: dict[Function, Function] = {
        tree._grow: instead(lambda *training: training),
        tree.Tree.__call__: instead(lambda fitted, x_new: choose(partial(_predictions, fitted, x_new))),
    }
    return Deviation(name, summary, fix, search | rules, leaves_choice=True)


def _unless_like_rows_meet(node: Node, cut: Cut) -> bool | None:
    below, above = map(set, node.around(cut))
    return None if below & above and len(below | above) > 1 else not below & above


def _if_neighbours_differ(node: Node, cut: Cut) -> bool:
    below, above = node.around(cut)
    return len({below[-1], *above}) > 1


def _on_value_if_neighbours_agree(original: Function, node: Node, cut: Cut) -> Any:
    below, above = node.around(cut)
    return cut.high if below[-1] == above[0] else original(node, cut)


def _empty_side_may_win(node: Node, gain: float) -> bool:
    """A threshold on a column's lowest value has nothing to its left, and ties with a cut of no gain."""
    lowest_is_mixed = (len(set(labels[min(labels)])) > 1 for labels in node.labels_at)
    return gain <= _TIED and any(lowest_is_mixed)


_EVERY_MIDPOINT = "Try the midpoint of every two adjacent distinct values, whatever their labels."

OPEN_SPLITS = (
    _open(
        "split-tie-any-column",
        "Among equally good splits, takes any column, as when the columns are visited in random order.",
        "Go through the columns in order, and replace the best only with a strictly better one.",
        {tie_class: lambda original, node, cut: (cut.column, original(node, cut))},
    ),
    _open(
        "cuts-between-like-rows-skipped",
        "Skips a threshold if the rows on both sides of it, in some order of equal values, share a label.",
        _EVERY_MIDPOINT,
        {tried: instead(_unless_like_rows_meet)},
    ),
    _open(
        "thresholds-between-unlike-rows",
        "Tries the midpoints of sorted neighbours that differ in label, even if their values are equal.",
        _EVERY_MIDPOINT,
        {
            tried: instead(_if_neighbours_differ),
            threshold: _on_value_if_neighbours_agree,
            may_stop: instead(_empty_side_may_win),
        },
    ),
)
