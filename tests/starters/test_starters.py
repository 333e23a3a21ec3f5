import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness.cli.init import LANGUAGES
from harness.conformance.config import load_config
from harness.conformance.verify import build
from harness.suite.load import load_suite

EXAMPLE = Path(__file__).parents[2] / "examples/javascript"

every_starter = pytest.mark.parametrize(
    "language", [pytest.param(name, marks=() if name == "python" else pytest.mark.toolchains) for name in LANGUAGES]
)

LIBRARIES = {
    "python": "adapter.py",
    "javascript": "evaluation.mjs",
    "java": "src/main/java/port/Evaluation.java",
    "go": "evaluation.go",
    "rust": "src/evaluation.rs",
}

# The text to replace, its replacement, and the deviation that results.
WRONG_SHUFFLES = {
    "python": ("next_int(i + 1)", "next_int(i)", "draw-below-i"),
    "javascript": ("if (isPowerOfTwo)", "if (false)", "power-of-two-branch-missing"),
    "java": ("new Random(seed)", "new Random((int) seed)", "seed-cut-to-32-bits"),
    "go": ("(seed ^ multiplier)", "seed", "seed-not-scrambled"),
    "rust": ("bits - value + bound - 1 < 1 << 31", "true", "rejection-loop-missing"),
}

# Each makes the library fail on input that it should reject: k = 0.
CRASHES = {
    "python": ("not 2 <= k <= n", "k > n"),
    "javascript": ('new InvalidInput("k must', 'new Error("k must'),
    "java": ('require(2 <= k && k <= n, "k must be from 2 to n");', "n %= k;"),
    "go": ("k < 2 || k > n", "n/k == 0"),
    "rust": ("k < 2 || k > n", "n / k == 0"),
}


@pytest.fixture
def port(harness, tmp_path, language):
    assert harness("init", language, "port").returncode == 0
    return tmp_path / "port"


def plant(file, old, new):
    source = file.read_text()
    assert source.count(old) == 1
    file.write_text(source.replace(old, new))


def converse(folder, *requests):
    """The port's replies to (operation, arguments) pairs, in a locale that is not UTF-8."""
    (config,) = load_config(folder / "harness.toml").values()
    build(config, folder)
    lines = (
        json.dumps({"id": number, "op": op, "args": args}, ensure_ascii=False) + "\n"
        for number, (op, args) in enumerate(requests)
    )
    done = subprocess.run(
        [word.replace("{python}", sys.executable) for word in config.command],
        input="".join(lines),
        cwd=folder,
        env={**os.environ, "LC_ALL": "C"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


@every_starter
def test_conforms_as_written(port, verify):
    report = verify(port, status=0)

    assert report["passed"] > 0
    assert report["failed"] == 0


@every_starter
def test_a_planted_fault_is_named(port, verify, language):
    old, new, deviation = WRONG_SHUFFLES[language]
    plant(port / LIBRARIES[language], old, new)

    cause = verify(port, status=1)["causes"][0]

    assert (cause["operation"], cause["deviation"]) == ("shuffle", deviation)


@every_starter
def test_reports_its_own_fault_and_goes_on_to_answer_awkward_requests(port, language):
    plant(port / LIBRARIES[language], *CRASHES[language])

    fault, rejection, overflow, labels = converse(
        port,
        ("k_fold", {"n": 5, "k": 0, "seed": "0", "generator": "java"}),
        ("mse", {"actual": ["-Infinity"], "predicted": [0]}),
        ("mse", {"actual": [1e200], "predicted": [0]}),
        ("accuracy", {"actual": ["生", "死"], "predicted": ["生", "生"]}),
    )

    assert fault.keys() == {"id", "error"}
    assert rejection.keys() == {"id", "rejected"}
    assert overflow == {"id": 2, "result": "Infinity"}
    assert labels == {"id": 3, "result": 0.5}


@pytest.mark.toolchains
def test_the_javascript_example_passes_every_core_case_of_its_generator(verify):
    suite = load_suite(None)
    due = [c for c in suite.cases if suite.levels[c.operation] == "core" and c.generator in (None, "java")]

    report = verify(EXAMPLE, status=0)

    assert (report["passed"], report["failed"]) == (len(due), 0)
