"""Where a command's results go."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from harness.errors import CannotRun


def say(text: str) -> None:
    """A reader that has gone, as after `| head`, changes neither the verdict nor the reports."""
    try:
        click.echo(text)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise CannotRun(f"Cannot write to stdout: {error.strerror}.") from error


def check_reports(reports: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """No report may replace an input or another report."""
    taken = {os.path.realpath(path) for path in inputs if os.path.isfile(path)}  # noqa: PTH113 (any text is a safe argument)
    for report in filter(None, reports):
        if str(report) == "-":
            raise CannotRun("A report needs a file name; `-` is not stdout here.")
        if (real := os.path.realpath(report)) in taken:
            raise CannotRun(f"The report {report} would overwrite an input or another report. Give it another name.")
        taken.add(real)
