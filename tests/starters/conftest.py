import json
import subprocess
import sys

import pytest


@pytest.fixture
def harness(tmp_path):
    """Runs the command, by default in the test's own folder."""

    def run(*words, cwd=tmp_path):
        command = [sys.executable, "-m", "harness", *map(str, words)]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def verify(harness, tmp_path):
    """The JSON report on a folder's ports, given the exit status that is due."""

    def run(folder, *, status):
        report = tmp_path / "report.json"
        done = harness("verify", "--json", report, cwd=folder)
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(report.read_bytes())

    return run
