import json

import pytest

from harness.errors import CannotRun
from harness.suite.load import Filter, load_suite
from tests.support import engine, run_cases, suite

CASE = {"id": "mse/mine", "args": {"actual": [1], "predicted": [3]}, "expected": 4}
FILE = {"format": 1, "suite": "mine", "operation": "mse", "level": "core", "cases": [CASE]}


def load(folder, file, **dump):
    (folder / "mse.json").write_text(json.dumps(file, **dump), encoding="utf-8-sig", newline="\r\n")
    return load_suite(folder)


def test_a_file_of_format_1_runs_however_it_is_laid_out(tmp_path):
    assert [o.status for o in run_cases(engine(), load(tmp_path, FILE, indent=2).cases)] == ["passed"]


def test_the_digest_follows_the_content(tmp_path):
    assert load(tmp_path, FILE).digest != load(tmp_path, FILE | {"cases": [CASE | {"expected": 5}]}).digest


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format"),
        ({"cases": [CASE, CASE]}, "occurs twice"),
        ({"cases": [CASE | {"id": "mae/mine"}]}, "does not start with mse/"),
        ({"cases": [CASE | {"rejected": "empty"}]}, "either"),
        ({"cases": [CASE | {"args": [1]}]}, "object"),
        ({"cases": [CASE | {"expectd": 1}]}, "expectd"),
        ({"cases": [CASE | {"tolerance": {"absolute": -1}}]}, "negative"),
    ],
)
def test_a_malformed_file_is_refused(tmp_path, change, message):
    with pytest.raises(CannotRun, match=message):
        load(tmp_path, FILE | change)


@pytest.mark.parametrize("number", ["1e999", "9" * 5000], ids=["float", "integer"])
def test_a_number_out_of_range_is_told_plainly(tmp_path, number):
    (tmp_path / "f.json").write_text(json.dumps(FILE | {"cases": [CASE | {"expected": "?"}]}).replace('"?"', number))
    with pytest.raises(CannotRun, match="cannot be read"):
        run_cases(engine(), load_suite(tmp_path).cases)


def test_filters_combine():
    chosen = Filter(operations=("mse", "r2"), tags=("pitfall",), ids=("*/cancellation",)).apply(suite())
    assert [case.id for case in chosen] == ["mse/pitfall/cancellation", "r2/pitfall/cancellation"]
    with pytest.raises(CannotRun, match="no operation 'mes'"):
        Filter(operations=("mes",)).apply(suite())
