import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import reference
from harness.reference import InvalidInput
from harness.reference.encoding import encode

CONTAINERS = [list, tuple, np.array, lambda v: pd.Series(v, index=range(len(v), 0, -1)), pd.Categorical]
LABELS = [(0, 1, 2), (-5, 10**12, 7), ("a", "b", "ab"), (0.5, 1.5, 2.0)]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1), st.sampled_from(LABELS), st.data())
def test_any_container_and_label_type_gives_one_result(pairs, labels, data):
    actual, predicted = ([labels[code] for code in column] for column in zip(*pairs, strict=True))
    wrapped = [data.draw(st.sampled_from(CONTAINERS))(column) for column in (actual, predicted)]
    text = [[str(label) for label in column] for column in (actual, predicted)]
    assert reference.confusion_matrix(*wrapped, labels[0]) == reference.confusion_matrix(*text, str(labels[0]))
    assert np.array_equal(
        reference.multiclass_confusion_matrix(*wrapped, labels),
        reference.multiclass_confusion_matrix(*text, [str(label) for label in labels]),
    )
    for metric in (reference.accuracy, reference.macro_f1, reference.mcc, reference.balanced_error):
        assert metric(*wrapped) == pytest.approx(metric(*text), abs=1e-14)


def test_labels_of_mixed_and_compound_types_stay_apart():
    labels = [1, "1", (1, 2), frozenset([1])]
    assert reference.accuracy(labels, ["1", 1, (1, 2), frozenset([1])]) == 0.5
    for label in labels:
        assert reference.confusion_matrix(labels, labels, label) == {"tp": 1, "fp": 0, "fn": 0, "tn": 3}
    rows = [[0], [1], [2], [3]]
    assert list(reference.tree_predict(rows, labels, None, rows)) == labels


def test_a_tree_returns_labels_of_the_type_it_was_given():
    predicted = reference.tree_predict(pd.DataFrame({"a": [0, 1]}), pd.Series([True, False]), 1, [[0], [1]])
    assert (predicted.dtype, predicted.tolist()) == (bool, [True, False])


@pytest.mark.parametrize("missing", [None, math.nan, pd.NA, pd.NaT])
def test_a_missing_label_is_rejected(missing):
    with pytest.raises(InvalidInput, match="missing"):
        reference.accuracy(["a", missing], ["a", "b"])


def test_a_missing_date_or_a_masked_value_is_rejected():
    dates, masked = np.array(["2020-01-01", "NaT"], "datetime64[D]"), np.ma.array([1, 9, 3], mask=[0, 1, 0])
    with pytest.raises(InvalidInput, match="missing"):
        reference.accuracy(dates, dates)
    for metric in (reference.accuracy, reference.mae):
        with pytest.raises(InvalidInput, match="masked"):
            metric(masked, [1, 2, 3])


@pytest.mark.parametrize("fit", [reference.fit_tree, reference.fit_linear])
def test_a_data_frame_with_its_columns_in_another_order_is_rejected(fit):
    x, y = pd.DataFrame({"a": [0, 1, 2], "b": [5, 3, 4]}), [0, 1, 2]
    predict = fit(x, y)
    assert predict(x) == pytest.approx(y)
    assert predict(x.to_numpy()) == pytest.approx(y)
    with pytest.raises(InvalidInput, match=r"\('a', 'b'\), in that order"):
        predict(x[["b", "a"]])


def test_nan_is_a_blank_only_where_there_is_no_other_way_to_write_one():
    assert reference.fill_mean(pd.Series([1, None, 3])).tolist() == [1, 2, 3]
    assert reference.fill_mean(pd.Series([1, None, 3], dtype="Int64")).tolist() == [1, 2, 3]
    assert reference.fill_mean(pd.array([1, None, 3], dtype="Int64")).tolist() == [1, 2, 3]
    with pytest.raises(InvalidInput):
        reference.fill_mean([1, math.nan, 3])


def test_inputs_are_not_changed():
    actual, predicted, x = np.array([3.0, 1, 2]), np.array([1.0, 5, 2]), np.asfortranarray([[1.0], [2], [4]])
    for metric in (reference.mae, reference.r2, reference.explained_variance, reference.wilcoxon):
        metric(actual, predicted)
    reference.linear_predict(x, actual, x)
    assert (actual.tolist(), predicted.tolist(), x.tolist()) == ([3, 1, 2], [1, 5, 2], [[1], [2], [4]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: reference.tree_predict([[1], [2, 3]], "ab", 1, [[1]]), "rows of one width"),
        (lambda: reference.tree_predict([[1], [2]], "ab", 1, [[1, 2]]), "1 columns"),
        (lambda: reference.tree_predict([[1], [2]], "ab", -1, [[1]]), "negative"),
        (lambda: reference.linear_predict([[1, 2], [2, 4], [3, 6]], [1, 2, 4], [[1, 1]]), "column 1"),
        (lambda: reference.linear_predict([[0.1], [0.1], [0.1]], [1, 2, 4], [[1]]), "column 0"),
        (lambda: reference.mse([[1, 2]], [[1, 2]]), "one column"),
        (lambda: reference.mse(["a"], [1]), "expected numbers"),
        (lambda: reference.shuffle(10**12, 0), "50,000,000"),
        (lambda: reference.shuffle(3, "1.5"), "whole number"),
        (lambda: reference.shuffle(3, 2**63), "takes seeds"),
        (lambda: reference.shuffle(3, 0, "cobol"), "choose from java"),
        (lambda: reference.precision("ab", "ab", None), "positive"),
    ],
)
def test_the_message_names_the_cause(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


@given(st.lists(st.tuples(st.text(max_size=2), st.text(max_size=3)), min_size=1, max_size=80))
def test_texts_that_meet_in_a_hash_slot_stay_apart(pairs):
    columns = [np.array(column)[::-1] for column in zip(*pairs, strict=True)]
    labels, codes = encode(*columns)
    assert len(set(labels.tolist())) == len(labels)
    assert [labels[code].tolist() for code in codes] == [column.tolist() for column in columns]
