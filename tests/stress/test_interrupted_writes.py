"""The harness dies, with no chance to clean up, in the middle of writing a file."""

import os
import subprocess
import sys

import pytest

from harness.files import bundled, write_atomically
from harness.suite.load import load_suite
from harness.tribuo.jars import pinned_jars
from tests.support import harness, port_command, write_config

DYING = """
import os, sys
from harness.cli import main

writes_left = int(sys.argv.pop(1))

def die_halfway(descriptor):
    global writes_left
    if not (writes_left := writes_left - 1):
        os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
        os._exit(137)

os.fsync = die_halfway
main()
"""


def die_in_write(number, folder, *words):
    command = [sys.executable, "-c", DYING, str(number), *map(str, words)]
    assert subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True).returncode == 137


def test_a_baseline(tmp_path):
    write_config(tmp_path, port_command("misbehaving", "string"))
    before = (tmp_path / "harness.toml").read_bytes()
    die_in_write(1, tmp_path, "verify", "--record-baseline")
    assert (tmp_path / "harness.toml").read_bytes() == before
    assert harness("verify", "--record-baseline", cwd=tmp_path).returncode == 0


def test_frozen_cases(tmp_path):
    freeze = ["evaluate", bundled("data") / "sample_cinema.csv", "--target", "sales", "--freeze", tmp_path]
    harness(*freeze)
    before = load_suite(tmp_path).cases
    die_in_write(2, tmp_path, *freeze)
    die_in_write(3, tmp_path, *freeze, "--seed", 1)
    assert {case.id for case in before} < {case.id for case in load_suite(tmp_path).cases}
    harness(*freeze, "--seed", 1)
    assert len(load_suite(tmp_path).cases) == 2 * len(before)


@pytest.mark.usefixtures("mirror")
def test_the_jar_cache(tmp_path):
    die_in_write(4, tmp_path, "serve", "--engine", "tribuo")
    assert len(list((tmp_path / "jars").glob("*.jar"))) == 3
    assert harness("serve", "--engine", "tribuo", input="").returncode == 0
    assert all(jar.is_at(tmp_path / "jars" / jar.filename) for jar in pinned_jars())


@pytest.mark.skipif(os.name != "posix", reason="uses links and permission bits")
def test_a_replaced_file_keeps_its_link_and_its_permissions(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", "new")
    assert ((tmp_path / "real").read_text(), (tmp_path / "real").stat().st_mode & 0o777) == ("new", 0o600)
