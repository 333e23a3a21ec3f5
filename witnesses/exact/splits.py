"""Shuffles and splits, in lists."""

import math
from fractions import Fraction

import mpmath

from witnesses.exact.measures import mean, real
from witnesses.exact.streams import stream


def shuffle(n, seed, generator):
    return stream(seed, generator).permutation(n)


def _split(order, tested):
    tested = set(tested)
    return {"train": [row for row in order if row not in tested], "test": [row for row in order if row in tested]}


def repeated_k_fold(n, k, repeats, seed, generator):
    random, edges = stream(seed, generator), [fold * (n // k) + min(fold, n % k) for fold in range(k + 1)]
    orders = [random.permutation(n) for _ in range(repeats)]
    return [_split(order, order[edges[fold] : edges[fold + 1]]) for order in orders for fold in range(k)]


def k_fold(n, k, seed, generator):
    return repeated_k_fold(n, k, 1, seed, generator)


def _by_class(labels, order):
    return [[row for row in order if labels[row] == label] for label in dict.fromkeys(labels)]


def stratified_k_fold(labels, k, seed, generator):
    order = shuffle(len(labels), seed, generator)
    line = [row for rows in _by_class(labels, order) for row in rows]
    return [_split(order, line[fold::k]) for fold in range(k)]


def leave_one_out(n):
    return [_split(range(n), [row]) for row in range(n)]


def hold_out(n, test_fraction, seed, generator):
    order = shuffle(n, seed, generator)
    return _split(order, order[-math.ceil(n * test_fraction) :])


def hold_out_by_training_fraction(n, training_fraction, seed, generator):
    order = shuffle(n, seed, generator)
    return _split(order, order[int(n * training_fraction) :])


def stratified_hold_out(labels, test_fraction, seed, generator):
    order, size = shuffle(len(labels), seed, generator), math.ceil(len(labels) * test_fraction)
    classes = _by_class(labels, order)
    owed, tested = [Fraction(size * len(rows), len(labels)) for rows in classes], []
    for _ in range(size):
        neediest = owed.index(max(owed))
        owed[neediest] -= 1
        tested.append(classes[neediest].pop())
    return _split(order, tested)


def bootstrap(n, seed, generator):
    random = stream(seed, generator)
    sample = [random.below(n) for _ in range(n)]
    return {"train": sample, "test": sorted(set(range(n)) - set(sample))}


def bootstrap_interval(values, resamples, confidence, seed, generator):
    random = stream(seed, generator)
    means = sorted(mean([values[random.below(len(values))] for _ in values]) for _ in range(resamples))

    def quantile(q):
        below, part = divmod(q * (resamples - 1), 1)
        return means[below] + part * (means[below + 1] - means[below])

    centre = mean(means)
    return {
        "estimate": mean(values),
        "standard_error": mpmath.sqrt(real(sum((m - centre) ** 2 for m in means) / (resamples - 1))),
        "low": quantile((1 - Fraction(confidence)) / 2),
        "high": quantile((1 + Fraction(confidence)) / 2),
    }
