import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.support import HARNESS, port_command, suite, verify

SPOILED = [c.id for c in suite().cases if c.operation == "mse" and not c.rejected and len(c.arguments()["actual"]) == 7]
ONE_SPOILED = ["--id", SPOILED[0], "--id", "mse/edge/*", "--id", "mse/invalid/*"]


def misbehave(folder, mode, *options):
    return verify(folder, "--reply-timeout", 1.5, *options, "--", *port_command("misbehaving", mode, folder / "pids"))


def survivors(folder):
    def runs(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = [int(pid) for pid in (folder / "pids").read_text().split()]
    deadline = time.monotonic() + 3
    while any(map(runs, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return [pid for pid in pids if runs(pid)]


@pytest.mark.parametrize(
    ("mode", "fault", "words"),
    [
        ("crash", "crash", "boom: the last words"),
        ("hang", "hang", "did not reply within 1.5 s"),
        ("endless-stderr", "hang", "did not reply"),
        ("endless-line", "oversized", "limit of 16 MiB"),
        ("garbage", "garbage", "DEBUG \\x1b[2J"),
        ("no-id", "garbage", "without the id"),
        ("both", "garbage", "exactly one of"),
        ("deep", "garbage", "not a UTF-8 JSON object"),
        ("wrong-id", "wrong-id", "without the id"),
        ("string", None, "wrong type: a string for a number"),
        ("null", None, 'must be sent as "NaN"'),
        ("bare-nan", None, "bare NaN"),
        ("overflow", None, "out of range"),
        ("error", None, "an error: <script>"),
    ],
)
def test_it_costs_one_case_and_the_cause_is_named(tmp_path, mode, fault, words):
    done, report = misbehave(tmp_path, mode, *ONE_SPOILED)
    assert (done.returncode, report["failed"], report["not_run"]) == (1, 1, 0)
    assert report["passed"] > 20
    assert [(cause["fault"], cause["example"]["id"]) for cause in report["causes"]] == [(fault, SPOILED[0])]
    assert words in done.stdout
    assert "\x1b" not in done.stdout


def test_repeated_crashes_stop_the_run_and_none_is_a_rejection(tmp_path):
    done, report = misbehave(tmp_path, "always-crash", "--tag", "invalid")
    assert (done.returncode, report["passed"], report["failed"]) == (1, 0, 10)
    assert report["not_run"] > 0
    assert "stopped early" in done.stdout


def test_replies_that_are_not_flushed(tmp_path):
    done, report = misbehave(tmp_path, "no-flush-after-hello", "--id", "mse/edge/*")
    assert (done.returncode, report["causes"][0]["fault"]) == (1, "no-flush")


@pytest.mark.parametrize(
    ("mode", "words"),
    [("no-flush", "flush stdout"), ("flood-before-hello", "flooded stdout"), ("protocol-2", "protocol 2")],
)
def test_no_proper_hello(tmp_path, mode, words):
    done, report = misbehave(tmp_path, mode, "--start-timeout", 1 if mode == "no-flush" else 30)
    assert (done.returncode, report["passed"]) == (2, 0)
    assert words in done.stdout


@pytest.mark.parametrize(
    ("program", "script"), [("false", "exit(1)"), ("true", ""), ("cat", "while 1: print(input(), flush=True)")]
)
def test_false_true_and_cat_pass_nothing(tmp_path, program, script):
    done, report = verify(tmp_path, "--", *([program] if shutil.which(program) else [sys.executable, "-c", script]))
    assert (done.returncode, report["passed"]) == (2, 0)


def test_no_such_command(tmp_path):
    done, _ = verify(tmp_path, "--", "no-such-port")
    assert done.returncode == 2
    assert "no such command: no-such-port" in done.stdout


def test_noise_that_breaks_no_rule_is_no_failure(tmp_path):
    done, report = misbehave(tmp_path, "chatty", "--reply-timeout", 30)
    assert (done.returncode, report["failed"], report["ports"][0]["notes"]) == (0, 0, [])


def test_a_port_that_does_not_exit_is_killed(tmp_path):
    done, _ = misbehave(tmp_path, "lingering")
    assert done.returncode == 0
    assert "did not exit" in done.stdout


@pytest.mark.parametrize(
    ("mode", "words"), [("child", "left child processes"), ("crash-with-child", "exited with status 1")]
)
def test_children_are_killed_even_in_a_session_of_their_own(tmp_path, mode, words):
    done, _ = misbehave(tmp_path, mode, *ONE_SPOILED, "--reply-timeout", 30)
    assert words in done.stdout
    assert survivors(tmp_path) == []


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("interruption", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interruption_leaves_no_process(tmp_path, interruption, status):
    command = [*HARNESS, "verify", "--", *port_command("misbehaving", "hang-with-child", tmp_path / "pids")]

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as gate:
        while not (tmp_path / "pids").exists():
            time.sleep(0.05)
        time.sleep(0.5)
        gate.send_signal(interruption)
        assert b"Traceback" not in gate.communicate(timeout=20)[1]
    assert (gate.returncode, survivors(tmp_path)) == (status, [])
