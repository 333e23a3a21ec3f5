"""`harness check` as a user runs it. The book's files are never used: these tables are synthetic."""

import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import harness as package
from harness.chapter.data import book_data, sample_cinema, shipped_survived
from harness.chapter.probe_tables import survived_csv
from harness.errors import CannotRun
from harness.files import bundled
from tests.support import harness

SAMPLE = (bundled("data") / "sample_cinema.csv").read_text()


def verdicts(done, experiment):
    return [" ".join(line.split()[2:]) for line in done.stdout.splitlines() if line.startswith(f"{experiment}  ")]


def test_without_the_books_data(tmp_path):
    done = harness("check", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    assert verdicts(done, "Survived") == [f"{f} {f} {f} passed" for f in ("0.7811", "0.7759", "0.6306", "0.6833")]
    assert verdicts(done, "cinema") == ["405.77 - - not run", "321.53 - - not run"]
    assert verdicts(done, "sample") == ["666.05 666.05 666.05 passed", "506.44 506.44 506.44 passed"]
    assert harness("check", "--strict").returncode == 2


def tuned_to_the_published_figures():
    """Random rows whose noise is bent until it gives the two figures, since the real table may not be used."""
    from scipy.optimize import fsolve

    from harness.reference import cross_validate
    from harness.reference.chapter import CINEMA_FEATURES, cinema_experiment

    random = np.random.default_rng(0)
    table, noise = {name: random.integers(1000, size=100) * 1.0 for name in CINEMA_FEATURES}, random.normal(size=100)

    def miss(shape):
        table["sales"] = 10_000 + shape[0] * np.sign(noise) * np.abs(noise) ** shape[1]
        return np.subtract([s.mean for s in cross_validate(**cinema_experiment(table)).values()], [405.77, 321.53])

    miss(fsolve(miss, [400, 1]))
    return "\n".join([",".join(table), *(",".join(map(str, row)) for row in zip(*table.values(), strict=True))])


def test_a_zip_whose_tables_give_all_six_figures(tmp_path):
    with zipfile.ZipFile(tmp_path / "codes.zip", "w") as archive:
        archive.writestr("other/cinema.csv", "not this one")
        archive.writestr("datafiles/cinema.csv", tuned_to_the_published_figures())
        archive.writestr("datafiles/Survived.csv", survived_csv(shipped_survived()))
    done = harness("check", "--strict", env=os.environ | {"ML_DATA_DIR": str(tmp_path / "codes.zip")})
    assert done.returncode == 0, done.stdout
    assert verdicts(done, "cinema") == ["405.77 405.77 405.77 passed", "321.53 321.53 321.53 passed"]


def test_other_data_is_reported_as_such(tmp_path):
    (tmp_path / "CINEMA.CSV").write_text(SAMPLE)
    survived = shipped_survived()
    (tmp_path / "Survived.csv").write_text(survived_csv(survived | {"Age": survived["Age"][::-1]}), encoding="utf-8")
    done = harness("check", "--data", tmp_path)
    assert done.returncode == 1
    assert verdicts(done, "cinema") == ["405.77 666.05 666.05 data differs", "321.53 506.44 506.44 data differs"]
    assert "it has 103 rows, not 100" in done.stdout
    assert "differs from the published table in Age" in done.stdout


def test_a_folder_with_one_file_supplies_that_one(tmp_path):
    (tmp_path / "cinema.csv").write_text("Title\n\n" + SAMPLE.replace(",", ";").replace(".", ",").upper())
    data = book_data(tmp_path)
    assert data.survived.source == "the shipped Titanic columns"
    np.testing.assert_equal(data.cinema.columns, sample_cinema())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cinema.csv", SAMPLE.replace("actor", "actress"), "no column 'actor'"),
        ("cinema.csv", SAMPLE.replace("1199", "many"), "row 3, column 'SNS2': 'many' is not a finite number"),
        ("cinema.csv", SAMPLE.replace(",9918", ","), "row 3, column 'sales': the target is blank"),
        ("cinema.csv", SAMPLE[:100].rpartition("\n")[0], "too few"),
        ("Survived.csv", "Survived,Pclass,Sex,Age\n" + "2,1,male,3\n" * 10, "must be 0 or 1"),
        ("Survived.csv", "Survived,Pclass,Sex,Age\n" + "1,1,M,3\n" * 10, "neither male nor female"),
        ("data.zip", "not a zip", "not a readable zip"),
        ("other.csv", SAMPLE, "neither Survived.csv nor cinema.csv"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_the_data_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(CannotRun, match=message):
        book_data(tmp_path / name)


def test_a_mistake_in_the_data_exits_with_2(tmp_path):
    (tmp_path / "cinema.csv").write_text(SAMPLE.replace("1199", "many"))
    done = harness("check", "--data", tmp_path)
    assert (done.returncode, "Correct or empty the cell" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("bundled/golden/published.json", '"0.7811"', '"0.7812"', "FAILED"),
        (
            "bundled/golden/cases/mse.json",
            '"predicted":[1]},"expected":4,',
            '"predicted":[1]},"expected":5,',
            "mse/edge/one-row",
        ),
        ("reference/tree.py", "values <= thresholds", "values < thresholds", "1. tree_predict"),
    ],
)
def test_a_changed_golden_value_or_a_broken_reference_fails(tmp_path, file, old, new, words):
    copy = shutil.copytree(Path(package.__file__).parent, tmp_path / "harness")
    for name in ("golden", "data", "jars"):
        shutil.copytree(bundled(name), copy / "bundled" / name, dirs_exist_ok=True)
    (copy / file).write_bytes((copy / file).read_bytes().replace(old.encode(), new.encode()))
    done = harness("check", cwd=tmp_path)  # `python -m` finds the copy first
    assert done.returncode == 1
    assert words in done.stdout
