"""Known failures: which failures they excuse, and when they have gone stale."""

from collections.abc import Sequence

from harness.conformance.config import KnownFailure
from harness.conformance.result import Outcome
from harness.errors import CannotRun
from harness.suite.load import matcher


def apply_known(entries: Sequence[KnownFailure], outcomes: list[Outcome]) -> list[list[Outcome]]:
    """Turn statuses into `known` and `unexpected_pass`. Returns, for each entry, the outcomes that it covers."""
    ran = [outcome for outcome in outcomes if outcome.reply]
    for outcome in ran:
        outcome.status, outcome.reason = "failed" if outcome.difference else "passed", ""
    covered = [covered_by(entry, ran) for entry in entries]
    deviating = [(entry, scope) for entry, scope in zip(entries, covered, strict=True) if entry.deviation]
    if deviating:
        _apply_deviations(deviating)
    for entry, scope in zip(entries, covered, strict=True):
        for outcome in () if entry.deviation else scope:
            _expect_failure(outcome, entry.reason)
    return covered


def covered_by(entry: KnownFailure, outcomes: list[Outcome]) -> list[Outcome]:
    included, excluded = matcher(entry.cases), matcher(entry.excluding)
    return [outcome for outcome in outcomes if included(outcome.case.id) and not excluded(outcome.case.id)]


def _expect_failure(outcome: Outcome, reason: str) -> None:
    outcome.status, outcome.reason = "known" if outcome.difference else "unexpected_pass", reason


def _apply_deviations(entries: list[tuple[KnownFailure, list[Outcome]]]) -> None:
    """A case is judged against the reference as changed by all the deviations that cover it."""
    from harness.conformance.reproduce import reproduced
    from harness.operations import DEVIATIONS, TRUNCATED

    covering: dict[str, tuple[Outcome, dict[str, str]]] = {}
    for entry, scope in entries:
        if entry.deviation not in DEVIATIONS:
            raise CannotRun(
                f"A known failure names the deviation {entry.deviation!r}, which the reference cannot reproduce. "
                "Correct the name, or leave it out and list the failing cases."
            )
        for outcome in scope:
            covering.setdefault(outcome.case.id, (outcome, {}))[1][entry.deviation] = entry.reason
    groups: dict[tuple[str, ...], list[Outcome]] = {}
    for outcome, reasons in covering.values():
        if not outcome.case.rejected or TRUNCATED.name in reasons:  # the others say nothing of invalid input
            groups.setdefault(tuple(reasons), []).append(outcome)
    for names, group in groups.items():
        for outcome, fits in zip(group, reproduced([DEVIATIONS[name] for name in names], group), strict=True):
            if fits == bool(outcome.difference):  # wrong as foretold, or right against the forecast
                _expect_failure(outcome, " ".join(dict.fromkeys(covering[outcome.case.id][1].values())))


def stale(entries: Sequence[KnownFailure], covered: list[list[Outcome]]) -> list[str]:
    """Complaints about patterns that excuse nothing. They are only meaningful after a whole run."""
    complaints = []
    for entry, scope in zip(entries, covered, strict=True):
        for pattern in entry.cases:
            matched = matching(pattern, scope)
            if not any(outcome.status in ("known", "unexpected_pass") for outcome in matched):
                why = f"no case there fails as {entry.deviation}" if matched else "it matches no case that ran"
                complaints.append(f"The known failure {pattern!r} is stale: {why}. Remove it.")
    return complaints


def matching(pattern: str, outcomes: list[Outcome]) -> list[Outcome]:
    matches = matcher([pattern])
    return [outcome for outcome in outcomes if matches(outcome.case.id)]
