"""`harness explain`."""

import sys
from pathlib import Path

import click

from harness.cli import options
from harness.cli.output import say
from harness.errors import CannotRun

_LARGEST_OUTPUT = 16 * 2**20


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option(
    "--figure",
    "given",
    multiple=True,
    type=options.text,
    metavar="NAME=VALUE",
    help="A figure as printed (repeatable).",
)
@options.data
def explain(file: Path | None, given: tuple[str, ...], data: Path | None) -> int:
    """Find the conventions that produce a chapter program's printed figures.

    The program's output comes from FILE or stdin.
    """
    from harness.chapter import explain as explaining
    from harness.chapter.data import book_data
    from harness.chapter.figures import given_figure, printed_figures
    from harness.report.explain import explain_report

    figures = (printed_figures(_output(file)) if file or not given else {}) | dict(map(given_figure, given))
    if not figures:
        raise CannotRun(
            "Found no figure such as `accuracy: 0.7811` or `正解率: 0.7811`. Name them with --figure NAME=VALUE."
        )
    explanation = explaining.explain(figures, book_data(data))
    say(explain_report(explanation))
    return int(explanation.finding.verdict != "agrees")


def _output(file: Path | None) -> str:
    from harness.files import read_limited
    from harness.tables.read import as_string

    if file and str(file) != "-":
        return as_string(read_limited(file, _LARGEST_OUTPUT), str(file))
    if sys.stdin.isatty() and not file:
        raise CannotRun("Give a file with the program's output, pipe the output in, or use --figure NAME=VALUE.")
    if len(content := sys.stdin.buffer.read(_LARGEST_OUTPUT + 1)) > _LARGEST_OUTPUT:
        raise CannotRun(f"The input is larger than the limit of {_LARGEST_OUTPUT // 2**20} MiB.")
    return as_string(content, "The input")
