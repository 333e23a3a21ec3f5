import json
import os

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from harness import reference
from harness.errors import CannotRun
from harness.evaluation.dataset import prepare
from harness.evaluation.run import evaluate
from harness.evaluation.settings import RESAMPLINGS, ModelChoice, Settings
from harness.files import bundled
from harness.tables.read import read_table
from tests.support import harness, port_command, verify

SURVIVED = bundled("data") / "survived.csv"


def frame(rows=60):
    random = np.random.default_rng(0)
    size, town = random.normal(10, 3, rows).round(2), random.choice(["a", "b", "c"], rows)
    price = (3 * size + 5 * (town == "b") + random.normal(size=rows)).round(2)
    size[::7] = np.nan
    return pd.DataFrame({"size": size, "town": town, "price": price, "sold": np.where(price > 31, "yes", "no")})


def run(table, target, *models, **options):
    settings = Settings(target=target, models=tuple(map(ModelChoice.parse, models)), **options)
    return evaluate(prepare(read_table(table.to_csv(index=False).encode(), "t.csv", [target]), settings), settings)


def test_blanks_and_text_are_learned_from_each_training_fold_as_scikit_learn_does():
    table = frame()
    steps = make_column_transformer((SimpleImputer(), ["size"]), (OneHotEncoder(drop="first"), ["town"]))
    folds = [(split["train"], split["test"]) for split in reference.k_fold(60, 5, 0)]
    theirs = cross_val_score(make_pipeline(steps, LinearRegression()), table, table["price"], cv=folds, scoring="r2")
    (ours,) = run(table, "price", ignore=("sold",)).models
    assert (ours.name, list(ours.metrics["r2"].folds)) == ("linear", pytest.approx(theirs, rel=1e-9))


@pytest.mark.parametrize("options", [{}, {"tune": "grid"}, {"tune": "random", "trials": 2}])
def test_a_test_row_has_no_influence_on_the_model_that_scores_it(options):
    table, tested = frame(), reference.k_fold(60, 5, 0)[0]["test"]
    spoiled = table.copy()
    spoiled.loc[tested[0], ["size", "town", "sold"]] = [1e6, "new", "no"]
    before, after = (run(t, "sold", ignore=("price",), **options).models[0] for t in (table, spoiled))
    assert before.depths[0] == after.depths[0]
    assert before.outcomes[0].predicted[1:].tolist() == after.outcomes[0].predicted[1:].tolist()


def test_tuning_is_the_references_nested_cross_validation():
    table = frame().dropna()
    (ours,) = run(table, "sold", features=("size",), tune="grid", depths=(0, 1, None)).models
    nested = reference.nested_cross_validate(table[["size"]], table["sold"], [0, 1, None], 5, 5, 0, "java", "accuracy")
    assert (ours.depths, ours.metrics["accuracy"].folds) == (nested["best_depths"], nested["folds"])


@pytest.mark.parametrize("resampling", RESAMPLINGS)
def test_every_resampling_scores_and_identical_models_get_p_of_1(resampling):
    evaluation = run(frame(), "sold", "tree", "tree", resampling=resampling)
    assert evaluation.models[0].metrics["accuracy"].mean > 0.9
    assert {comparison.result["p_value"] for comparison in evaluation.comparisons} == {1}


def test_two_models_are_compared_by_the_corrected_test():
    evaluation = run(frame(), "price", "linear", "tree:2", ignore=("sold",))
    linear, tree = (list(model.metrics["rmse"].folds) for model in evaluation.models)
    assert evaluation.comparisons[0].result == reference.corrected_t_test(linear, tree, 4, 1)
    assert np.mean(linear) < np.mean(tree) < frame()["price"].std()


@pytest.mark.parametrize(
    ("change", "target", "message"),
    [
        (
            lambda t: t.assign(price=t["price"].mask(t.index == 3)),
            "price",
            "row 5, column 'price': the target is blank",
        ),
        (lambda t: t.assign(sold=t["sold"].mask(t.index == 0, "YES")), "sold", "only in case"),
        (lambda t: t.assign(sold=t["sold"].mask(t.index == 0, "NA")), "sold", "row 2.*may stand for a blank"),
        (lambda t: t.assign(twice=2 * t["size"]), "price", "column 'twice' is a combination"),
        (lambda t: t.assign(sold="yes"), "sold", "'sold' is 'yes' in every row"),
        (lambda t: t.assign(price=7), "price", "'price' is '7' in every row"),
        (lambda t: t.head(4), "price", "Cannot split the 4 rows"),
        (
            lambda t: t.assign(size=t["size"].astype(object).mask(t.index % 3 == 0, "unknown")),
            "price",
            "row 2, column 'size'",
        ),
        (lambda t: t[["price"]], "price", "no column to predict"),
        (lambda t: t.assign(price=t["price"] * 1e300), "price", "too large"),
    ],
)
def test_a_table_that_cannot_be_evaluated_is_told_why(change, target, message):
    with pytest.raises(CannotRun, match=message):
        run(change(frame()), target)


def test_columns_that_say_nothing_are_left_out_with_a_note():
    evaluation = run(frame().assign(same=1, name=[f"n{row}" for row in range(60)], empty=None), "price")
    assert [feature.name for feature in evaluation.data.features] == ["size", "town", "sold"]
    assert len(evaluation.notes) == 3


def test_the_command_writes_scores_and_cases_that_gate_a_port(tmp_path):
    words = ["evaluate", SURVIVED, "--target", "survived", "--max-depth", 2, "--freeze", "frozen", "--json", "e.json"]
    assert harness(*words, cwd=tmp_path).returncode == 0
    report = json.loads((tmp_path / "e.json").read_bytes())
    assert (report["rows"], len(report["metrics"]["f1"]["folds"])) == (891, 5)
    assert report["metrics"]["accuracy"]["mean"] == pytest.approx(0.7811, abs=5e-5)
    done, gate = verify(tmp_path, "--suite", "frozen", "--", *port_command("deviating"))
    assert (done.returncode, gate["passed"], gate["unsupported"]) == (0, 31, 0)
    done, gate = verify(tmp_path, "--suite", "frozen", "--", *port_command("deviating", "fill-with-median"))
    assert (done.returncode, gate["causes"][0]["deviation"]) == (1, "fill-with-median")

    first = {path: path.read_bytes() for path in (tmp_path / "frozen").iterdir()}
    harness(*words, "--seed", 1, cwd=tmp_path)
    assert all(path.read_bytes() == content for path, content in first.items())
    assert len(list((tmp_path / "frozen").iterdir())) == 2 * len(first)


def test_a_report_never_overwrites_the_table(tmp_path):
    frame().to_csv(tmp_path / "t.csv")
    assert harness("evaluate", "t.csv", "--target", "sold", "--json", "./t.csv", cwd=tmp_path).returncode == 2
    assert len(pd.read_csv(tmp_path / "t.csv")) == 60


def test_a_japanese_column_name_under_an_ascii_locale(tmp_path):
    frame().rename(columns={"sold": "結果"}).to_csv(tmp_path / "t.csv", index=False)
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    typed = os.fsdecode("結果".encode())  # the same bytes, whatever the locale of the tests
    assert harness("evaluate", tmp_path / "t.csv", "--target", typed, env=os.environ | locale).returncode == 0


def test_scores_that_a_split_cannot_define_are_pointed_out():
    rare = frame().assign(sold=["yes"] * 2 + ["no"] * 58)
    assert "no positive row" in run(rare, "sold").notes[0]
    with pytest.raises(CannotRun, match="r2 means nothing"):
        run(frame(), "price", resampling="leave-one-out", metrics=("r2",))
