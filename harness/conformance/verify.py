"""One port against one suite, from its build step to its verdict."""

import time
from pathlib import Path

from harness.conformance.config import PortConfig
from harness.conformance.judge import Progress, run_cases
from harness.conformance.known import apply_known, stale
from harness.conformance.result import PortResult
from harness.errors import CannotRun
from harness.protocol.client import ProcessPort
from harness.protocol.messages import LARGEST_REPLY, Hello
from harness.protocol.process import run_to_end
from harness.suite.load import Filter, Suite, load_suite


def build(config: PortConfig, base: Path) -> None:
    if config.build:
        command = config.launch(config.build, base)
        status, output, _ = run_to_end(command, config.build_timeout, LARGEST_REPLY, merge_output=True)
        if status:
            raise CannotRun(f"The build step `{command}` exited with status {status}:\n{output[-4000:].strip()}")


def connect(config: PortConfig, base: Path) -> ProcessPort:
    return ProcessPort(config.launch(config.command, base), config.start_timeout, config.reply_timeout)


def suite_of(config: PortConfig, base: Path) -> Suite:
    return load_suite(base / config.suite if config.suite else None)


def verify(
    result: PortResult, config: PortConfig, base: Path, chosen: Filter, progress: Progress | None = None
) -> None:
    """Fill in `result`, which keeps what is known so far if this raises."""
    started = time.perf_counter()
    with connect(config, base) as port:
        suite = suite_of(config, base)
        result.suite_version, result.suite_digest = suite.version, suite.digest
        cases, hello = chosen.apply(suite), port.hello()
        result.outcomes = run_cases(port, cases, progress)

    result.seconds = time.perf_counter() - started
    result.name, result.log, result.notes = result.name or hello.name[:80] or "port", port.log, port.notes
    if result.counts()["not_run"]:
        result.shortfalls.append(
            f"The run stopped early, after {port.stopped or 'replies far larger than their answers'}."
        )
    if not config.suite and (unknown := set(hello.operations) - suite.levels.keys()):
        result.notes.append(f"The suite has no cases for: {', '.join(sorted(unknown))[:300]}.")
    result.shortfalls += _missing(config, suite, hello)
    settle(result, config, whole=not chosen)


def settle(result: PortResult, config: PortConfig, *, whole: bool) -> None:
    """Apply the known failures. Only a run of the whole suite can show that one is stale."""
    covered = apply_known(config.known_failures, result.outcomes)
    if not any(outcome.reply for outcome in result.outcomes):
        why = "the port supports none of those chosen" if result.outcomes else "none matches the filters"
        result.shortfalls.append(f"No case ran: {why}.")
    elif whole and not result.counts()["not_run"]:
        result.stale = stale(config.known_failures, covered)


def _missing(config: PortConfig, suite: Suite, hello: Hello) -> list[str]:
    levels = {None: (), "core": ("core",), "extended": ("core", "extended")}[config.level]
    required = dict.fromkeys([*(name for name, level in suite.levels.items() if level in levels), *config.operations])
    if not required:
        return []
    # Its seeded cases are the test of a seeded operation, so the port needs one of their generators.
    generators: dict[str, set[str | None]] = {}
    for case in suite.cases:
        if case.operation in required:
            generators.setdefault(case.operation, set()).add(case.generator)
    offered = {None, *hello.generators}
    missing = [name for name in required if name not in hello.operations or not generators.get(name, {None}) & offered]
    return [f"Required operations are missing: {', '.join(missing)}."] if missing else []
