"""The `harness` command. Each subcommand imports what it runs only when it runs."""

import gc
import io
import signal
import sys
import traceback
from typing import NoReturn

import click

from harness.cli.check import check
from harness.cli.evaluate import evaluate
from harness.cli.explain import explain
from harness.cli.fuzz import fuzz
from harness.cli.init import init
from harness.cli.probe import probe
from harness.cli.serve import serve
from harness.cli.verify import verify
from harness.errors import CannotRun


@click.group(
    commands=[check, verify, serve, init, explain, probe, fuzz, evaluate],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="ml-conformance-harness")
def harness() -> None:
    """Check ports of machine-learning evaluation code, and name the cause of each difference.

    Exit status: 0 conforms, 1 does not conform, 2 could not run.
    """


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # it is None if it was closed
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwind, so that ports are killed
    gc.set_threshold(200_000)  # imports and cases make many objects and few cycles
    status = _run()
    gc.freeze()  # nor is a last collection worth the wait
    sys.exit(status)


def _run() -> int:
    """No failure of our own may exit with 1, which is a verdict on the port."""
    try:
        return int(harness.main(prog_name="harness", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
    except click.Abort:
        return 130
    except CannotRun as error:
        from harness.report.text import printable

        click.echo("Error: " + printable(str(error), keep="\n\t"), err=True)
    except OSError as error:
        click.echo(f"Error: {error}.", err=True)
    except MemoryError:
        click.echo("Error: there is not enough memory for this input.", err=True)
    except Exception:
        traceback.print_exc()
    return 2
