"""What it takes to diagnose a library: many deviations at once, and some that leave a choice open."""

import pytest

from harness.operations import OPERATIONS
from harness.operations.choice import choose, ways
from tests.support import diagnosed, engine

TREE = ["tree_predict"]


def deviations(result):
    return {cause.deviation for cause in result.causes}


@pytest.mark.parametrize(
    "names",
    [
        {"leaf-tie-lowest-label", "equal-goes-right", "depth-one-too-many", "split-tie-last-column"},
        {"leaf-tie-lowest-label", "depth-zero-refused", "float32-features", "split-tie-any-column"},
    ],
)
def test_four_deviations_at_once_are_all_named(names):
    assert deviations(diagnosed(engine(TREE), *sorted(names))) == names


def test_an_open_choice_does_not_excuse_one_wrong_label():
    def spoiled(args):
        labels = OPERATIONS["tree_predict"].checked_answer(args)
        return [args["y"][-1], *labels[1:]] if len(args["y"]) == 600 else labels

    assert deviations(diagnosed(engine(TREE, tree_predict=spoiled), "split-tie-any-column")) == {None}


def test_every_way_of_choosing_is_tried_once():
    def word():
        first = choose(lambda _: "ab")
        return first + choose(lambda _: "xy" if first == "a" else "z")

    assert list(ways(word, None)) == ["ax", "ay", "bz"]
