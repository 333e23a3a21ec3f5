"""`harness fuzz`."""

from pathlib import Path

import click

from harness.cli import options
from harness.cli.output import say


@click.command(context_settings=options.PASS_THROUGH)
@click.option("--seed", type=int, default=0, show_default=True, help="One seed always sends the same inputs.")
@click.option("--seconds", type=options.seconds, default=10, show_default=True, metavar="N", help="How long to search.")
@click.option("--operation", "operations", multiple=True, metavar="NAME", help="Only this operation (repeatable).")
@click.option("--save", type=options.FOLDER, default="fuzz-cases", show_default=True, help="Where a finding is saved.")
@options.command
def fuzz(command: tuple[str, ...], seed: int, seconds: float, operations: tuple[str, ...], save: Path) -> int:
    """Search for an input on which a port and the reference disagree, and shrink it."""
    from harness.cli.progress import progress
    from harness.conformance import fuzz as fuzzing
    from harness.conformance.config import command_config
    from harness.conformance.result import PortResult
    from harness.conformance.verify import connect
    from harness.gate import add_causes
    from harness.report.terminal import details, styled
    from harness.report.text import plural
    from harness.suite.make import save_cases

    with connect(command_config(command), Path()) as port, progress("fuzz") as update:
        port.most_faults = 200  # shrinking a crash takes many
        found = fuzzing.fuzz(port, seed, seconds, operations, update)
    searched = f"{plural(found.agreed, 'input')} to {plural(len(found.operations), 'operation')}, seed {seed}"
    if not found.smallest:
        say(styled(f"No disagreement in {searched}.", good=True))
        return 0

    case = found.smallest.case
    path = save / f"{case.id.replace('/', '-')}.json"
    save_cases(path, [case], "fuzz")
    replay = ["harness", "verify", "--suite", str(save)], ["--", *command]
    result = PortResult(name="port", outcomes=list(found.evidence), log=port.log, replay=replay)
    add_causes(result)
    result.causes = [cause for cause in result.causes if found.smallest in cause.failures]
    for cause in result.causes:
        cause.failures = [found.smallest]
    say("\n".join([styled(f"A disagreement after {searched}.", good=False), *details(result)]))
    say(f"\nSaved as {click.format_filename(path)}.")
    return 1
