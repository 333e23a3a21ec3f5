"""`harness verify`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from harness.cli import options
from harness.cli.output import check_reports, say
from harness.errors import CannotRun

if TYPE_CHECKING:
    from harness.conformance.config import PortConfig
    from harness.conformance.result import PortResult


@click.command(context_settings=options.PASS_THROUGH)
@click.option("--operation", "operations", multiple=True, metavar="NAME", help="Only this operation (repeatable).")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only cases with this tag (repeatable).")
@click.option("--id", "ids", multiple=True, metavar="PATTERN", help="Only these cases; * is a wildcard (repeatable).")
@click.option("--port", "names", multiple=True, metavar="NAME", help="Only this port of harness.toml (repeatable).")
@click.option("--config", "path", type=options.FILE, help="Another file than ./harness.toml.")
@click.option("--suite", type=options.FOLDER, help="A folder of golden files, in place of the shipped suite.")
@click.option("--level", type=click.Choice(["core", "extended"]), help="Require every operation of this level.")
@click.option("--start-timeout", type=options.seconds, metavar="SECONDS", help="For the hello reply.  [default: 30]")
@click.option("--reply-timeout", type=options.seconds, metavar="SECONDS", help="For each other reply.  [default: 10]")
@click.option("--record-baseline", is_flag=True, help="Write today's failures into harness.toml as known failures.")
@click.option("--json", type=options.FILE, help="Write a report for programs.")
@click.option("--junit", type=options.FILE, help="Write JUnit XML.")
@click.option("--html", type=options.FILE, help="Write a self-contained page.")
@click.option("--markdown", type=options.FILE, help="Write the matrix of ports and operations.")
@click.argument("command", nargs=-1, type=click.UNPROCESSED, metavar="[-- CMD...]")
def verify(
    command: tuple[str, ...],
    names: tuple[str, ...],
    path: Path | None,
    operations: tuple[str, ...],
    tags: tuple[str, ...],
    ids: tuple[str, ...],
    record_baseline: bool,
    **given: Any,
) -> int:
    """Check a port against the golden suite; without CMD, every port in harness.toml."""
    from harness.cli.progress import progress
    from harness.gate import add_causes, run_port
    from harness.report.terminal import port_report
    from harness.suite.load import Filter

    reports = {kind: file for kind in ("json", "junit", "html", "markdown") if (file := given.pop(kind))}
    overrides = {name: value for name, value in given.items() if value}
    # Known failures were recorded for the port's own suite. Like a filter, another suite cannot make them stale.
    chosen = Filter(operations, tags, ids or (("*",) if "suite" in overrides else ()))
    if command and (names or path or record_baseline):
        raise CannotRun("--port, --config and --record-baseline work on harness.toml: leave out the command.")
    if record_baseline and chosen:
        raise CannotRun("A baseline comes from a port's whole suite: leave out the filters and --suite.")
    file = path or Path("harness.toml")
    configs = _configs(command, names, file, overrides)
    commands = [config.launch(config.command, file.parent) for config in configs.values()]
    check_reports(reports.values(), [file, *(each.folder / word for each in commands for word in each.words)])

    results: list[PortResult] = []
    for name, config in configs.items():
        with progress(name) as update:
            result = run_port(name, config, file.parent, chosen, update)
        result.replay = _replay(name, command, path, overrides.get("suite")) if config.kind == "adapter" else ([], [])
        if result.exit_status or reports:
            add_causes(result)
        if record_baseline:
            _record(result, config, file)
        say(("\n" if results else "") + port_report(result))
        results.append(result)
    if len(results) > 1:
        say(f"\n{sum(not result.exit_status for result in results)} of {len(results)} ports conform.")
    write_reports(results, reports)
    return max(result.exit_status for result in results)


def _configs(
    command: Sequence[str], names: Sequence[str], file: Path, overrides: dict[str, Any]
) -> "dict[str, PortConfig]":
    from msgspec.structs import replace

    from harness.conformance.config import command_config, load_config

    configs = {"": command_config(command)} if command else load_config(file)
    for unknown in set(names) - configs.keys():
        raise CannotRun(f"{file} has no port {unknown!r}. It has: {', '.join(configs)}.")
    if "suite" in overrides:
        overrides = overrides | {"suite": str(overrides["suite"].absolute())}
    return {
        name: replace(config, **overrides) if config.kind == "adapter" else config
        for name, config in configs.items()
        if not names or name in names
    }


def _replay(name: str, command: Sequence[str], path: Path | None, suite: Path | None) -> tuple[list[str], list[str]]:
    flags = {"--config": path, "--port": name, "--suite": suite}
    words = [word for flag, value in flags.items() if value for word in (flag, str(value))]
    return ["harness", "verify", *words], ["--", *command] if command else []


def _record(result: "PortResult", config: "PortConfig", file: Path) -> None:
    from harness.conformance.baseline import record_baseline

    if result.error or result.counts()["not_run"]:
        result.notes.append("No baseline was recorded: that takes a whole run.")
    else:
        record_baseline(result, config, file)


def write_reports(results: "Sequence[PortResult]", files: dict[str, Path]) -> None:
    from importlib import import_module

    from harness.files import write_atomically

    for kind, file in files.items():
        write_atomically(file, getattr(import_module(f"harness.report.{kind}"), f"{kind}_report")(results))
