"""The labels that a correct tree could predict, if rounding decides what rounding can decide.

Two splits of equal impurity may differ in the last bit once a port has computed them, and a value next to a
threshold may fall on either side. This search follows every such branch, in exact arithmetic and
independently of the reference. A row is a fair test if all branches give it one label.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

Rows: TypeAlias = tuple[int, ...]
Table: TypeAlias = Sequence[Sequence[float]]

_CLOSE_IMPURITY = 1e-9
_CLOSE_VALUES = 1e-14
_NODES_PER_ROW = 40  # past this much branching, the rows still open count as undecided


class Cut(NamedTuple):
    purity: float  # 1 - the size-weighted Gini impurity
    column: int
    low: float
    high: float


def certain_labels(x: Table, y: Sequence[str], max_depth: int | None, x_new: Table) -> list[str | None]:
    """The label of each new row, or None where rounding could decide it."""
    possible: list[set[str | None]] = [set() for _ in x_new]
    visited: dict[tuple[Rows, int | None], set[int]] = {}
    if max_depth is None:
        for labels, label in zip(possible, _memorised(x, y, x_new), strict=True):
            labels.update([] if label is None else [label])
    pending = [(tuple(range(len(y))), max_depth, {query for query, labels in enumerate(possible) if not labels})]
    while pending:
        rows, depth, asked = pending.pop()
        seen = visited.setdefault((rows, depth), set())
        asked = {query for query in asked - seen if len(possible[query]) < 2}
        if not asked:
            continue
        seen |= asked
        votes = Counter(y[row] for row in rows)
        cuts = _possible_cuts(x, y, rows) if depth != 0 and len(votes) > 1 else []
        undecided = len(visited) > _NODES_PER_ROW * len(y) or any(_near(c.low, c.high, c) for c in cuts)
        if undecided or not cuts:
            for query in asked:
                possible[query].add(None if undecided else votes.most_common(1)[0][0])
            continue
        for cut in cuts:
            sides = {query: _sides(x_new[query][cut.column], cut) for query in asked}
            for left in (True, False):
                child = tuple(row for row in rows if (x[row][cut.column] <= cut.low) == left)
                pending.append((child, depth and depth - 1, {query for query in asked if left in sides[query]}))
    return [labels.pop() if len(labels) == 1 else None for labels in possible]


def _memorised(x: Table, y: Sequence[str], x_new: Table) -> list[str | None]:
    """Whichever way it splits, an unlimited tree gives a training row the vote of the rows that equal it."""
    votes: dict[tuple[float, ...], Counter[str]] = {}
    for row, label in zip(x, y, strict=True):
        votes.setdefault(tuple(row), Counter())[label] += 1
    columns = (sorted(set(column)) for column in zip(*x, strict=True))
    if any(_near(low, high, Cut(0, 0, low, high)) for column in columns for low, high in pairwise(column)):
        votes = {}
    return [votes[tuple(row)].most_common(1)[0][0] if tuple(row) in votes else None for row in x_new]


def _possible_cuts(x: Table, y: Sequence[str], rows: Rows) -> list[Cut]:
    """The best cuts; of those whose impurity every port computes to the same bits, only the first."""
    cuts = list(all_cuts(x, y, rows))
    best = max((cut.purity for cut in cuts), default=0)
    distinct: dict[object, Cut] = {}
    for cut in cuts:
        if cut.purity >= best - _CLOSE_IMPURITY:
            distinct.setdefault(arithmetic(x, y, rows, cut), cut)
    return list(distinct.values())


def all_cuts(x: Table, y: Sequence[str], rows: Rows) -> Iterator[Cut]:
    n, everything = len(rows), Counter(y[row] for row in rows)
    for column in range(len(x[0])):
        ordered = sorted((x[row][column], y[row]) for row in rows)
        left: Counter[str] = Counter()
        left_squares, right_squares = 0, sum(count**2 for count in everything.values())
        for size, ((low, label), (high, _)) in enumerate(pairwise(ordered), 1):
            left_squares += 2 * left[label] + 1
            right_squares -= 2 * (everything[label] - left[label]) - 1
            left[label] += 1
            if low != high:
                yield Cut((left_squares / size + right_squares / (n - size)) / n, column, low, high)


def arithmetic(x: Table, y: Sequence[str], rows: Rows, cut: Cut) -> object:
    """Equal for two cuts only if no order of operations can tell their impurities apart."""
    sides = [Counter(y[r] for r in rows if (x[r][cut.column] <= cut.low) == left) for left in (True, False)]
    if not all(_is_binary(count, side.total()) for side in sides for count in side.values()):
        return cut
    terms = [(side.total(), Fraction(sum(count**2 for count in side.values()), side.total())) for side in sides]
    if all(len(side) == 1 or _is_binary(side.total(), len(rows)) for side in sides):
        return sum(purity for _, purity in terms)  # nothing is rounded at all
    return tuple(terms)  # the same roundings of the same numbers


def _is_binary(part: int, whole: int) -> bool:
    return Fraction(part, whole).denominator.bit_count() == 1


def _sides(value: float, cut: Cut) -> set[bool]:
    """Whether `value` may go left (True) or right (False)."""
    low, high = cut.low, cut.high
    if not _near(value, (low + high) / 2, cut):
        return {value <= (low + high) / 2}
    on_it = Fraction(low) + Fraction(high) == 2 * Fraction(value) and low + (high - low) / 2 == value
    return {True} if on_it else {True, False}


def _near(first: float, second: float, cut: Cut) -> bool:
    return abs(first - second) <= _CLOSE_VALUES * max(abs(cut.low), abs(cut.high))
