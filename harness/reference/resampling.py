"""Ways to divide rows 0..n-1 into training and test rows."""

import math
from collections.abc import Callable, Sequence
from typing import TypedDict

import numpy as np

from harness.reference.encoding import in_order_of_appearance
from harness.reference.generators import seeded
from harness.reference.inputs import Floats, Indices, Labels, Numbers, Seed, as_labels, as_numbers, require
from harness.reference.lazy import Lazy

MOST_ROWS = 50_000_000
MOST_REPEATS = 1_000_000
MOST_DRAWS = 10_000_000_000


class Split(TypedDict):
    train: Indices
    test: Indices


class Interval(TypedDict):
    estimate: float
    standard_error: float
    low: float
    high: float


def shuffle(n: int, seed: Seed, generator: str = "java") -> Indices:
    """A permutation of 0..n-1.

    Start from 0..n-1. For i from n-1 down to 1, swap item i with item j, where j is a draw in [0, i] from a
    fresh generator. With `java` this is `Collections.shuffle(list, new Random(seed))`.
    """
    return seeded(generator, seed).permutation(_row_count(n, least=0))


def k_fold(n: int, k: int, seed: Seed, generator: str = "java") -> Sequence[Split]:
    """k splits whose test rows are consecutive slices of `shuffle(n, seed, generator)`.

    The first n mod k slices have one row more. The training rows are the others, in shuffled order.
    Rejects k < 2 and k > n.
    """
    return folds_of(shuffle(n, seed, generator), fold_numbers(n, _fold_count(n, k)), k)


def fold_numbers(n: int, k: int) -> Indices:
    """The fold of each position in the shuffled order."""
    return np.arange(k).repeat(n // k + (np.arange(k) < n % k))


def folds_of(order: Indices, numbers: Indices, k: int) -> Sequence[Split]:
    return Lazy(k, lambda fold: divide(order, numbers == fold))


def divide(order: Indices, tested: np.ndarray) -> Split:
    return {"train": order[~tested], "test": order[tested]}


def repeated_k_fold(n: int, k: int, repeats: int, seed: Seed, generator: str = "java") -> Sequence[Split]:
    """`repeats` rounds of `k_fold`, one after another in one list.

    Every round shuffles 0..n-1 anew with the same generator, which is seeded once.
    """
    require(1 <= repeats <= MOST_REPEATS, f"repeats must be from 1 to {MOST_REPEATS:,}")
    numbers = fold_numbers(n, _fold_count(_row_count(n), k))
    _row_count(n * repeats)
    stream = seeded(generator, seed)
    rounds = [folds_of(stream.permutation(n), numbers, k) for _ in range(repeats)]
    return Lazy(repeats * k, lambda split: rounds[split // k][split % k])


def stratified_k_fold(labels: Labels, k: int, seed: Seed, generator: str = "java") -> Sequence[Split]:
    """k splits that each hold their share of every class.

    Shuffle all rows once. Line them up class by class, classes in order of first appearance in `labels`, each
    in shuffled order. Deal that line to folds 0, 1, ..., k-1, 0, ... without starting again at a new class.
    Training and test rows are listed in shuffled order. Rejects k < 2 and k > n.
    """
    classes = _classes(labels)
    order = shuffle(len(classes), seed, generator)
    return folds_of(order, deal(classes[order], _fold_count(len(order), k)), k)


def deal(classes: Indices, k: int) -> Indices:
    return places_in_line(classes) % k


def places_in_line(classes: Indices) -> Indices:
    """Where each row stands when the rows are lined up class by class."""
    places = np.empty_like(classes)
    places[classes.argsort(stable=True)] = np.arange(len(classes))
    return places


def leave_one_out(n: int) -> Sequence[Split]:
    """n splits: split i tests row i and trains on the others, in ascending order. Rejects n < 2."""
    rows = np.arange(_row_count(n, least=2))
    return folds_of(rows, rows, n)


def hold_out(n: int, test_fraction: float, seed: Seed, generator: str = "java") -> Split:
    """One split: the last ceil(n x test_fraction) rows of the shuffled order are the test rows.

    The product is taken in double precision, so 100 x 0.07 gives 8 rows. Rejects a fraction that leaves either
    side empty.
    """
    return _cut(shuffle(n, seed, generator), n - held_out_count(n, _fraction(test_fraction)))


def held_out_count(n: int, fraction: float) -> int:
    return math.ceil(n * fraction)


def hold_out_by_training_fraction(n: int, training_fraction: float, seed: Seed, generator: str = "java") -> Split:
    """One split, as Tribuo's `TrainTestSplitter`: the first trunc(n x training_fraction) shuffled rows train.

    The product is taken in double precision, so 90 x 0.7 gives 62 rows. Rejects a fraction that leaves either
    side empty.
    """
    return _cut(shuffle(n, seed, generator), training_count(n, _fraction(training_fraction)))


def training_count(n: int, fraction: float) -> int:
    return math.trunc(n * fraction)


def stratified_hold_out(labels: Labels, test_fraction: float, seed: Seed, generator: str = "java") -> Split:
    """One split with as many test rows as `hold_out`, shared among the classes in proportion.

    With t test rows, a class of c rows gets floor(t x c / n). The rows left over go one each to the classes with
    the largest remainders, on a tie to the class that appears first in `labels`. A class gives its last rows in
    the shuffled order, and both sides are listed in that order.
    """
    classes = _classes(labels)
    n = len(classes)
    tested = len(hold_out(n, test_fraction, seed, generator)["test"])
    sizes = np.bincount(classes)
    shares, remainders = np.divmod(tested * sizes, n)
    shares[np.argsort(-remainders, stable=True)[: tested - shares.sum()]] += 1
    order = shuffle(n, seed, generator)
    return divide(order, places_in_line(classes[order]) >= (sizes.cumsum() - shares)[classes[order]])


def bootstrap(n: int, seed: Seed, generator: str = "java") -> Split:
    """n draws in [0, n) as the training rows; the rows never drawn (out of bag), ascending, as the test rows.

    With `splittable` the sample is that of Tribuo's `DatasetView.createBootstrapView`. Rejects n < 1.
    """
    return out_of_bag(seeded(generator, seed).below(np.full(_row_count(n), n)))


def out_of_bag(sample: Indices) -> Split:
    return {"train": sample, "test": np.flatnonzero(np.bincount(sample, minlength=len(sample)) == 0)}


def bootstrap_interval(
    values: Numbers,
    resamples: int,
    confidence: float,
    seed: Seed,
    generator: str = "java",
    *,
    statistic: Callable[[Floats], float] = np.mean,
) -> Interval:
    """The mean of `values`, with its bootstrap standard error and percentile interval.

    One generator draws the resamples, n draws in [0, n) each. The standard error is the standard deviation of
    their means, dividing by resamples - 1. The ends are the (1 - confidence) / 2 and (1 + confidence) / 2
    quantiles: quantile q lies at position q x (resamples - 1) of the sorted means, interpolated linearly.
    Rejects fewer than 2 resamples and a confidence outside (0, 1).
    """
    column = as_numbers(values)
    require(len(column), "the input is empty", "empty")
    require(2 <= resamples <= MOST_REPEATS, f"resamples must be from 2 to {MOST_REPEATS:,}")
    require(resamples * len(column) <= MOST_DRAWS, f"the resamples would take more than {MOST_DRAWS:,} draws")
    require(0 < confidence < 1, "the confidence must be between 0 and 1")
    stream, bounds = seeded(generator, seed), np.full(len(column), len(column))
    estimates = np.array([statistic(column[stream.below(bounds)]) for _ in range(resamples)])
    low, high = np.quantile(estimates, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist()
    return {
        "estimate": float(statistic(column)),
        "standard_error": float(estimates.std(ddof=1)),
        "low": low,
        "high": high,
    }


def _cut(order: Indices, training: int) -> Split:
    require(0 < training < len(order), f"this fraction of {len(order)} rows leaves one side empty")
    return {"train": order[:training], "test": order[training:]}


def _classes(labels: Labels) -> Indices:
    """Each row's class, numbered in order of first appearance."""
    column = as_labels(labels)
    require(len(column), "the input is empty", "empty")
    _, (classes,) = in_order_of_appearance([column])
    return classes


def _row_count(n: int, least: int = 1) -> int:
    require(least <= n <= MOST_ROWS, f"the number of rows must be from {least} to {MOST_ROWS:,}, not {n}")
    return n


def _fold_count(n: int, k: int) -> int:
    require(2 <= k <= n, f"the number of folds must be from 2 to the number of rows ({n}), not {k}")
    return k


def _fraction(fraction: float) -> float:
    require(0 < fraction < 1, f"the fraction must be between 0 and 1, not {fraction}")
    return fraction
