from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.reference import fit_tree, tree_predict


def plain_tree(rows, depth, new):
    """The specification word for word, in fractions."""

    def impurity(side):
        return len(side) - Fraction(sum(n * n for n in Counter(label for _, label in side).values()), len(side))

    candidates = []
    for column in range(len(new)):
        for low, high in pairwise(sorted({x[column] for x, _ in rows})):
            threshold = Fraction(low + high, 2)
            sides = [[row for row in rows if (row[0][column] <= threshold) == left] for left in (True, False)]
            candidates.append((sum(map(impurity, sides)), column, threshold, sides))
    if depth == 0 or not impurity(rows) or not candidates:
        return Counter(label for _, label in rows).most_common(1)[0][0]
    _, column, threshold, sides = min(candidates)
    return plain_tree(sides[new[column] > threshold], depth and depth - 1, new)


POINT = st.tuples(st.integers(0, 4), st.integers(0, 2), st.integers(0, 8))
ROWS = st.lists(st.tuples(POINT, st.sampled_from("cab")), min_size=1, max_size=25)


@settings(max_examples=300)
@given(ROWS, st.none() | st.integers(0, 4), st.lists(POINT, min_size=1, max_size=5))
def test_ties_are_decided_exactly(rows, depth, new):
    x, y = zip(*rows, strict=True)
    assert list(tree_predict(x, y, depth, new)) == [plain_tree(rows, depth, point) for point in new]


@given(ROWS, st.integers(0, 4))
def test_a_tree_cut_back_is_the_shallower_tree(rows, depth):
    x, y = zip(*rows, strict=True)
    assert list(fit_tree(x, y).cut(depth)(x)) == list(fit_tree(x, y, depth)(x))


@given(ROWS, st.integers(0, 3))
def test_scores_are_the_shares_in_the_leaves(rows, depth):
    x, y = zip(*rows, strict=True)
    tree = fit_tree(x, y, depth)
    leaves = tree.leaves(x)
    assert tree.scores(x, "a").tolist() == [np.mean(np.array(y)[leaves == leaf] == "a") for leaf in leaves]


def test_extreme_values_are_separated():
    for low, high in ((1 + 2**-52, 1 + 2**-51), (1.6e308, 1.7e308), (0, 5e-324), (-5e-324, 0)):
        assert list(tree_predict([[low], [high]], "ab", 1, [[low], [high]])) == ["a", "b"]


def test_depth_is_not_limited_by_recursion():
    x, y = np.arange(1500)[:, None], np.arange(1500) % 2
    assert np.array_equal(tree_predict(x, y, None, x), y)


@given(ROWS, st.integers(1, 50))
def test_searching_the_columns_in_blocks_changes_nothing(rows, cells):
    x, y = zip(*rows, strict=True)
    grid = list(product(range(5), range(3), range(9)))
    with patch("harness.reference.tree._CELLS_AT_ONCE", cells):
        in_blocks = tree_predict(x, y, None, grid)
    assert list(in_blocks) == list(tree_predict(x, y, None, grid))


def test_impurities_closer_than_rounding_are_told_apart():
    """The later of two columns is better, by about one part in 10^15."""
    a, b, cuts = 60_000, 60_001, [(1, 1), (2, 2)]
    x = [[row >= cut[label] for cut in cuts] for label, size in enumerate((a, b)) for row in range(size)]
    purities = [sum(Fraction(i * i + j * j, i + j) for i, j in ((p, q), (a - p, b - q))) for p, q in cuts]
    assert 0 < (purities[1] - purities[0]) / purities[1] < 1e-12
    assert fit_tree(x, [0] * a + [1] * b, 1).levels[0].column.tolist() == [1]
