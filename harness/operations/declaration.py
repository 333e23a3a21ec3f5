"""What it takes to declare an operation."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from harness import reference
from harness.compare import EXACT, Tolerance
from harness.operations.deviation import Deviation
from harness.operations.draw import Args, Draw
from harness.operations.laws import Law
from harness.reference import InvalidInput
from harness.reference.lazy import Lazy
from harness.wire import to_wire

ToleranceRule: TypeAlias = Callable[[Args], Tolerance]

EPSILON = 2.0**-52
MOST_ROW_NUMBERS = 20_000_000
ROW_ALIGNED = frozenset(
    {"actual", "predicted", "predicted_a", "predicted_b", "scores", "probabilities", "values", "x", "y", "a", "b"}
)


@dataclass(frozen=True, eq=False)
class Operation:
    """One operation. Its function gives the name, the wire schema (signature) and the specification (docstring)."""

    function: Callable[..., Any]
    strategy: Callable[[Draw], Args]
    level: Literal["core", "extended"] = "extended"
    builds_on: tuple[str, ...] = ()
    tolerance: ToleranceRule = lambda _: EXACT
    is_fair: Callable[[Args], bool] = lambda _: True  # would every correct double-precision port agree?
    laws: tuple[Law, ...] = ()
    deviations: tuple[Deviation, ...] = ()

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """Each argument's name and JSON type. Keyword-only parameters are for Python callers."""
        hints = get_type_hints(self.function, include_extras=True)
        return {
            name: get_args(hints[name])[1] if get_origin(hints[name]) is Annotated else hints[name]
            for name, parameter in inspect.signature(self.function).parameters.items()
            if parameter.kind is not parameter.KEYWORD_ONLY
        }

    @cached_property
    def schema(self) -> type[msgspec.Struct]:
        defaults = {name: p.default for name, p in inspect.signature(self.function).parameters.items()}
        fields = [
            (name, kind) if defaults[name] is inspect.Parameter.empty else (name, kind, defaults[name])
            for name, kind in self.parameters.items()
        ]
        return msgspec.defstruct(self.name, fields, kw_only=True, forbid_unknown_fields=True)

    def columns(self, args: Args) -> list[str]:
        """The arguments that hold one item for each row."""
        aligned = [name for name in args if name in ROW_ALIGNED]
        return aligned or [name for name in args if name == "labels"]

    def answer(self, args: Args) -> Any:
        """The reference's result as JSON data, under whichever deviations are applied."""
        with np.errstate(all="ignore"):
            result = getattr(reference, self.name)(**args)
            if isinstance(result, Lazy) and len(result) * sum(map(len, result[0].values())) > MOST_ROW_NUMBERS:
                raise InvalidInput(f"the splits would list more than {MOST_ROW_NUMBERS:,} row numbers")
            return to_wire(result)

    def checked_answer(self, args: Args) -> Any:
        """`answer` for arguments that come from outside."""
        try:
            checked = msgspec.convert(args, self.schema)
        except msgspec.ValidationError as error:
            raise InvalidInput(str(error)) from error
        return self.answer(msgspec.structs.asdict(checked))

    def native(self, args: Args) -> Args:
        """Arguments as Python code expects them: the seed an integer, and "NaN" among numbers a float."""
        numeric = {name for name, kind in self.parameters.items() if "NaN" in str(kind)}
        numeric |= {"y"} if args.get("model") == "linear" else set()
        decoded = {name: _with_floats(value) if name in numeric else value for name, value in args.items()}
        return decoded | ({"seed": int(args["seed"])} if "seed" in args else {})

    def can_test(self, args: Args) -> bool:
        """Whether the input is valid and fair."""
        try:
            self.answer(args)
        except InvalidInput:
            return False
        return self.is_fair(args)

    def draw(self, source: Draw) -> Args:
        """A valid and fair input, its arguments in signature order."""
        while True:
            args = self.strategy(source)
            if self.can_test(args):
                return {name: args[name] for name in self.parameters}


def _with_floats(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_floats(item) for item in value]
    return float(value) if isinstance(value, str) else value


def power_of_ten(bound: float) -> float:
    """`bound` rounded up, so that a tolerance does not depend on the last bits of an estimate."""
    return float(f"1e{math.ceil(math.log10(bound) - 1e-6)}") if bound else 0


def summed(args: Args) -> Tolerance:
    """For a sum of terms of one sign, in any order."""
    rows = max((len(value) for value in args.values() if isinstance(value, list)), default=0)
    return Tolerance(relative=max(1e-12, power_of_ten(4 * EPSILON * rows)))


def near_unit(_: Args) -> Tolerance:
    """For a value of order 1 that comes from a subtraction."""
    return Tolerance(relative=1e-12, absolute=1e-13)
