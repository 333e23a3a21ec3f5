"""Whether the reference, changed by some deviations, gives a port's very answers."""

from collections.abc import Iterable, Sequence
from typing import Any

from harness.compare import NON_FINITE, Closeness, first_difference
from harness.conformance.result import Outcome
from harness.operations import OPERATIONS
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


def _fits(deviations: Sequence[Deviation], outcome: Outcome) -> bool | None:
    case, reply = outcome.case, outcome.reply
    if reply is None or reply.is_fault or case.operation not in OPERATIONS:
        return False
    try:
        answer = OPERATIONS[case.operation].answer(case.arguments())
    except Unspecified:
        return None
    except Exception:  # a deviation may fail on valid input in any way, as the ports that have it do
        return reply.kind == "rejected" or (reply.kind == "error" and not case.rejected)
    if reply.kind != "result":
        return False
    given = reply.value()
    close: Closeness = next((d.close for d in deviations if d.close), case.tolerance)
    try:
        return not (
            first_difference(answer, given, close) and first_difference(_nulled(answer), given, close)
        )
    except OverflowError:
        return False


def _nulled(value: Any) -> Any:
    """As JSON writers that know no NaN would send it."""
    if isinstance(value, list):
        return [_nulled(item) for item in value]
    if isinstance(value, dict):
        return {key: _nulled(item) for key, item in value.items()}
    return None if value in NON_FINITE else value
