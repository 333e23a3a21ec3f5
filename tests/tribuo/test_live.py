"""The reference against the real jars in a real JVM."""

from pathlib import Path

import pytest

from harness import reference
from harness.chapter.data import shipped_survived
from harness.chapter.tribuo import tribuo_config
from harness.compare import Tolerance, first_difference
from harness.conformance.verify import connect
from harness.operations import OPERATIONS
from harness.operations.draw import Draw
from harness.protocol.messages import Request
from harness.reference.chapter import survived_experiment
from harness.suite.make import as_raw
from harness.wire import to_wire


@pytest.fixture(scope="module")
def tribuo():
    with connect(tribuo_config(), Path()) as port:
        yield port


def ask(tribuo, operation, inputs):
    replies = tribuo.replies([Request(operation, as_raw(to_wire(args))) for args in inputs])
    return [reply.value() if reply.kind == "result" else f"{reply.kind}: {reply.text}" for reply in replies]


def test_it_is_tribuo_4_3_2(tribuo):
    assert tribuo.hello().name.startswith("Tribuo 4.3.2 on Java")


@pytest.mark.parametrize("generator", ["java", "splittable"])
def test_ten_thousand_shuffles_and_splits_are_identical(tribuo, generator):
    draw = Draw(f"live {generator}")
    draw.generator = generator
    folds = [OPERATIONS["k_fold"].strategy(draw) for _ in range(10_000)]
    shuffles = [{"n": args["n"], "seed": args["seed"], "generator": generator} for args in folds]
    shuffles += [{"n": 300_000, **draw.seeding()} for _ in range(2)]  # about ten rejections each
    assert ask(tribuo, "shuffle", shuffles) == [reference.shuffle(**args).tolist() for args in shuffles]
    assert ask(tribuo, "k_fold", folds) == [to_wire(reference.k_fold(**args)) for args in folds]


MEASURES = "confusion_matrix accuracy precision recall f1 f_beta mse rmse mae macro_precision macro_recall macro_f1"
OTHERS = "multiclass_confusion_matrix roc_curve roc_auc average_precision micro_f1"
SPLITTERS = "bootstrap repeated_k_fold hold_out_by_training_fraction"


@pytest.mark.parametrize("name", f"{MEASURES} {OTHERS} {SPLITTERS}".split())
def test_random_inputs_agree_to_twelve_digits(tribuo, name):
    draw = Draw(f"live {name}")
    draw.generator = "splittable" if name in ("bootstrap", "repeated_k_fold") else "java"
    inputs = [OPERATIONS[name].draw(draw) for _ in range(300)]
    for args, answer in zip(inputs, ask(tribuo, name, inputs), strict=True):
        assert first_difference(OPERATIONS[name].answer(args), answer, Tolerance(relative=1e-12)) is None, args


@pytest.mark.parametrize(
    ("seed", "printed"), [("0", "0.7811 0.7759 0.6306 0.6833"), ("1", "0.7677 0.8362 0.5555 0.6417")]
)
def test_its_own_tree_on_survived(tribuo, seed, printed):
    """With seed 1 a leaf is tied, and goes to the lowest label."""
    (scores,) = ask(tribuo, "cross_validate", [survived_experiment(shipped_survived(), seed)])
    assert " ".join(f"{metric['mean']:.4f}" for metric in scores.values()) == printed


def test_differences_on_inputs_that_the_suite_leaves_out_as_unfair(tribuo):
    adjacent = [[1 + 2**-52], [1 + 2**-51]]
    assert ask(tribuo, "tree_predict", [{"x": adjacent, "y": ["a", "b"], "max_depth": 1, "x_new": adjacent}]) == [
        ["a", "a"]
    ]
    (answer,) = ask(tribuo, "linear_predict", [{"x": [[0, 5], [1, 5], [2, 5]], "y": [1, 3, 4], "x_new": [[1, 5]]}])
    assert answer.startswith("error: java.lang.NullPointerException")
