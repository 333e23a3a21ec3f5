"""Engines made of Python functions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from harness.operations import OPERATIONS
from harness.protocol.server import Engine
from harness.reference import GENERATORS, InvalidInput


def reference_engine() -> Engine:
    handlers = {name: operation.checked_answer for name, operation in OPERATIONS.items()}
    return Engine("reference", handlers, list(GENERATORS), (InvalidInput,))


def function_engine(
    name: str,
    functions: Mapping[str, Callable[..., Any]],
    generators: Sequence[str],
    rejections: tuple[type[BaseException], ...],
) -> Engine:
    """Each function gets its operation's arguments by name, with seeds as integers and "NaN" as a float."""
    for unknown in functions.keys() - OPERATIONS.keys():
        raise ValueError(f"{unknown!r} is not an operation; they are: {', '.join(OPERATIONS)}")

    def call(operation: str, args: dict[str, Any]) -> Any:
        return functions[operation](**OPERATIONS[operation].native(args))

    return Engine(name, {operation: partial(call, operation) for operation in functions}, generators, rejections)
