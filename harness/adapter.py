"""Serve plain Python functions as a port."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from harness.protocol.engines import function_engine


def serve(
    functions: Iterable[Callable[..., Any]] | Mapping[str, Callable[..., Any]],
    *,
    name: str = "python",
    generators: Sequence[str] = ("java",),
    rejections: tuple[type[BaseException], ...] = (ValueError,),
) -> None:
    """Answer requests on stdin until it ends.

    Each function is named after its operation, or is given under that name in a mapping. It gets the operation's
    arguments by name, with the seed as an integer and non-finite numbers as floats, and may return NumPy values.
    Raising one of `rejections` rejects the input; any other exception is reported as an error. `print` goes to stderr.
    """
    named = functions if isinstance(functions, Mapping) else {function.__name__: function for function in functions}
    function_engine(name, named, generators, rejections).serve()
