import shlex
from pathlib import Path

import pytest

from harness.conformance.fuzz import fuzz
from harness.operations import OPERATIONS
from harness.suite.load import load_suite
from tests.support import engine, harness, port_command, verify


def with_fault(name, wrong_when, spoil):
    def handler(args):
        answer = OPERATIONS[name].checked_answer(args)
        return spoil(answer) if wrong_when(args) else answer

    return engine([], **{name: handler})


def test_a_right_port_raises_no_alarm():
    found = fuzz(engine(OPERATIONS, None), seed=1, seconds=0.1)
    assert (found.smallest, found.operations) == (None, list(OPERATIONS))


def test_an_unknown_fault_shrinks_to_its_essence_and_one_seed_finds_one_input():
    port = with_fault("mae", lambda args: min(args["actual"]) < -40, lambda error: error + 1)
    first, second = (fuzz(port, seed=3, seconds=30).smallest.case for _ in range(2))
    assert first == second
    assert (len(first.arguments()["actual"]), first.arguments()["predicted"]) == (1, [0])


@pytest.mark.parametrize(
    ("deviation", "rows"),
    [("leaf-tie-lowest-label", "y"), ("equal-goes-right", "y"), ("fill-with-median", "values"), ("no-intercept", "y")],
)
def test_a_planted_fault_is_shrunk_saved_and_replayed(tmp_path, deviation, rows):
    done = harness("fuzz", "--seconds", 60, "--", *port_command("deviating", deviation), cwd=tmp_path)
    assert done.returncode == 1
    assert deviation in done.stdout
    (case,) = load_suite(tmp_path / "fuzz-cases").cases
    assert len(case.arguments()[rows]) <= 5
    replay = shlex.split(done.stdout.partition("Replay: ")[2].splitlines()[0])
    assert verify(tmp_path, *replay[2:])[1]["failed"] == 1
    assert verify(tmp_path, "--suite", "fuzz-cases", "--", *port_command("deviating"))[0].returncode == 0


def test_a_crash_is_a_finding(tmp_path):
    done = harness("fuzz", "--seconds", 60, "--", *port_command("misbehaving", "crash"), cwd=tmp_path)
    assert done.returncode == 1
    assert "The port crashed" in done.stdout


@pytest.mark.toolchains
def test_the_javascript_example_raises_no_alarm(tmp_path):
    adapter = Path(__file__).parents[2] / "examples/javascript/adapter.js"
    done = harness("fuzz", "--seconds", 5, "--", "node", adapter, cwd=tmp_path)
    assert done.returncode == 0, done.stdout
