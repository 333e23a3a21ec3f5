import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from harness.files import bundled
from harness.operations import OPERATIONS
from tests.support import CORE, suite

CASES = {case.id: case for case in suite().cases}


def test_the_generated_files_are_current():
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-m", "authoring"], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_size_and_coverage():
    assert sum(case.operation in CORE and case.generator in (None, "java") for case in CASES.values()) >= 2000
    assert sum(path.stat().st_size for path in bundled("golden").rglob("*.json")) < 5_000_000
    assert suite().levels == {name: operation.level for name, operation in OPERATIONS.items()}


def test_every_case_has_tags_and_a_witness_besides_the_reference():
    assert [c.id for c in CASES.values() if not c.tags or not set(c.witnesses) - {"reference"}] == []


def test_files_follow_the_published_schema():
    validator = jsonschema.Draft202012Validator(json.loads((bundled("golden") / "schema.json").read_bytes()))
    for path in (bundled("golden") / "cases").glob("*.json"):
        file = json.loads(path.read_bytes())
        file["cases"] = [case for case in file["cases"] if "large" not in case["tags"]][::3]
        validator.validate(file)
        file["cases"][0]["args"]["surplus"] = 1
        assert not validator.is_valid(file | {"cases": file["cases"][:1]})


@pytest.mark.parametrize(
    ("case", "right"),
    [
        ("roc_auc/pitfall/tied-scores", 0.875),
        ("average_precision/pitfall/all-tied-positive-first", 1 / 3),
        ("average_precision/pitfall/all-tied-one-in-four", 0.25),
        ("roc_auc/pitfall/tiny-scores", 1),
        ("macro_f1/pitfall/class-never-occurs", 1),
        ("mcc/pitfall/overflow", 0.9672131147540983),
        ("r2/pitfall/cancellation", 0.5),
        ("r2/pitfall/doubled", -6),
        ("log_loss/pitfall/coin", 0.6931471805599453),
        ("mcnemar/pitfall/b2-c2", {"statistic": 2, "p_value": 1}),
    ],
)
def test_faults_of_real_libraries_are_cases(case, right):
    assert CASES[case].expectation() == right


def test_faults_of_real_splitters_are_cases():
    assert len(CASES["hold_out/pitfall/n9-fraction0.25"].expectation()["test"]) == 3
    splits = CASES["stratified_k_fold/pitfall/three-classes-of-four"].expectation()
    assert [len(split["test"]) for split in splits] == [4, 4, 4]
    seeded = (CASES[f"stratified_k_fold/pitfall/two-classes-of-three/{seed}"].expectation() for seed in range(200))
    assert len({frozenset(frozenset(split["test"]) for split in splits) for splits in seeded}) == 6
