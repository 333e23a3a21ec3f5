import shlex
import shutil
import sys

import pytest
from click.testing import CliRunner

from harness.cli.init import LANGUAGES, STARTERS, init


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_every_starter_is_offered():
    assert sorted(LANGUAGES) == sorted(path.name for path in STARTERS.iterdir())


@pytest.mark.parametrize("language", LANGUAGES)
def test_copies_the_starter_into_the_current_folder_and_names_each_file(harness, tmp_path, language):
    done = harness("init", language)

    assert done.returncode == 0
    assert contents(tmp_path) == contents(STARTERS / language)
    written = [f"Wrote {name}" for name in sorted(contents(tmp_path))]
    assert done.stdout.splitlines() == [*written, "", "Next: harness verify"]


def test_takes_any_letter_case_and_creates_the_folder(harness, tmp_path):
    assert harness("init", "JavaScript", "ports/new").returncode == 0
    assert contents(tmp_path / "ports/new") == contents(STARTERS / "javascript")


def test_the_next_command_works_as_printed(harness):
    printed = harness("init", "python", "my port").stdout.partition("Next: harness ")[2]

    done = harness(*shlex.split(printed))

    assert done.returncode == 0
    assert "python conforms" in done.stdout


def test_leaves_bytecode_behind(tmp_path, monkeypatch):
    installed = shutil.copytree(STARTERS / "python", tmp_path / "starters/python")
    (installed / "__pycache__").mkdir(exist_ok=True)
    (installed / "__pycache__/adapter.pyc").touch()
    monkeypatch.setattr(sys.modules[init.callback.__module__], "STARTERS", installed.parent)

    assert CliRunner().invoke(init, ["python", str(tmp_path / "port")]).exit_code == 0
    assert sorted(path.name for path in (tmp_path / "port").iterdir()) == ["adapter.py", "harness.toml"]


def test_an_unknown_language_gets_the_list(harness, tmp_path):
    done = harness("init", "cobol", "port")

    assert done.returncode == 2
    assert all(language in done.stderr for language in LANGUAGES)
    assert not any(tmp_path.iterdir())


def test_writes_nothing_if_any_file_exists(harness, tmp_path):
    (tmp_path / "go.mod").write_text("mine")
    (tmp_path / "harness.toml").write_text("mine too")
    before = contents(tmp_path)

    done = harness("init", "go")

    assert done.returncode == 2
    assert "go.mod, harness.toml" in done.stderr
    assert "harness init go DIR" in done.stderr
    assert contents(tmp_path) == before


def test_does_not_write_through_a_dangling_symlink(harness, tmp_path):
    (tmp_path / "harness.toml").symlink_to(tmp_path / "elsewhere")

    done = harness("init", "python")

    assert done.returncode == 2
    assert "would overwrite harness.toml" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["harness.toml"]


@pytest.mark.parametrize("folder", ["src", "src/port", "."])
def test_a_file_where_a_folder_must_go_leaves_nothing_behind(harness, tmp_path, folder):
    (tmp_path / "src").write_text("mine")
    before = contents(tmp_path)

    done = harness("init", "rust", folder)

    assert done.returncode == 2
    assert "src" in done.stderr
    assert "Traceback" not in done.stderr
    assert contents(tmp_path) == before
