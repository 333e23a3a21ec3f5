"""`harness.toml`, known failures and baselines, through the command."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest

from harness.suite.make import make_case, save_cases
from tests.support import HARNESS, harness, port_command, verify, write_config

RIGHT = port_command("misbehaving", "none")
WRONG = port_command("misbehaving", "string")


def known(*cases, deviation=""):
    named = f'deviation = "{deviation}"\n' if deviation else ""
    return f'\n[[ports.mine.known_failures]]\nreason = "to do"\n{named}cases = {json.dumps(cases)}\n'


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (known("mse/edge/one-row"), "Unexpected pass"),
        (known("mse/no-such-case"), "stale: it matches no case"),
        (known("shuffle/*"), "stale: it matches no case"),
        (known("mse/*", deviation="mse-halved"), "Unexpected pass"),
        (known("mse/*", deviation="fill-with-zero"), "stale: no case there fails as fill-with-zero"),
        ('level = "core"', "Required operations are missing: confusion_matrix"),
        ('operations = ["mse", "mae"]', "Required operations are missing: mae."),
    ],
)
def test_red_although_every_answer_is_right(tmp_path, extra, words):
    write_config(tmp_path, RIGHT, extra)
    done = harness("verify", cwd=tmp_path)
    assert done.returncode == 1
    assert words in done.stdout


@pytest.mark.parametrize("chosen", [["--operation", "shuffle"], ["--id", "nothing"]])
def test_zero_cases_is_red(tmp_path, chosen):
    done, report = verify(tmp_path, *chosen, "--", *RIGHT)
    assert (done.returncode, report["passed"]) == (1, 0)
    assert "No case ran" in done.stdout


def test_a_known_deviation_excuses_only_its_own_answers(tmp_path):
    entry = known("fill_mean/*", deviation="fill-with-median")
    write_config(tmp_path, port_command("deviating", "fill-with-median"), entry)
    done, report = verify(tmp_path, "--operation", "fill_mean")
    assert (done.returncode, report["failed"], report["causes"][0]["known"]) == (0, 0, True)
    write_config(tmp_path, port_command("deviating", "fill-with-zero"), entry)
    done, report = verify(tmp_path, "--operation", "fill_mean")
    assert (done.returncode, report["causes"][0]["deviation"]) == (1, "fill-with-zero")


@pytest.mark.parametrize(
    "command", [WRONG, port_command("deviating", "training-rows-sorted", "unequal-lengths-truncated", "mse-halved")]
)
def test_a_baseline_turns_todays_failures_green_and_keeps_the_file(tmp_path, command):
    write_config(tmp_path, command, f"# my note\n\n[ports.other] # stays\ncommand = {json.dumps(RIGHT)}\n")
    config = tmp_path / "harness.toml"
    failed = verify(tmp_path)[1]["failed"]
    assert harness("verify", "--record-baseline", cwd=tmp_path).returncode == 0
    done, report = verify(tmp_path)
    assert (done.returncode, report["failed"], report["known"]) == (0, 0, failed)
    assert "# my note" in config.read_text()
    assert "[ports.other] # stays" in config.read_text()

    config.write_text(config.read_text().replace(json.dumps(command), json.dumps(RIGHT)))
    assert harness("verify", cwd=tmp_path).returncode == 1
    assert harness("verify", "--record-baseline", cwd=tmp_path).returncode == 0
    assert "known_failures" not in config.read_text()


def test_a_baseline_keeps_reasons_that_still_hold(tmp_path):
    first = verify(tmp_path, "--", *WRONG)[1]["causes"][0]["example"]["id"]
    write_config(tmp_path, WRONG, known(first, "mse/edge/one-row"))
    harness("verify", "--record-baseline", cwd=tmp_path)
    assert f'reason = "to do"\ncases = ["{first}"]' in (tmp_path / "harness.toml").read_text()


def test_no_baseline_comes_from_a_run_cut_short(tmp_path):
    write_config(tmp_path, port_command("misbehaving", "always-crash"))
    before = (tmp_path / "harness.toml").read_text()
    assert harness("verify", "--record-baseline", cwd=tmp_path).returncode == 1
    assert (tmp_path / "harness.toml").read_text() == before


def test_the_printed_command_replays_the_failure(tmp_path):
    replay = verify(tmp_path, "--", *WRONG)[1]["causes"][0]["example"]["replay"]
    done, report = verify(tmp_path, *shlex.split(replay)[2:])
    assert (done.returncode, report["passed"], report["failed"]) == (1, 0, 1)


def test_build_folder_and_environment_and_a_port_that_cannot_run(tmp_path):
    (tmp_path / "sub").mkdir()
    build = ["{python}", "-c", "import os, shutil; shutil.copy(os.environ['SOURCE'], 'built.py')"]
    broken = [sys.executable, "-c", "print('no compiler'); exit(4)"]
    write_config(
        tmp_path,
        "{python} built.py none",
        f'folder = "sub"\nbuild = {json.dumps(build)}\nenvironment = {{ SOURCE = {json.dumps(RIGHT[1])} }}\n'
        f'[ports.broken]\ncommand = "x"\nbuild = {json.dumps(broken)}\n',
    )
    done, report = verify(tmp_path)
    assert (done.returncode, [port["verdict"] for port in report["ports"]]) == (2, ["conforms", "could not run"])
    assert "status 4:\nno compiler" in done.stdout
    assert harness("verify", "--port", "mine", "--config", tmp_path / "harness.toml").returncode == 0


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "There is no harness.toml"),
        ("", "missing required field `ports`"),
        ("[ports.a\n", "line 1"),
        ("format = 2\n", "reads format 1"),
        ('[ports.a]\ncommand = "x"\ncomand = "y"', "[ports.a]: Object contains unknown field `comand`"),
        ('[ports.a]\ncommand = "x \'"', "No closing quotation"),
        ('[ports.a]\ncommand = "x"\nknown_failures = [{cases = ["*"]}]', "`reason`"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, words):
    if text is not None:
        (tmp_path / "harness.toml").write_text(text)
    done = harness("verify", cwd=tmp_path)
    assert done.returncode == 2
    assert words in done.stderr


def test_a_green_run_never_loads_numpy():
    done = harness("verify", "--", *RIGHT, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, "msgspec" in done.stderr, "numpy" in done.stderr) == (0, True, False)


def test_a_closed_pipe_changes_neither_verdict_nor_report(tmp_path):
    with subprocess.Popen([*HARNESS, "verify", "--json", tmp_path / "r", "--", *RIGHT], stdout=subprocess.PIPE) as gate:
        gate.stdout.close()
    assert (gate.returncode, json.loads((tmp_path / "r").read_bytes())["verdict"]) == (0, "conforms")


@pytest.mark.parametrize(
    "words", ["--json harness.toml", "--html port.py", "--json a --junit ./a", "--reply-timeout nan"]
)
def test_options_that_would_do_harm_are_refused(tmp_path, words):
    shutil.copy(RIGHT[1], tmp_path / "port.py")
    write_config(tmp_path, "{python} port.py none")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert harness("verify", *words.split(), cwd=tmp_path).returncode == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_another_suite_makes_no_requirement_missing_and_no_known_failure_stale(tmp_path):
    save_cases(tmp_path / "mine/mse.json", [make_case("mse/mine", {"actual": [1], "predicted": [2]})], "mine")
    write_config(tmp_path, RIGHT, 'operations = ["accuracy", "mse"]\n' + known("accuracy/*"))
    assert harness("verify", "--suite", "mine", cwd=tmp_path).returncode == 0
