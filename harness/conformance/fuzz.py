"""Differential testing of a live port against the reference, on fair random inputs."""

import time
from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from harness.conformance.judge import Progress, run_cases
from harness.conformance.result import Outcome
from harness.conformance.shrink import shrink
from harness.errors import CannotRun
from harness.operations import OPERATIONS
from harness.operations.declaration import Operation
from harness.operations.draw import Args, Draw
from harness.protocol.messages import Port
from harness.reference import GENERATORS
from harness.suite.format import Case
from harness.suite.make import fingerprint, make_case

SHRINK_SECONDS = 20
_BATCH = 10
_REMEMBERED = 200  # answers of each operation, as evidence for a diagnosis


class Fuzzed(NamedTuple):
    agreed: int
    operations: list[str]
    smallest: Outcome | None = None
    evidence: Sequence[Outcome] = ()  # the port's other answers for that operation


class _Stretched(Draw):
    """Now and then, inputs several times as large as the suite's random ones."""

    def size(self, least: int, most: int) -> int:
        return super().size(least, most * (4 if self.random() < 0.1 else 1))


def fuzz(port: Port, seed: int, seconds: float, only: Sequence[str] = (), progress: Progress | None = None) -> Fuzzed:
    """Stops at the first disagreement. One seed always sends the same inputs in the same order."""
    hello = port.hello()
    generators = [name for name in GENERATORS if name in hello.generators]
    operations = [
        operation
        for name, operation in OPERATIONS.items()
        if name in hello.operations
        and name in (only or OPERATIONS)
        and (generators or "generator" not in operation.parameters)
    ]
    names = [operation.name for operation in operations]
    if not names or set(only) - set(names):
        raise CannotRun(f"The port does not support {', '.join(sorted(set(only) - set(names))) or 'any operation'}.")
    draw, deadline = _Stretched(f"fuzz {seed}"), time.monotonic() + seconds
    answers = {name: deque[Outcome](maxlen=_REMEMBERED) for name in names}
    for turn in count():
        if turn >= len(operations) and time.monotonic() > deadline:
            break
        operation = operations[turn % len(operations)]
        draw.generator = draw.choice(generators or ["java"])
        outcomes = run_cases(port, [_case(operation, operation.draw(draw)) for _ in range(_BATCH)])
        answers[operation.name] += outcomes
        if failures := [outcome for outcome in outcomes if outcome.difference]:
            evidence = list(answers[operation.name])
            smallest = _shrunk(port, operation, min(failures, key=lambda outcome: len(outcome.case.args)), evidence)
            return Fuzzed(turn * _BATCH + outcomes.index(failures[0]), names, smallest, evidence)
        if progress:
            progress((turn + 1) * _BATCH, 0)
    return Fuzzed(turn * _BATCH, names)


def _case(operation: Operation, args: Args) -> Case:
    case = make_case(f"{operation.name}/fuzz/{fingerprint(args)}", args, ["fuzz"])
    return replace(case, witnesses=("reference",))


def _shrunk(port: Port, operation: Operation, failure: Outcome, evidence: list[Outcome]) -> Outcome:
    deadline, failures = time.monotonic() + SHRINK_SECONDS, [failure]

    def fails_alike(args: Args) -> bool:
        (outcome,) = run_cases(port, [_case(operation, args)])
        evidence.append(outcome)
        if outcome.difference and outcome.reply and failure.reply and outcome.reply.kind == failure.reply.kind:
            failures.append(outcome)
        return failures[-1] is outcome

    shrink(operation, failure.case.arguments(), fails_alike, lambda: time.monotonic() < deadline)
    return failures[-1]
