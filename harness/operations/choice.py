"""For deviations that leave a choice open, such as a tie that a library breaks at random.

Such a deviation reproduces an answer only if some way of making its choices gives exactly that answer.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")

MOST_WAYS = 64  # an answer that takes more tries to find counts as not reproduced


class DeadEnd(Exception):
    """No option leads to the wanted answer."""


@dataclass
class _Search:
    wanted: Any
    untried: list[list[Any]] = field(default_factory=list)  # for each choice so far; the first is in use
    position: int = 0


_SEARCH: ContextVar[_Search | None] = ContextVar("search", default=None)


def ways(compute: Callable[[], T], wanted: Any) -> Iterator[T]:
    """The result of `compute` for each way of making its choices; just one if it makes none."""
    search = _Search(wanted)
    for _ in range(MOST_WAYS):
        search.position, token = 0, _SEARCH.set(search)
        try:
            result = compute()
        except DeadEnd:
            return
        finally:
            _SEARCH.reset(token)
        yield result
        while search.untried and len(search.untried[-1]) == 1:
            search.untried.pop()
        if not search.untried:
            return
        del search.untried[-1][0]


def choose(options: Callable[[Any], Sequence[T]]) -> T:
    """One of `options(wanted)`, which may leave out those that cannot lead to the wanted answer."""
    search = _SEARCH.get()
    if search is None:
        return options(None)[0]
    if search.position == len(search.untried):
        if not (found := list(options(search.wanted))):
            raise DeadEnd
        search.untried.append(found)
    search.position += 1
    chosen: T = search.untried[search.position - 1][0]
    return chosen


def considered(options: Sequence[T], situation: object) -> Sequence[T]:
    """An arbitrary option, always the same in one situation. During a search the others follow it."""
    first = zlib.crc32(repr(situation).encode()) % len(options)
    return [*options[first:], *options[:first]] if _SEARCH.get() else [options[first]]
