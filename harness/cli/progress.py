"""Progress on stderr, shown only once a run proves long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from harness.report.text import printable


@contextmanager
def progress(name: str) -> Iterator[Callable[[int, int], None]]:
    """A terminal gets one line that is rewritten; a log gets a line every few seconds."""
    live = sys.stderr.isatty()
    due, width = time.monotonic() + (1 if live else 5), 0

    def update(done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due = time.monotonic() + (0.2 if live else 5)
            line = f"{printable(name) or 'port'}: {done:,}{f' of {total:,}' if total else ''} cases"
            click.echo(f"\r{line}" if live else line, err=True, nl=not live)
            width = len(line)

    try:
        yield update
    finally:
        if live and width:
            click.echo(f"\r{' ' * width}\r", err=True, nl=False)
