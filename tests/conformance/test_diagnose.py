import pytest

from harness import reference
from harness.conformance.diagnose import diagnose
from harness.operations import OPERATIONS
from tests.support import CORE, diagnosed, engine, named, run


def test_a_right_port_has_no_cause():
    assert named(diagnosed(engine())) == []


@pytest.mark.parametrize(
    ("deviation", "operation", "following"),
    [
        ("generator-kotlin", "shuffle", {"k_fold", "cross_validate"}),
        ("training-rows-sorted", "k_fold", {"cross_validate"}),
        ("false-positives-and-negatives-swapped", "confusion_matrix", {"precision", "recall", "cross_validate"}),
        ("leaf-tie-lowest-label", "tree_predict", {"cross_validate"}),
        ("pooled-confusion-matrix", "cross_validate", set()),
    ],
)
def test_what_follows_folds_under_the_root(deviation, operation, following):
    result = diagnosed(engine(), deviation)
    assert named(result) == [(operation, deviation)]
    assert {outcome.case.operation for outcome in result.causes[0].followers} == following
    assert len(result.causes[0].failures + result.causes[0].followers) == result.counts()["failed"]


@pytest.mark.parametrize(
    "faults",
    [
        [("k_fold", "remainder-in-last-fold"), ("fill_mean", "fill-with-median")],
        [("tree_predict", "leaf-tie-lowest-label"), ("tree_predict", "equal-goes-right")],
        [("shuffle", "generator-go"), ("k_fold", "training-rows-sorted")],
        [("k_fold", "training-rows-sorted"), ("cross_validate", "rmse-root-of-mean-mse")],
    ],
)
def test_two_independent_faults(faults):
    assert sorted(named(diagnosed(engine(), *(name for _, name in faults)))) == sorted(faults)


def test_a_fault_shows_through_an_operation_that_the_port_does_not_list():
    assert named(diagnosed(engine(["cross_validate"]), "generator-dotnet")) == [("cross_validate", "generator-dotnet")]


def test_a_port_that_declares_its_generator_conforms_with_it():
    result = diagnosed(engine(CORE, ["kotlin"]))
    assert result.exit_status == 0
    assert {o.case.generator for o in result.outcomes if o.status == "passed"} == {None, "kotlin"}


def test_a_deviation_that_fits_all_answers_but_one_is_not_named():
    def nearly_percent(args):
        return OPERATIONS["accuracy"].checked_answer(args) * (101 if len(args["actual"]) == 140 else 100)

    (cause,) = diagnosed(engine(["accuracy"], accuracy=nearly_percent)).causes
    assert (cause.deviation, cause.title) == (None, "unexplained")
    assert len(cause.example.case.arguments()["actual"]) == 1


def test_a_few_wrong_labels_are_not_blamed_on_a_deviation_that_leaves_a_choice():
    def merging_long_labels(args):
        merged = {label: next(other for other in args["y"] if other[:32] == label[:32]) for label in args["y"]}
        return OPERATIONS["tree_predict"].checked_answer(args | {"y": [merged[label] for label in args["y"]]})

    (cause,) = diagnosed(engine(["tree_predict"], tree_predict=merging_long_labels)).causes
    assert cause.deviation is None
    assert cause.summary.endswith("labels that are merged or rewritten.")


def test_an_unexplained_root_still_takes_its_followers(monkeypatch):
    shuffle = reference.shuffle
    for module in (reference, reference.resampling):
        monkeypatch.setattr(module, "shuffle", lambda *args, **named: shuffle(*args, **named)[::-1])
    result = run(engine())
    monkeypatch.undo()
    (cause,) = diagnose(result.by_operation())
    assert (cause.operation, cause.deviation) == ("shuffle", None)
    assert {outcome.case.operation for outcome in cause.followers} == {"k_fold", "cross_validate"}


def test_all_deviations_that_fit_are_listed():
    (cause,) = diagnosed(engine(["precision"]), "precision-recall-swapped").causes
    assert cause.title == "precision-recall-swapped or false-positives-and-negatives-swapped"


def test_nan_written_as_null_is_still_diagnosed():
    def nulled(args):
        score = OPERATIONS["recall"].checked_answer(args)
        return None if score == "NaN" else score

    assert named(diagnosed(engine([], recall=nulled), "zero-denominator-nan")) == [("recall", "zero-denominator-nan")]
