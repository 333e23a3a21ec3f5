"""`harness check`."""

from pathlib import Path

import click

from harness.cli import options
from harness.cli.output import say


@click.command()
@options.data
@click.option("--strict", is_flag=True, help="Exit with 2 if a figure could not be run.")
@options.jars
def check(data: Path | None, strict: bool, jars: Path | None) -> int:
    """Check the reference against the published figures, the golden suite and live Tribuo."""
    from harness.chapter.tribuo import tribuo_config
    from harness.conformance.verify import connect

    config = tribuo_config(jars)
    with connect(config, Path()) as tribuo:  # the JVM starts while the rest is imported
        from harness.chapter.check import run_check
        from harness.chapter.data import book_data
        from harness.gate import add_causes
        from harness.report.check import check_report

        result = run_check(book_data(data), tribuo, config)
    for port in (result.reference, result.tribuo):
        if port.exit_status:
            add_causes(port)
    say(check_report(result, strict=strict))
    return result.exit_status(strict=strict)
