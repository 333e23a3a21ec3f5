"""Causes that are seen directly: faults of the process, and invalid input that is not rejected."""

from collections.abc import Sequence

from harness.conformance.reproduce import reproduces_all
from harness.conformance.result import Cause, Outcome
from harness.operations.deviation import Deviation
from harness.operations.deviations.metrics import TRUNCATED

# What was seen, and the fix.
FAULTS = {
    "crash": ("The port crashed.", 'Catch what a request throws, and reply with "rejected" or "error".'),
    "hang": ("The port hung.", "Look for an endless loop or a missing flush; if it is only slow, raise reply_timeout."),
    "no-flush": ("The port does not flush its replies.", "Flush stdout after every reply."),
    "garbage": ("The port wrote garbage on stdout.", "Write only replies there, one to a line, and log to stderr."),
    "wrong-id": ("The port replied with the wrong id.", "Reply to each request once, in order, with its id."),
    "oversized": ("The port's reply is past the size limit.", "End each reply with a newline, and log to stderr."),
}
# By the rule that the input breaks: a name, what was seen, and the fix.
UNREJECTED = {
    "lengths": (
        "unequal-lengths-accepted",
        "Answers although the lengths differ.",
        "Reject lists of different lengths.",
    ),
    "empty": ("empty-input-accepted", "Answers although there is nothing to work on.", "Reject empty input."),
    "non-finite": (
        "non-finite-accepted",
        "Answers although a value is not finite.",
        'Reject "NaN", "Infinity" and "-Infinity" where a number is due.',
    ),
    "range": ("out-of-range-accepted", "Answers although an argument is out of range.", "Reject it."),
    "undefined": ("undefined-result-answered", "Answers where the result is undefined.", "Reject such input."),
    "error": (
        "error-instead-of-rejection",
        "Fails on invalid input instead of rejecting it.",
        'Check the input first, and reply with "rejected".',
    ),
}


def fault_causes(outcomes: list[Outcome]) -> list[Cause]:
    causes = []
    for kind, (summary, fix) in FAULTS.items():
        if failures := [outcome for outcome in outcomes if outcome.reply and outcome.reply.kind == kind]:
            causes.append(
                Cause(operation=failures[0].case.operation, fault=kind, summary=summary, fix=fix, failures=failures)
            )
    return causes


def rejection_causes(operation: str, invalid: list[Outcome], deviations: Sequence[Deviation]) -> list[Cause]:
    """`deviations` are those that the port shows on this operation's valid input."""
    groups: dict[str, list[Outcome]] = {}
    for outcome in invalid:
        if outcome.difference and outcome.reply and outcome.case.rejected:
            groups.setdefault("error" if outcome.reply.kind == "error" else outcome.case.rejected, []).append(outcome)
    causes = []
    for kind, failures in groups.items():
        name, summary, fix = UNREJECTED[kind]
        # A single answer can equal the truncated one by chance.
        if kind == "lengths" and len(failures) > 1 and reproduces_all([TRUNCATED, *deviations], failures):
            name, summary, fix = TRUNCATED.name, TRUNCATED.summary, TRUNCATED.fix
        causes.append(Cause(operation=operation, deviation=name, summary=summary, fix=fix, failures=failures))
    return causes
