"""Whether the reference, changed by some deviations, gives a port's very answers."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from harness.compare import NON_FINITE, Closeness, first_difference
from harness.conformance.result import Outcome
from harness.operations import OPERATIONS
from harness.operations.choice import ways
from harness.operations.deviation import Deviation, Unspecified, applied


def reproduces_all(deviations: Sequence[Deviation], outcomes: Iterable[Outcome]) -> bool:
    """Also demands evidence: at least one wrong answer on which the deviations have something to say."""
    evidence = False
    with applied(deviations):
        for outcome in outcomes:
            fits = _fits(deviations, outcome)
            if fits is False:
                return False
            evidence |= bool(fits and outcome.difference)
    return evidence


def reproduced(deviations: Sequence[Deviation], outcomes: Iterable[Outcome]) -> list[bool]:
    """For each outcome, whether its answer is consistent with the deviations."""
    with applied(deviations):
        return [_fits(deviations, outcome) is not False for outcome in outcomes]


def misfits(deviations: Sequence[Deviation], outcomes: Iterable[Outcome], most: int) -> list[int]:
    """The positions of the first outcomes that contradict the deviations."""
    with applied(deviations):
        return list(islice((i for i, o in enumerate(outcomes) if _fits(deviations, o) is False), most))


def _fits(deviations: Sequence[Deviation], outcome: Outcome) -> bool | None:
    case, reply = outcome.case, outcome.reply
    if reply is None or reply.is_fault or case.operation not in OPERATIONS:
        return False
    compute, given = partial(OPERATIONS[case.operation].answer, case.arguments()), reply.value()
    close: Closeness = next((d.close for d in deviations if d.close), case.tolerance)
    try:
        if reply.kind == "result":
            return any(_same(answer, given, close) for answer in ways(compute, given))
        compute()
    except Unspecified:
        return None
    except Exception:  # a deviation may fail on valid input in any way, as the ports that have it do
        return reply.kind == "rejected" or (reply.kind == "error" and not case.rejected)
    return False


def _same(answer: Any, given: Any, close: Closeness) -> bool:
    return not (first_difference(answer, given, close) and first_difference(_nulled(answer), given, close))


def _nulled(value: Any) -> Any:
    """As JSON writers that know no NaN would send it."""
    if isinstance(value, list):
        return [_nulled(item) for item in value]
    if isinstance(value, dict):
        return {key: _nulled(item) for key, item in value.items()}
    return None if value in NON_FINITE else value
