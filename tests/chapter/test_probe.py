import json
import sys
from itertools import combinations
from pathlib import Path

import pytest

from harness.chapter.hypotheses import deviations_in
from harness.chapter.probe_tables import CATALOGUE, probe_tables, tells_apart
from harness.operations.deviations.shuffling import GENERATOR_SWAPS, SHUFFLE_FAULTS
from harness.reference import GENERATORS
from tests.support import harness, port_command, verify, write_config


def probe(folder, *words):
    done = harness("probe", "--json", folder / "report.json", *words)
    return done, json.loads((folder / "report.json").read_bytes())


@pytest.mark.parametrize("generator", GENERATORS)
def test_the_tables_are_fair_and_expose_every_deviation(generator):
    experiments = [experiment for tables in probe_tables(generator) for experiment in tables[1:]]
    deviations = deviations_in(["Survived", "cinema"]) + [d for name, d in GENERATOR_SWAPS.items() if name != generator]
    deviations += SHUFFLE_FAULTS if generator == "java" else []
    assert all(experiment.is_fair() for experiment in experiments)
    assert [d.name for d in deviations if not any(tells_apart(experiment, d.name) for experiment in experiments)] == []


@pytest.mark.parametrize(
    "deviations",
    [
        [],
        ["leaf-tie-lowest-label"],
        ["entropy-for-gini"],
        ["zero-denominator-fails"],
        ["generator-go", "cinema-outlier-dropped"],
        ["generator-pcg64", "training-rows-sorted", "equal-goes-right"],
    ],
    ids="+".join,
)
def test_a_program_is_diagnosed(tmp_path, deviations):
    done, report = probe(tmp_path, "--", *port_command("chapter_program", *deviations))
    assert done.returncode == bool(deviations)
    assert [cause["deviation"] for cause in report["causes"]] == deviations


def test_a_port_in_harness_toml_can_be_a_program_with_its_own_generator(tmp_path):
    write_config(tmp_path, port_command("chapter_program", "generator-kotlin"), 'kind = "probe"\ngenerator = "kotlin"')
    done, report = verify(tmp_path)
    assert (done.returncode, report["passed"]) == (0, 30)


@pytest.mark.parametrize(
    ("script", "words"),
    [("print('accuracy: 0.7811')", "same figures"), ("print('hello')", "printed no figure"), ("exit(3)", "status 3")],
)
def test_a_program_that_cannot_be_probed(tmp_path, script, words):
    done, _ = probe(tmp_path, "--", sys.executable, "-c", script)
    assert (done.returncode, words in done.stdout) == (2, True)


@pytest.mark.toolchains
def test_the_javascript_example_conforms(tmp_path):
    done, report = probe(tmp_path, "--", "node", Path(__file__).parents[2] / "examples/javascript/chapter.js")
    assert (done.returncode, report["passed"]) == (0, 30)


def test_the_tables_tell_every_two_deviations_apart():
    experiments = [experiment for tables in probe_tables("java") for experiment in tables[1:]]
    pairs = combinations([deviation.name for deviation in deviations_in(["Survived", "cinema"])], 2)
    assert [pair for pair in pairs if not any(tells_apart(experiment, *pair) for experiment in experiments)] == []


def test_a_column_that_a_fault_makes_constant_may_be_ignored_or_be_fatal():
    cinema, fault = probe_tables("java")[0].cinema, (CATALOGUE["zero-taken-as-blank"],)
    assert cinema.figure("rmse", fault) > cinema.figure("rmse")
    assert (cinema.may_fail("rmse", fault), cinema.may_fail("rmse", ())) == (True, False)
