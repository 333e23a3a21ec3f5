"""A list whose items are computed when they are asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, overload

T = TypeVar("T")


class Lazy(Sequence[T]):
    """`item(0)` to `item(length - 1)`, computed on each use. Wrap `item` in `functools.cache` to keep them."""

    def __init__(self, length: int, item: Callable[[int], T]) -> None:
        self._positions = range(length)
        self._item = item

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._item(position) for position in self._positions[index]]
        return self._item(self._positions[index])

    def __iter__(self) -> Iterator[T]:
        return map(self._item, self._positions)

    def __eq__(self, other: object) -> bool:
        return list(self) == (list(other) if isinstance(other, Lazy) else other)

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 100 else f"<{len(self)} lazy items>"
