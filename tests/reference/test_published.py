"""Figures from the chapter, from the independent implementation and from the textbook."""

import numpy as np
import pytest

from harness import reference
from harness.chapter.data import sample_cinema, shipped_survived
from harness.operations import DEVIATIONS
from harness.operations.deviation import applied
from harness.reference.chapter import cinema_experiment, survived_experiment


def means(arguments):
    return [scores.mean for scores in reference.cross_validate(**arguments).values()]


@pytest.mark.parametrize(
    ("seed", "deviations", "printed"),
    [
        (0, [], "0.7811 0.7759 0.6306 0.6833"),
        (1, [], "0.7677 0.7971 0.5909 0.6548"),
        (1, ["leaf-tie-lowest-label"], "0.7677 0.8362 0.5555 0.6417"),
        (6, [], "0.7767 0.8200 0.5708 0.6535"),
        (6, ["training-rows-sorted"], "0.7767 0.7876 0.6108 0.6704"),
        (0, ["leaf-tie-lowest-label", "training-rows-sorted", "fill-with-median"], "0.7811 0.7759 0.6306 0.6833"),
    ],
)
def test_survived(seed, deviations, printed):
    with applied(DEVIATIONS[name] for name in deviations):
        assert " ".join(f"{mean:.4f}" for mean in means(survived_experiment(shipped_survived(), seed))) == printed


def test_survived_folds():
    outcomes = reference.cross_validate(**survived_experiment(shipped_survived()))["f1"].outcomes
    matrices = [tuple(reference.confusion_matrix(*fold, "1").values()) for fold in outcomes]
    assert matrices == [(51, 19, 16, 93), (42, 21, 20, 95), (50, 18, 21, 89), (31, 6, 33, 108), (41, 4, 37, 96)]


@pytest.mark.parametrize(
    ("seed", "figures"), [(0, [666.045067352175, 506.436646757268]), (1, [631.963870062560, 491.372093418088])]
)
def test_sample_cinema(seed, figures):
    assert means(cinema_experiment(sample_cinema(), seed)) == pytest.approx(figures, rel=1e-12)


def test_hold_out_and_its_error_rate():
    split = reference.hold_out(1000, 0.3, 0)
    assert (len(split["train"]), len(split["test"])) == (700, 300)
    assert reference.error_rate([1] * 300, [0] * 90 + [1] * 210) == 0.3


def test_out_of_bag_share_tends_to_one_over_e():
    assert len(reference.bootstrap(200_000, 0)["test"]) / 200_000 == pytest.approx(0.368, abs=0.002)


def test_likeliest_number_of_errors():
    chances = [reference.binomial_probability(errors, 10, 0.3) for errors in range(11)]
    assert (np.argmax(chances), round(max(chances), 9)) == (3, 0.266827932)


def test_separable_scores():
    assert reference.roc_auc([0, 1, 0, 1, 1, 0, 0, 1], [0.1, 0.4, 0.35, 0.8, 0.6, 0.2, 0.1, 0.9], 1) == 1
