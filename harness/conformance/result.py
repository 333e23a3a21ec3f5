"""What a run found. Every report is a function of these values."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from harness.compare import Difference
from harness.protocol.messages import Reply
from harness.suite.format import Case

Status = Literal["passed", "failed", "known", "unexpected_pass", "unsupported", "not_run"]
STATUSES: tuple[Status, ...] = ("passed", "failed", "known", "unexpected_pass", "unsupported", "not_run")


class Outcome(Struct):
    case: Case
    status: Status
    reply: Reply | None = None
    difference: Difference | None = None  # set if the answer is wrong, known or not
    reason: str = ""  # of the known failure that covers it


class Cause(Struct, kw_only=True):
    """Why some cases fail. `followers` fail in later operations as a result."""

    operation: str
    deviation: str | None = None
    alternatives: list[str] = []  # other deviations that reproduce the same answers
    fault: str | None = None  # set if the process misbehaved
    summary: str
    fix: str = ""
    failures: list[Outcome]
    followers: list[Outcome] = []

    @property
    def known(self) -> bool:
        return all(outcome.status == "known" for outcome in self.failures + self.followers)

    def smallest_first(self) -> list[Outcome]:
        """The failures by the size of their input, new ones before known ones."""
        return sorted(self.failures, key=lambda outcome: (outcome.status == "known", len(outcome.case.args)))

    @property
    def example(self) -> Outcome:
        return self.smallest_first()[0]

    @property
    def title(self) -> str:
        return " or ".join([self.deviation, *self.alternatives]) if self.deviation else self.fault or "unexplained"


class PortResult(Struct, kw_only=True):
    name: str
    suite_version: str = ""
    suite_digest: str = ""
    outcomes: list[Outcome] = []
    causes: list[Cause] = []
    shortfalls: list[str] = []  # reasons for red besides the cases
    stale: list[str] = []  # complaints about known failures
    notes: list[str] = []
    error: str = ""  # why it could not run
    log: str = ""
    seconds: float = 0
    replay: tuple[list[str], list[str]] = ([], [])  # the words before and after `--id ID`

    @property
    def problems(self) -> list[str]:
        return self.shortfalls + self.stale

    def counts(self) -> dict[Status, int]:
        return count_statuses(self.outcomes)

    def by_operation(self) -> dict[str, list[Outcome]]:
        grouped: dict[str, list[Outcome]] = {}
        for outcome in self.outcomes:
            grouped.setdefault(outcome.case.operation, []).append(outcome)
        return grouped

    @property
    def exit_status(self) -> int:
        if self.error:
            return 2
        return int(
            bool(self.problems) or any(o.status in ("failed", "unexpected_pass", "not_run") for o in self.outcomes)
        )

    @property
    def verdict(self) -> str:
        return ("conforms", "does not conform", "could not run")[self.exit_status]


def count_statuses(outcomes: list[Outcome]) -> dict[Status, int]:
    found = Counter(outcome.status for outcome in outcomes)
    return {status: found[status] for status in STATUSES}
