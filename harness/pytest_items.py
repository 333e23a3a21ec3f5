"""Ports as pytest items: one for each operation, and one for what `harness.toml` demands of the port as a whole."""

import hashlib
import os
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from filelock import FileLock
from msgspec.structs import replace

from harness.conformance.config import PortConfig, load_config
from harness.conformance.known import apply_known, stale
from harness.conformance.result import PortResult
from harness.conformance.verify import build, connect, suite_of
from harness.errors import CannotRun
from harness.gate import add_causes, run_port
from harness.report.terminal import details
from harness.report.text import printable
from harness.suite.load import Filter


class ConfigFile(pytest.File):
    def collect(self) -> Iterator[pytest.Collector]:
        try:
            for name, config in load_config(self.path).items():
                yield PortItems.from_parent(
                    self, name=name, port=config, operations=_operations(config, self.path.parent)
                )
        except CannotRun as error:
            raise self.CollectError(str(error)) from None


def _operations(config: PortConfig, base: Path) -> list[str]:
    return list(suite_of(config, base).levels) if config.kind == "adapter" else []


class PortItems(pytest.Collector):
    def __init__(self, *, port: PortConfig, operations: list[str], **node: Any) -> None:
        super().__init__(**node)
        self._port, self._operations, self._base = port, operations, self.path.parent
        self._built = replace(port, build=None)
        self._shared = Path()

    def collect(self) -> Iterator[pytest.Item]:
        if self._port.kind == "probe":
            yield self._item("probe", lambda _: _report(self._run(Filter()), with_problems=True))
        else:
            yield self._item("requirements", self._test_requirements)
            yield from (self._item(name, self._test_operation) for name in self._operations)

    def _item(self, name: str, check: Callable[[str], None]) -> pytest.Item:
        def test(tmp_path_factory: pytest.TempPathFactory) -> None:
            own = tmp_path_factory.getbasetemp()
            self._shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
            if isinstance(self._supported, CannotRun):
                pytest.fail(printable(str(self._supported), keep="\n"), pytrace=False)
            check(name)

        return _PortTest.from_parent(self, name=name, callobj=test)

    @cached_property
    def _supported(self) -> list[str] | CannotRun:
        """Builds the port, once for all xdist workers, and asks for its operations."""
        done = self._shared / f"harness-{hashlib.sha256(f'{self.path}{self.name}'.encode()).hexdigest()[:16]}"
        try:
            with FileLock(done.with_suffix(".lock")):
                if not done.exists():
                    build(self._port, self._base)
                    done.touch()
            if self._port.kind == "probe":
                return []
            with connect(self._port, self._base) as port:
                return [name for name in self._operations if name in port.hello().operations]
        except CannotRun as error:
            return error

    def _supports(self) -> list[str]:
        return self._supported if isinstance(self._supported, list) else []

    def _run(self, chosen: Filter) -> PortResult:
        return run_port(self.name, self._built, self._base, chosen)

    def _test_requirements(self, _: str) -> None:
        """Required operations, stale known failures, and that some case runs at all."""
        known = self._port.known_failures
        one_of_each = {(case.operation, case.generator): case.id for case in suite_of(self._port, self._base).cases}
        result = self._run(
            Filter(ids=(*one_of_each.values(), *(pattern for entry in known for pattern in entry.cases)))
        )
        if (
            problems := [result.error]
            if result.error
            else result.shortfalls + stale(known, apply_known(known, result.outcomes))
        ):
            pytest.fail(printable("\n".join(problems), keep="\n"), pytrace=False)

    def _test_operation(self, name: str) -> None:
        result = self._run(Filter(operations=(name,))) if name in self._supports() else PortResult(name=self.name)
        if not result.error and all(outcome.status == "unsupported" for outcome in result.outcomes):
            pytest.skip("unsupported by the port")
        if result.counts()["failed"]:  # the root cause may lie upstream
            from harness.operations import OPERATIONS, upstream

            parents = [other for other in upstream(name) if other in self._operations] if name in OPERATIONS else []
            result.outcomes += self._run(Filter(operations=tuple(parents))).outcomes if parents else []
            add_causes(result)
            result.causes = [
                c for c in result.causes if any(o.case.operation == name for o in c.failures + c.followers)
            ]
            result.outcomes = result.by_operation()[name]
        result.replay = (["harness", "verify", "--config", str(self.path), "--port", self.name], [])
        _report(result, with_problems=False)


class _PortTest(pytest.Function):
    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid.partition("::")[2]


def _report(result: PortResult, *, with_problems: bool) -> None:
    if not with_problems and not result.counts()["not_run"]:
        result.shortfalls = []
    if result.exit_status:
        only_passes = result.counts()["unexpected_pass"] and not result.counts()["failed"]
        pytest.fail("[XPASS(strict)] " * bool(only_passes) + "\n".join(details(result)).strip(), pytrace=False)
    if reasons := dict.fromkeys(outcome.reason for outcome in result.outcomes if outcome.status == "known"):
        pytest.xfail(printable(" ".join(reasons)))
