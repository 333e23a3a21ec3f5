"""A port's result for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterator

import click

from harness.conformance.result import Cause, PortResult, count_statuses
from harness.report.text import (
    aligned,
    extent,
    input_of,
    plural,
    printable,
    replay,
    suite_name,
    tally,
    unexpected_passes,
)

_MOST_LISTED = 5


def styled(text: str, good: bool) -> str:
    return click.style(printable(text), fg="green" if good else "red", bold=True)


def port_report(result: PortResult) -> str:
    heading = click.style(printable(f"{result.name}, against {suite_name(result)}"), bold=True)
    lines = [*operation_table(result), *details(result)]
    verdict = f"{result.name} {result.verdict}" + ("." if result.error else f": {tally(result.counts())}.")
    return "\n".join([heading, *lines, "", styled(verdict, not result.exit_status)])


def operation_table(result: PortResult) -> list[str]:
    counts = {name: count_statuses(outcomes) for name, outcomes in result.by_operation().items()}
    absent = [name for name, found in counts.items() if found["unsupported"] == sum(found.values())]
    columns = [
        s for s in result.counts() if s in ("passed", "failed") or any(counts[n][s] for n in counts if n not in absent)
    ]
    rows = [[name, *(str(found[s] or "-") for s in columns)] for name, found in counts.items() if name not in absent]
    header = ["operation", *(status.replace("_", " ") for status in columns)]
    lines = ["", *aligned([header, *rows], right=range(1, 7))] if rows else []
    if absent:
        listed = ", ".join(absent[:_MOST_LISTED]) + (
            f" and {len(absent) - _MOST_LISTED} more" if absent[_MOST_LISTED:] else ""
        )
        lines.append(printable(f"Unsupported operations: {listed}."))
    lacking = {
        o.case.generator for o in result.outcomes if o.status == "unsupported" and o.case.operation not in absent
    }
    if generators := sorted(filter(None, lacking)):
        lines.append(printable(f"Unsupported generators: {', '.join(generators)}."))
    return lines


def details(result: PortResult) -> list[str]:
    """Everything but the counts: causes, known failures, problems and notes."""
    blocks = [
        *_causes(result),
        list(_unexpected(result)),
        list(_known(result)),
        [*result.problems, *result.error.splitlines()],
        [f"Note: {note}" for note in result.notes],
    ]
    return [printable(line, keep="\t") for block in blocks if block for line in ("", *block)]


def _causes(result: PortResult) -> Iterator[list[str]]:
    """A deviation that shows in several operations is told once."""
    grouped: dict[object, list[Cause]] = {}
    for number, cause in enumerate(result.causes):
        if not cause.known:
            grouped.setdefault(cause.deviation or number, []).append(cause)
    for number, (cause, *others) in enumerate(grouped.values(), 1):
        example = cause.example
        lines = [cause.summary, *([f"Fix: {cause.fix}"] if cause.fix else [])]
        if others:
            lines.append("Also in " + ", ".join(f"{other.operation} ({extent(other)})" for other in others) + ".")
        lines += [f"Case:   {example.case.id}", f"Input:  {input_of(example, 400)}", f"Output: {example.difference}"]
        if command := replay(result, example):
            lines.append(f"Replay: {command}")
        refused = example.reply and example.reply.kind == "error"
        if log := (example.reply and example.reply.log) or (result.log if refused or not cause.deviation else ""):
            lines += ["The port's stderr ends:", *(f"  | {line[:300]}" for line in log.splitlines()[-12:])]
        yield [f"{number}. {cause.operation}: {cause.title} ({extent(cause)})", *(f"   {line}" for line in lines)]


def _unexpected(result: PortResult) -> Iterator[str]:
    if passes := unexpected_passes(result):
        yield f"Unexpected pass: {plural(len(passes), 'known failure')} no longer failing, such as:"
        yield from (f"   {outcome.case.id}" for outcome in passes[:_MOST_LISTED])
        yield "Update harness.toml, or run with --record-baseline."


def _known(result: PortResult) -> Iterator[str]:
    if reasons := Counter(outcome.reason for outcome in result.outcomes if outcome.status == "known"):
        yield "Known failures:"
        for reason, count in reasons.items():
            yield from textwrap.wrap(reason, 110, initial_indent=f"{count:>6}  ", subsequent_indent=" " * 8)
