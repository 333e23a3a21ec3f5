"""Libraries that others wrote, run for real."""

import json
from pathlib import Path

import pytest

from tests.support import harness

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.toolchains


@pytest.fixture(scope="module", params=["scikit-learn", "mljs", "smartcore"])
def run(request, tmp_path_factory):
    path = tmp_path_factory.mktemp(request.param) / "report.json"
    done = harness("verify", "--json", path, cwd=EXAMPLES / request.param)
    return done, json.loads(path.read_bytes())


def test_conforms_under_its_known_failures(run):
    done, report = run
    assert done.returncode == 0, done.stdout + done.stderr
    assert report["passed"] > report["known"] > 0


def test_nine_in_ten_failing_cases_have_a_named_cause(run):
    _, report = run
    cases = [(cause["deviation"], cause["cases"] + cause["following_cases"]) for cause in report["causes"]]
    named, unnamed = (sum(count for name, count in cases if bool(name) == wanted) for wanted in (True, False))
    failing = report["known"] + report["failed"]
    assert named >= 0.9 * failing > 0
    assert unnamed <= 0.1 * failing
