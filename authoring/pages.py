"""The reference pages in docs/, from the declarations."""

import inspect
import types
import typing

from harness.chapter.probe_tables import CATALOGUE
from harness.conformance.observed import UNREJECTED
from harness.operations import DEVIATIONS, OPERATIONS
from harness.report.markdown import table

_GENERATED = "This page is generated from the declarations in `harness/operations` by `tox -e golden -- --write`."


def _type(kind):
    """As it is in JSON; a number may be spelled as a non-finite string."""
    members = typing.get_args(kind)
    if typing.get_origin(kind) is list:
        return f"[{_type(members[0])}]"
    if typing.get_origin(kind) in (typing.Union, types.UnionType):
        return " or ".join(_type(member) for member in members if typing.get_origin(member) is not typing.Literal)
    return {int: "integer", float: "number", str: "string", type(None): "null"}[kind]


def _example(cases):
    """The smallest random case whose answer is more than a trifle."""
    drawn = [case for case in cases if "random" in case.tags and case.generator in (None, "java")]
    return min(
        drawn, key=lambda case: (len(case.args) < 70 or len(case.expected) < 3, len(case.args) + len(case.expected))
    )


def _section(operation, cases):
    example = _example(cases)
    facts = [
        ("Arguments", ", ".join(f"`{name}` {_type(kind)}" for name, kind in operation.parameters.items())),
        ("Builds on", ", ".join(f"[{name}](#{name})" for name in operation.builds_on)),
        ("Laws", " ".join(law.statement for law in operation.laws)),
    ]
    return [
        f"### {operation.name}",
        inspect.getdoc(operation.function),
        "\n".join(f"- **{name}:** {text}" for name, text in facts if text),
        f"```\nargs    {bytes(example.args).decode()}\nresult  {bytes(example.expected).decode()}\n```",
    ]


def operations_page(cases):
    blocks = [
        "# Operations",
        "Each operation is a request of the [protocol](protocol.md), and a function of the same name and argument\n"
        "order in the [library](library.md). Besides what its text names, each rejects unequal lengths, empty input\n"
        "and non-finite numbers. `[string]` is a list of strings.",
        _GENERATED,
    ]
    for level in ("core", "extended"):
        operations = [operation for operation in OPERATIONS.values() if operation.level == level]
        blocks += [f"## {level.title()} level", ", ".join(f"[{o.name}](#{o.name})" for o in operations)]
        for operation in operations:
            blocks += _section(operation, [case for case in cases if case.operation == operation.name])
    return "\n\n".join(blocks) + "\n"


def _rows(entries):
    return "\n".join(table(["name", "what it does", "fix"], ([f"`{name}`", *texts] for name, *texts in entries)))


def deviations_page():
    groups = {}
    for deviation in CATALOGUE.values():
        home = next((name for name, operation in OPERATIONS.items() if deviation in operation.deviations), None)
        title = home or ("Any operation" if deviation.name in DEVIATIONS else "The chapter's tables")
        groups.setdefault(title, []).append((deviation.name, deviation.summary, deviation.fix))
    blocks = [
        "# Deviations",
        f"A deviation is a named bug or convention: a small change to the reference. These {len(CATALOGUE)} are\n"
        "listed under the first operation that shows them. [Diagnosis](diagnosis.md) says when one is named.",
        _GENERATED,
        *(block for title, entries in groups.items() for block in (f"## {title}", _rows(entries))),
        "## Invalid input that is not rejected",
        "These are seen directly, not reproduced, so a known failure lists their cases and not their name.",
        _rows(UNREJECTED.values()),
    ]
    return "\n\n".join(blocks) + "\n"
