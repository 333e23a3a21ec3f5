"""Making a failing input as small as it can be while it stays valid, fair and failing."""

from collections.abc import Callable, Iterator
from typing import Any

from harness.operations.declaration import Operation
from harness.operations.draw import Args

_TABLES = ("x", "x_new")
_OWN_LISTS = ("x_new", "metrics", "depths")
_COUNTS = ("n", "k", "inner_k", "max_depth", "repeats", "resamples", "trials", "errors")


def shrink(operation: Operation, args: Args, fails: Callable[[Args], bool], time_left: Callable[[], bool]) -> Args:
    """Take the first simpler input that still fails, until there is none."""
    tried = {repr(args)}
    while True:
        for candidate in _simpler(operation, args):
            if not time_left():
                return args
            if repr(candidate) not in tried:
                tried.add(repr(candidate))
                if operation.can_test(candidate) and fails(candidate):
                    args = candidate
                    break
        else:
            return args


def _simpler(operation: Operation, args: Args) -> Iterator[Args]:
    for names in (operation.columns(args), *([name] for name in _OWN_LISTS if name in args)):
        for start, stop in _spans(len(args[names[0]]) if names else 0):
            yield args | {name: args[name][:start] + args[name][stop:] for name in names}
    for column in range(len(args["x"][0]) if "x" in args else 0):
        yield args | {
            name: [row[:column] + row[column + 1 :] for row in args[name]] for name in _TABLES if name in args
        }
    for name in _COUNTS:
        now = args.get(name, 0)
        smaller = range(3) if now is None else sorted({*range(min(now, 8)), now // 2, now - 1} - {now, -1})
        yield from (args | {name: count} for count in smaller)
    if args.get("seed", "0") != "0":
        yield args | {"seed": "0"}
    for name, value in args.items():
        if isinstance(value, list) and name != "depths":
            yield from (args | {name: rounder} for rounder in _rounder(value))


def _spans(length: int) -> Iterator[tuple[int, int]]:
    """Halves first, then shorter runs, down to single items."""
    size = length // 2
    while size:
        yield from ((start, start + size) for start in range(0, length, size))
        size = size // 2 if size > 3 else size - 1


def _rounder(value: Any) -> Iterator[Any]:
    """`value` with one of its numbers made plainer."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], rounder, *value[index + 1 :]] for rounder in _rounder(item))
    elif isinstance(value, int | float) and value:
        plainer = dict.fromkeys((0, 1, round(value), round(value, 1)))
        yield from (number for number in plainer if number != value and len(repr(number)) <= len(repr(value)))
