"""`harness probe`."""

from pathlib import Path

import click

from harness.cli import options
from harness.cli.output import check_reports, say


@click.command(context_settings=options.PASS_THROUGH)
@click.option(
    "--generator", default="java", show_default=True, metavar="NAME", help="The one that the program means to use."
)
@click.option(
    "--run-timeout", type=options.seconds, default=120, show_default=True, metavar="SECONDS", help="For each run."
)
@click.option("--keep", type=options.FOLDER, help="Also write the tables here, to run the program on by hand.")
@click.option("--json", type=options.FILE, help="Write a report for programs, as verify does.")
@options.command
def probe(command: tuple[str, ...], generator: str, run_timeout: float, keep: Path | None, json: Path | None) -> int:
    """Test a chapter program that has no adapter.

    It runs five times, with ML_DATA_DIR naming a folder of synthetic tables.
    """
    from harness.chapter.probe import keep_tables
    from harness.cli.verify import write_reports
    from harness.conformance.config import command_config
    from harness.gate import run_port
    from harness.report.terminal import port_report
    from harness.suite.load import Filter

    config = command_config(command, kind="probe", generator=generator, run_timeout=run_timeout)
    check_reports([json], map(Path, command))
    if keep:
        keep_tables(keep, generator)
    result = run_port("program", config, Path(), Filter())
    say(port_report(result))
    write_reports([result], {"json": json} if json else {})
    return result.exit_status
