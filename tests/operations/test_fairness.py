"""Correct ports that round differently from the reference must pass every case."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from harness.conformance.judge import run_cases
from harness.conformance.result import PortResult
from harness.operations.deviation import Deviation, applied, instead
from harness.operations.fairness.tree import certain_labels
from harness.reference import linear, tree
from harness.reference.inputs import as_labels, as_numbers, as_table, paired
from tests.support import engine, suite


def failures(operations, function, replacement):
    cases = [case for case in suite().cases if "260-classes" not in case.id]  # too slow for the plain tree below
    with applied([Deviation("correct", "", "", {function: instead(replacement)})]):
        result = PortResult(name="", outcomes=run_cases(engine(operations), cases))
    assert result.counts()["passed"] > 200
    return [outcome.case.id for outcome in result.outcomes if outcome.difference]


def gini_by_subtraction(counts):
    impurity = 1.0
    for count in counts.values():
        impurity -= (count / counts.total()) ** 2
    return impurity


def gini_in_any_order(counts, order=random.Random(0)):  # noqa: B008
    shares = [count / counts.total() for count in counts.values()]
    return sum(share * (1 - share) for share in order.sample(shares, len(shares)))


IMPURITIES = {
    "weighted": lambda left, right, n: (
        left.total() / n * gini_by_subtraction(left) + right.total() / n * gini_by_subtraction(right)
    ),
    "gain": lambda left, right, n: (
        -(
            gini_by_subtraction(Counter(dict(sorted((left + right).items()))))
            - left.total() / n * gini_in_any_order(left)
            - (1 - left.total() / n) * gini_in_any_order(right)
        )
    ),
}


def rounding_tree(impurity):
    def grow(rows, depth):
        votes, best = Counter(label for _, label in rows), None
        for column in range(len(rows[0][0])) if depth != 0 and len(votes) > 1 else ():
            left = Counter()
            for (low, label), (high, _) in pairwise(sorted((x[column], label) for x, label in rows)):
                left[label] += 1
                if low != high:
                    candidate = (impurity(left, votes - left, len(rows)), column, low + (high - low) / 2)
                    best = min(best or candidate, candidate)
        if not best:
            return lambda _: votes.most_common(1)[0][0]
        _, column, threshold = best
        sides = [
            grow([r for r in rows if (r[0][column] > threshold) == right], depth and depth - 1) for right in (0, 1)
        ]
        return lambda x: sides[x[column] > threshold](x)

    def fit(x, y, depth):
        rows, labels = paired(as_table(x), as_labels(y))
        predict = grow(list(zip(rows.tolist(), labels, strict=True)), depth)
        return lambda new: [predict(row) for row in as_table(new).tolist()]

    return fit


@pytest.mark.parametrize("formula", IMPURITIES)
def test_trees_in_floating_point(formula):
    assert failures(["tree_predict", "cross_validate"], tree.fit_tree, rounding_tree(IMPURITIES[formula])) == []


SOLVERS = {
    "normal equations": lambda a, y: np.linalg.solve(a.T @ a, a.T @ y),
    "inverse": lambda a, y: np.linalg.inv(a.T @ a) @ a.T @ y,
    "pseudo-inverse of the normal equations": lambda a, y: np.linalg.pinv(a.T @ a) @ (a.T @ y),
    "svd": lambda a, y: np.linalg.lstsq(a, y)[0],
}


@pytest.mark.parametrize("solver", SOLVERS)
def test_least_squares_by_other_methods(solver):
    def fit(x, y):
        rows, targets = paired(as_table(x), as_numbers(y))
        weights = SOLVERS[solver](np.insert(rows, 0, 1, axis=1), targets)
        return lambda new: np.insert(as_table(new), 0, 1, axis=1) @ weights

    assert failures(["linear_predict", "cross_validate"], linear.fit_linear, fit) == []


def test_a_tie_that_rounding_could_decide_is_unfair():
    x, y = [[0], [1], [2]], ["a", "b", "a"]  # two mirrored splits, weighted by thirds
    assert certain_labels(x, y, 1, [[0], [1], [2]]) == ["a", None, None]
    assert certain_labels([[0.1], [0.3]], ["a", "b"], 1, [[0.2], [0.25]]) == [None, "b"]
    assert certain_labels([[0, 0], [1, 1]], ["a", "b"], 1, [[0, 1], [0.5, 1]]) == ["a", "a"]
