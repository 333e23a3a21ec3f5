"""Properties that hold for every input of an operation. The tests run each one that an operation declares."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from harness.compare import Tolerance, first_difference
from harness.operations.draw import Args, Draw

if TYPE_CHECKING:
    from harness.operations.declaration import Operation

_LABEL_ARGUMENTS = ("actual", "predicted", "predicted_a", "predicted_b", "labels", "positive")


@dataclass(frozen=True)
class Law:
    statement: str
    holds: Callable[["Operation", Args, Draw], bool]


def unchanged_by(statement: str, change: Callable[["Operation", Args, Draw], Args]) -> Law:
    def holds(operation: "Operation", args: Args, draw: Draw) -> bool:
        changed = operation.answer(args | change(operation, args, draw))
        return first_difference(operation.answer(args), changed, operation.tolerance(args)) is None

    return Law(statement, holds)


def of_result(statement: str, check: Callable[[Any, Args], bool]) -> Law:
    return Law(statement, lambda operation, args, _: check(operation.answer(args), args))


def _reordered(operation: "Operation", args: Args, draw: Draw) -> Args:
    columns = operation.columns(args)
    order = draw.sample(range(len(args[columns[0]])), len(args[columns[0]]))
    return {name: [args[name][row] for row in order] for name in columns}


def _renamed(_: "Operation", args: Args, draw: Draw) -> Args:
    def rename(value: Any) -> Any:
        return [rename(label) for label in value] if isinstance(value, list) else names.setdefault(value, fresh())

    def fresh() -> str:
        return str(draw.getrandbits(64))

    names: dict[str, str] = {}
    return {name: rename(args[name]) for name in _LABEL_ARGUMENTS if name in args}


ROW_ORDER = unchanged_by("The order of the rows does not matter.", _reordered)
RELABELLING = unchanged_by("Renaming the labels changes nothing.", _renamed)
SYMMETRY = unchanged_by(
    "Actual and predicted can change places.",
    lambda _, args, __: {"actual": args["predicted"], "predicted": args["actual"]},
)
REPETITION = unchanged_by(
    "Listing every row twice changes nothing.",
    lambda operation, args, _: {name: args[name] * 2 for name in operation.columns(args)},
)
SCORE_SCALE = unchanged_by(
    "Scaling the scores changes nothing.", lambda _, args, __: {"scores": [s * 2.0**-70 for s in args["scores"]]}
)
PARTITION = of_result(
    "A split's training and test rows together are every row once.",
    lambda result, args: all(
        sorted(split["train"] + split["test"]) == list(range(args.get("n") or len(args["labels"])))
        for split in (result if isinstance(result, list) else [result])
    ),
)
EVEN_FOLDS = of_result(
    "Every row is tested equally often, in folds that differ in size by one at most.",
    lambda splits, args: (
        sorted(row for split in splits for row in split["test"])
        == sorted((splits[0]["train"] + splits[0]["test"]) * args.get("repeats", 1))
        and max(sizes := [len(split["test"]) for split in splits]) - min(sizes) <= 1
    ),
)
PROBABILITY = of_result("p is between 0 and 1.", lambda result, _: 0 <= result["p_value"] <= 1)


def within(low: float, high: float = math.inf) -> Law:
    rounding = Tolerance(absolute=1e-12)
    return of_result(
        f"The result is in [{low}, {high}].", lambda result, _: rounding(min(max(result, low), high), result)
    )


def indifferent_between(first: str, second: str) -> Law:
    return Law(
        "A model against itself gives p = 1.",
        lambda operation, args, _: operation.answer(args | {second: args[first]})["p_value"] == 1,
    )
