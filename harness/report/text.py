"""Wording that the reports share."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from harness.conformance.result import Cause, Outcome, PortResult, Status, count_statuses
from harness.protocol.process import shell_line


def printable(text: str, *, keep: str = "") -> str:
    """`text` with control and invisible characters escaped, so that it cannot move a cursor or break XML."""
    if text.isprintable():
        return text
    return "".join(c if c in keep or c.isprintable() or c == "\N{IDEOGRAPHIC SPACE}" else ascii(c)[1:-1] for c in text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def tally(counts: Mapping[Status, int]) -> str:
    """Passed and failed, and whichever other counts are not 0."""
    shown = (status for status, count in counts.items() if count or status in ("passed", "failed"))
    return ", ".join(f"{counts[status]:,} {status.replace('_', ' ')}" for status in shown)


def extent(cause: Cause) -> str:
    following = Counter(outcome.case.operation for outcome in cause.followers)
    followers = f"; {len(cause.followers):,} more follow in {', '.join(following)}" if following else ""
    return plural(len(cause.failures), "case") + followers


def input_of(outcome: Outcome, width: int) -> str:
    text = bytes(outcome.case.args)[: 4 * width].decode(errors="ignore")
    return text if len(text) <= width else text[: width - 3] + "..."


def replay(result: PortResult, outcome: Outcome) -> str:
    before, after = result.replay
    return shell_line([*before, "--id", outcome.case.id, *after]) if before else ""


def suite_name(result: PortResult) -> str:
    return f"suite {result.suite_version} ({result.suite_digest})" if result.suite_digest else "no suite"


def unexpected_passes(result: PortResult) -> list[Outcome]:
    return [outcome for outcome in result.outcomes if outcome.status == "unexpected_pass"]


def matrix(results: Sequence[PortResult]) -> dict[str, list[tuple[str, str]]]:
    """For each operation that some port ran, a cell for each port: its state and its text."""
    ports = [result.by_operation() for result in results]
    ran = (name for port in ports for name, found in port.items() if any(o.status != "unsupported" for o in found))
    listed = set(ran)
    names = dict.fromkeys(name for port in ports for name in port if name in listed)
    return {name: [_cell(port.get(name, [])) for port in ports] for name in names}


def _cell(outcomes: list[Outcome]) -> tuple[str, str]:
    counts = count_statuses(outcomes)
    due = len(outcomes) - counts["unsupported"]
    if not due:
        return "absent", "unsupported" if outcomes else "not run"
    trouble = [
        f"{n} {status.replace('_', ' ')}"
        for status, n in counts.items()
        if n and status not in ("passed", "unsupported")
    ]
    state = "failed" if counts["passed"] + counts["known"] < due else "known" if counts["known"] else "passed"
    return state, ", ".join([f"{counts['passed']}/{due} passed", *trouble])


def first_cause(result: PortResult, operation: str) -> int | None:
    """The position of the first cause with a failure in this operation, a new cause before a known one."""
    found = [
        (cause.known, position)
        for position, cause in enumerate(result.causes)
        if any(outcome.case.operation == operation for outcome in cause.failures + cause.followers)
    ]
    return min(found)[1] if found else None


def aligned(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Rows as lines with their columns lined up; those numbered in `right` flush right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            (" " * (width - _width(cell)) + cell) if column in right else (cell + " " * (width - _width(cell)))
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def failure_text(result: PortResult) -> dict[str, str]:
    """For each case that is wrong or unexpectedly right, a few lines that stand alone."""
    texts = {o.case.id: printable(f"Unexpected pass of a known failure: {o.reason}") for o in unexpected_passes(result)}
    for cause in result.causes:
        for outcome in cause.failures + cause.followers:
            lines = [
                str(outcome.difference),
                f"Cause, in {cause.operation}: {cause.title}. {cause.summary} {cause.fix}".strip(),
            ]
            lines += [f"Input: {input_of(outcome, 400)}", f"Replay: {replay(result, outcome)}"]
            texts.setdefault(outcome.case.id, "\n".join(map(printable, lines if result.replay[0] else lines[:-1])))
    return texts
