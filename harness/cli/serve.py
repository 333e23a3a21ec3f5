"""`harness serve`."""

from pathlib import Path

import click

from harness.cli import options


@click.command()
@click.option("--engine", type=click.Choice(["reference", "tribuo"]), default="reference", show_default=True)
@options.jars
def serve(engine: str, jars: Path | None) -> None:
    """Run the reference, or Tribuo, as a port on stdin and stdout."""
    if engine == "tribuo":
        from harness.tribuo.engine import tribuo_engine

        tribuo_engine(jars).serve()
    else:
        from harness.protocol.engines import reference_engine

        reference_engine().serve()
