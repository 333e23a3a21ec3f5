"""Measures of predicted labels over all classes. The classes are the labels that occur in either list."""

import math
from typing import NamedTuple

import numpy as np

from harness.reference.classification import accuracy, label_pairs, ratio
from harness.reference.encoding import encode
from harness.reference.inputs import Array, Floats, Indices, Labels, as_labels, require

MOST_MATRIX_LABELS = 10_000


class PerClass(NamedTuple):
    """For each class: its rows predicted rightly, its rows, and the rows predicted as it."""

    hits: Indices
    actual: Indices
    predicted: Indices

    def precision(self) -> Floats:
        return shares(self.hits, self.predicted)

    def recall(self) -> Floats:
        return shares(self.hits, self.actual)

    def f1(self) -> Floats:
        return shares(2 * self.hits, self.actual + self.predicted)


def shares(parts: Array, wholes: Array) -> Floats:
    return np.asarray(parts / np.maximum(wholes, 1))


def per_class(actual: Labels, predicted: Labels) -> PerClass:
    labels, (truth, guess) = encode(*label_pairs(actual, predicted))
    missed, hits = np.bincount(truth * 2 + (truth == guess), minlength=2 * len(labels)).reshape(-1, 2).T
    called = np.bincount(guess, minlength=len(labels))
    occurs = hits + missed + called > 0
    return PerClass(hits[occurs], (hits + missed)[occurs], called[occurs])


def multiclass_confusion_matrix(actual: Labels, predicted: Labels, labels: Labels) -> Indices:
    """Row i, column j counts the rows whose actual label is labels[i] and whose predicted one is labels[j].

    A listed label need not occur. Rejects a label that occurs but is not listed, or is listed twice.
    """
    columns = label_pairs(actual, predicted)
    size = len(labels)
    require(0 < size <= MOST_MATRIX_LABELS, f"list from 1 to {MOST_MATRIX_LABELS:,} labels")
    known, (truth, guess, listed) = encode(*columns, as_labels(labels))
    require(len(set(listed.tolist())) == size, "a label is listed twice")
    place = np.full(len(known), size * size)  # an unlisted label lands past the end of the matrix
    place[listed] = np.arange(size)
    cells = (place * size)[truth] + place[guess]
    require(cells.max() < size * size, "a label occurs that is not listed")
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def macro_precision(actual: Labels, predicted: Labels) -> float:
    """The plain mean of `precision` over the labels that occur in either list."""
    return float(per_class(actual, predicted).precision().mean())


def macro_recall(actual: Labels, predicted: Labels) -> float:
    """The plain mean of `recall` over the labels that occur in either list."""
    return float(per_class(actual, predicted).recall().mean())


def macro_f1(actual: Labels, predicted: Labels) -> float:
    """The plain mean of `f1` over the labels that occur in either list; not the F1 of the two macro means."""
    return float(per_class(actual, predicted).f1().mean())


def micro_precision(actual: Labels, predicted: Labels) -> float:
    """Precision from counts summed over all classes. With one label a row, it equals `accuracy`."""
    return accuracy(actual, predicted)


def micro_recall(actual: Labels, predicted: Labels) -> float:
    """Recall from counts summed over all classes. With one label a row, it equals `accuracy`."""
    return accuracy(actual, predicted)


def micro_f1(actual: Labels, predicted: Labels) -> float:
    """F1 from counts summed over all classes. With one label a row, it equals `accuracy`."""
    return accuracy(actual, predicted)


def weighted_precision(actual: Labels, predicted: Labels) -> float:
    """The mean of `precision` over the classes, each weighted by its number of actual rows."""
    counts = per_class(actual, predicted)
    return by_support(counts.precision(), counts)


def weighted_recall(actual: Labels, predicted: Labels) -> float:
    """The mean of `recall` over the classes, each weighted by its number of actual rows."""
    counts = per_class(actual, predicted)
    return by_support(counts.recall(), counts)


def weighted_f1(actual: Labels, predicted: Labels) -> float:
    """The mean of `f1` over the classes, each weighted by its number of actual rows."""
    counts = per_class(actual, predicted)
    return by_support(counts.f1(), counts)


def by_support(scores: Floats, counts: PerClass) -> float:
    return float(scores @ counts.actual / counts.actual.sum())


def balanced_error(actual: Labels, predicted: Labels) -> float:
    """1 minus the plain mean of `recall` over the labels that occur in `actual`."""
    counts = per_class(actual, predicted)
    return 1 - float(counts.recall()[counts.actual > 0].mean())


def mcc(actual: Labels, predicted: Labels) -> float:
    """Matthews' correlation for any number of classes; 0 where either list holds a single label.

    With c hits in n rows, and t and p the actual and predicted count of each class:
    (cn - sum tp) / sqrt((n^2 - sum t^2)(n^2 - sum p^2)).
    """
    hits, t, p = per_class(actual, predicted)
    n = int(t.sum())
    return ratio(int(hits.sum()) * n - int(t @ p), root_of_product(n * n - int(t @ t), n * n - int(p @ p)))


def root_of_product(first: int, second: int) -> float:
    return math.sqrt(first * second)


def kappa(actual: Labels, predicted: Labels) -> float:
    """Cohen's kappa, (cn - sum tp) / (n^2 - sum tp) in the terms of `mcc`; 0 where only one label occurs."""
    hits, t, p = per_class(actual, predicted)
    n, by_chance = int(t.sum()), int(t @ p)
    return ratio(int(hits.sum()) * n - by_chance, n * n - by_chance)
