"""A named alternative behaviour, written as the smallest change to the reference."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, wraps
from typing import Any, TypeAlias

import harness.reference.chapter  # noqa: F401  (every module must be loaded before its names can be found)
from harness.compare import Closeness

Function: TypeAlias = Callable[..., Any]


class Unspecified(Exception):
    """Raised by a change where the deviation says nothing, such as a seed that its generator refuses."""


@dataclass(frozen=True, eq=False)
class Deviation:
    """`changes` maps a function of the reference to its replacement, which gets the original first."""

    name: str
    summary: str
    fix: str
    changes: Mapping[Function, Function] = field(repr=False)
    close: Closeness | None = None  # for a loss of precision, whose last digits depend on the order of the work
    common: bool = False  # met in ports of the chapter; `explain` tries these in pairs
    leaves_choice: bool = False  # allows several answers to one input; see `harness.operations.choice`


@contextmanager
def applied(deviations: Iterable[Deviation]) -> Iterator[None]:
    """Make the reference behave as these deviations say. This changes the whole process: use one thread."""
    changes = [(_homes(target), target.__name__, change) for d in deviations for target, change in d.changes.items()]
    with ExitStack() as restore:
        for homes, name, change in changes:
            current = vars(homes[0])[name]
            replacement = _around(current, change)
            for home in homes:
                restore.callback(setattr, home, name, current)
                setattr(home, name, replacement)
        yield


def _around(original: Function, change: Function) -> Function:
    @wraps(original)
    def replacement(*args: Any, **kwargs: Any) -> Any:
        # Callers name some arguments; a change takes them all by position.
        names = _parameter_names(replacement)[len(args) :] if kwargs else ()
        return change(original, *args, *(kwargs[name] for name in names if name in kwargs))

    return replacement


def _parameter_names(function: Any) -> tuple[str, ...]:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return tuple(function.__code__.co_varnames[: function.__code__.co_argcount])


@cache
def _homes(target: Function) -> list[object]:
    """The class that owns a method, or a function's module and those of the reference that hold it."""
    owner, _, name = target.__qualname__.rpartition(".")
    home = sys.modules[target.__module__]
    if owner:
        return [getattr(home, owner)]
    modules = [module for path, module in sys.modules.items() if path.startswith("harness.reference")]
    return [module for module in dict.fromkeys([home, *modules]) if vars(module).get(name) is vars(home)[name]]


def then(adjust: Function) -> Function:
    """A change that adjusts the original's result."""
    return lambda original, *args: adjust(original(*args))


def instead(replacement: Function) -> Function:
    """A change that has no use for the original."""
    return lambda _, *args: replacement(*args)
