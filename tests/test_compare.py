import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.compare import Tolerance, first_difference

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=6,
)


@given(JSON, JSON)
def test_no_difference_means_equal(first, second):
    assert first_difference(first, first) is None
    assert first == second or first_difference(first, second)


@pytest.mark.parametrize(("expected", "actual"), [(1, 1.0), (0, -0.0), ({"a": 1, "b": 2}, {"b": 2, "a": 1})])
def test_equal(expected, actual):
    assert first_difference(expected, actual) is None


@pytest.mark.parametrize(
    ("expected", "actual", "text"),
    [
        (1, True, "result: expected 1, got true (wrong type: a boolean for a number)"),
        ([0, 1], [False, True], "result[0]: expected 0, got false (wrong type: a boolean for a number)"),
        (["1"], [1], 'result[0]: expected "1", got 1 (wrong type: a number for a string)'),
        (0, "NaN", 'result: expected 0, got "NaN"'),
        ([{"test": [1, 2]}], [{"test": [1, 3]}], "result[0].test[1]: expected 2, got 3"),
        ([1, 2], [1], "result: expected 2 items, got 1"),
        ({"tp": 1}, {"TP": 1}, 'result: expected the keys ["tp"], got ["TP"]'),
    ],
)
def test_the_first_difference_is_named(expected, actual, text):
    assert str(first_difference(expected, actual)) == text


def test_tolerance_is_absolute_plus_relative():
    close = Tolerance(relative=0.25, absolute=1)
    assert [close(-8, actual) for actual in (-11.5, -11, -5, -4.5, 10**400)] == [False, True, True, False, False]
