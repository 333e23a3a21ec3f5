"""The gate: any configured port, to a result. The command and the pytest plugin both come through here."""

from pathlib import Path

from harness.conformance.config import PortConfig
from harness.conformance.judge import Progress
from harness.conformance.result import PortResult
from harness.conformance.verify import build, verify
from harness.errors import CannotRun
from harness.suite.load import Filter


def run_port(name: str, config: PortConfig, base: Path, chosen: Filter, progress: Progress | None = None) -> PortResult:
    """A port that cannot run gives a result too, so that the others are still verified and reported."""
    result = PortResult(name=name)
    try:
        build(config, base)
        if config.kind == "probe":
            from harness.chapter.probe import probe

            probe(result, config, base)
        else:
            verify(result, config, base, chosen, progress)
    except CannotRun as error:
        result.name, result.error = result.name or "port", str(error)
    return result


def add_causes(result: PortResult) -> None:
    """Diagnosis loads NumPy and the reference, so a port without a wrong answer never pays for it."""
    if not result.causes and any(outcome.difference for outcome in result.outcomes):
        from harness.conformance.diagnose import diagnose

        result.causes = diagnose(result.by_operation())
