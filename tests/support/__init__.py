"""Ports and helpers that several tests share."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from harness.conformance.diagnose import diagnose
from harness.conformance.judge import run_cases
from harness.conformance.result import PortResult
from harness.operations import DEVIATIONS, OPERATIONS
from harness.operations.deviation import applied
from harness.protocol.server import Engine
from harness.reference import GENERATORS, InvalidInput
from harness.suite.load import load_suite

HARNESS = [sys.executable, "-m", "harness"]
CORE = [name for name, operation in OPERATIONS.items() if operation.level == "core"]

suite = cache(load_suite)


def harness(*words, **settings):
    """Run the command as a user would."""
    done = subprocess.run([*HARNESS, *map(str, words)], capture_output=True, encoding="utf-8", **settings)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def engine(operations=CORE, generators=("java",), **replaced):
    """The reference as a port, with some handlers replaced."""
    handlers = {name: OPERATIONS[name].checked_answer for name in operations} | replaced
    return Engine("test", handlers, list(generators or GENERATORS), (InvalidInput,))


def run(port, *deviations):
    """The undiagnosed result of a port, with these deviations applied while it answers."""
    with applied(DEVIATIONS[name] for name in deviations):
        return PortResult(name="test", outcomes=run_cases(port, suite().cases))


def diagnosed(port, *deviations):
    result = run(port, *deviations)
    result.causes = diagnose(result.by_operation())
    return result


def named(result):
    return [(cause.operation, cause.deviation) for cause in result.causes]


def port_command(script, *arguments):
    return [sys.executable, str(Path(__file__).parents[1] / "ports" / f"{script}.py"), *map(str, arguments)]


def verify(folder, *words):
    """Run `harness verify` in a folder. Returns the process and its JSON report."""
    done = harness("verify", "--json", "report.json", *words, cwd=folder)
    return done, json.loads((folder / "report.json").read_text(encoding="utf-8"))


def write_config(folder, command, extra=""):
    text = f"format = 1\n\n[ports.mine]\ncommand = {json.dumps(command)}\n{extra}"
    (folder / "harness.toml").write_text(text, encoding="utf-8")
