"""Ports against operations, for a README or a CI job summary."""

import re
from collections.abc import Iterable, Sequence

from harness.conformance.result import PortResult
from harness.report.text import extent, matrix, printable, suite_name, tally

_MARKS = {"passed": "✅ ", "known": "⚠️ ", "failed": "❌ ", "absent": ""}


def escaped(text: str) -> str:
    """Text that no renderer reads as markup, a link or a mention."""
    marked = re.sub(r"[\\`*\[\]|~#!$]|(?<!\w)_|_(?!\w)|(?<=www)\.|:(?=\S)", r"\\\g<0>", printable(text))
    return marked.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("@", "@&#8203;")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]


def markdown_report(results: Sequence[PortResult]) -> str:
    rows = [
        [escaped(name), *(_MARKS[state] + text for state, text in cells)] for name, cells in matrix(results).items()
    ]
    rows.append(["**verdict**", *(f"**{result.verdict}**" for result in results)])
    lines = table(["operation", *(escaped(result.name) for result in results)], rows)
    for result in results:
        name, suite = escaped(result.name.strip()), escaped(suite_name(result))
        lines += ["", f"Port **{name}**, against {suite}: {tally(result.counts())}."]
        items = [
            f"{cause.operation}, {cause.title}{', known' if cause.known else ''} ({extent(cause)}). {cause.summary}"
            for cause in result.causes
        ]
        if items := [*items, *result.problems, *filter(None, [result.error]), *result.notes]:
            lines += ["", *(f"- {escaped(item)}" for item in items)]
    return "\n".join(lines) + "\n"
