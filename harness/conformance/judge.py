"""Sending cases to a port, and judging each reply."""

from collections.abc import Callable, Sequence

import msgspec

from harness.compare import Difference, excerpt, first_difference
from harness.conformance.result import Outcome
from harness.protocol.messages import LARGEST_REPLY, Port, Reply, Request
from harness.suite.format import Case

Progress = Callable[[int, int], None]

_MOST_SURPLUS = 4 * LARGEST_REPLY  # bytes of replies beyond what is expected, before a run is cut short


def run_cases(port: Port, cases: Sequence[Case], progress: Progress | None = None) -> list[Outcome]:
    """An outcome for every case. Those that the port never reached stay `not_run`."""
    hello = port.hello()
    operations, generators = set(hello.operations), {None, *hello.generators}
    outcomes = [
        Outcome(case, "not_run" if case.operation in operations and case.generator in generators else "unsupported")
        for case in cases
    ]
    due = [outcome for outcome in outcomes if outcome.status == "not_run"]
    requests = [Request(o.case.operation, o.case.args, LARGEST_REPLY + 4 * len(o.case.expected)) for o in due]
    surplus = 0
    for done, (reply, outcome) in enumerate(zip(port.replies(requests), due, strict=False), 1):
        outcome.reply, outcome.difference = reply, difference(outcome.case, reply)
        outcome.status = "failed" if outcome.difference else "passed"
        if progress:
            progress(done, len(due))
        surplus += max(len(reply.result) - 4 * len(outcome.case.expected), 0)
        if surplus > _MOST_SURPLUS:
            break
    return outcomes


def difference(case: Case, reply: Reply) -> Difference | None:
    """How a reply departs from its case, if it does."""
    if case.rejected:
        return None if reply.kind == "rejected" else Difference("reply", "a rejection", describe(reply))
    if reply.kind != "result":
        return Difference("reply", excerpt(case.expectation()), describe(reply))
    if reply.result == case.expected:
        return None
    try:
        return first_difference(case.expectation(), msgspec.json.decode(reply.result), case.tolerance)
    except (ValueError, RecursionError) as error:
        return Difference("result", "a value that can be compared", "none", str(error))


def describe(reply: Reply) -> str:
    if reply.kind == "result":
        return excerpt(reply.value())
    if reply.is_fault:
        return f"no reply: the port {reply.text}"
    return f"{'a rejection' if reply.kind == 'rejected' else 'an error'}: {reply.text}"
