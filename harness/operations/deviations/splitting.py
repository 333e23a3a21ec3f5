"""Deviations of folds, hold-outs and averaging over folds."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from harness.operations.deviation import Deviation, Function, instead, then
from harness.reference import regression, resampling, tuning, validation
from harness.reference.inputs import Indices, Labels, Seed
from harness.reference.resampling import Split
from harness.reference.validation import Scores

_SIZES = "Give the first n mod k folds one row more."


def _folds(number: Callable[[Indices, int, int], Indices]) -> dict[Function, Function]:
    """Folds in which `number(positions, n, k)` is the fold of each position."""
    return {resampling.fold_numbers: instead(lambda n, k: number(np.arange(n), n, k))}


def _sorted(*sides: str) -> dict[Function, Function]:
    return {resampling.divide: then(lambda split: split | {side: np.sort(split[side]) for side in sides})}


def _without_remainder(original: Function, order: Indices, _: Indices, k: int) -> Any:
    kept = len(order) // k * k
    return original(order[:kept], resampling.fold_numbers(kept, k), k)


K_FOLD = (
    Deviation(
        "training-rows-sorted",
        "Lists the training rows in ascending order, which changes how leaf ties fall.",
        "Keep them in shuffled order.",
        _sorted("train"),
        common=True,
    ),
    Deviation(
        "test-rows-sorted", "Lists the test rows in ascending order.", "Keep them in shuffled order.", _sorted("test")
    ),
    Deviation(
        "all-rows-sorted",
        "Lists training and test rows in ascending order, as scikit-learn does.",
        "Keep both in shuffled order.",
        _sorted("train", "test"),
    ),
    Deviation(
        "remainder-never-tested",
        "Tests n div k rows in each fold; the rest only ever train.",
        _SIZES,
        _folds(lambda i, n, k: i // (n // k)),
        common=True,
    ),
    Deviation(
        "remainder-dropped",
        "Leaves the last n mod k rows out of every split.",
        _SIZES,
        {resampling.folds_of: _without_remainder},
    ),
    Deviation(
        "remainder-in-last-fold",
        "Gives all n mod k extra rows to the last fold.",
        _SIZES,
        _folds(lambda i, n, k: np.minimum(i // (n // k), k - 1)),
        common=True,
    ),
    Deviation(
        "remainder-in-first-fold",
        "Gives all n mod k extra rows to the first fold.",
        _SIZES,
        _folds(lambda i, n, k: np.maximum((i - n % k) // (n // k), 0)),
    ),
    Deviation(
        "remainder-over-last-folds",
        "Gives one row more to the last n mod k folds.",
        _SIZES,
        {resampling.fold_numbers: lambda original, n, k: k - 1 - original(n, k)[::-1]},
    ),
    Deviation(
        "proportional-fold-edges",
        "Starts fold i at floor(i x n / k).",
        _SIZES,
        _folds(lambda i, n, k: ((i + 1) * k - 1) // n),
    ),
    Deviation(
        "fold-size-rounded-up",
        "Cuts folds of ceil(n / k) rows, leaving the last short or empty.",
        _SIZES,
        _folds(lambda i, n, k: i // -(-n // k)),
    ),
    Deviation(
        "folds-dealt-in-turn",
        "Puts the i-th shuffled row in fold i mod k.",
        "Cut the shuffled order into consecutive slices.",
        _folds(lambda i, _, k: i % k),
        common=True,
    ),
    Deviation(
        "rows-not-shuffled",
        "Cuts the folds from the rows in their given order.",
        "Shuffle first, with the given seed.",
        {resampling.shuffle: then(np.sort)},
    ),
)


def _pooled(numbers: bool) -> dict[Function, Function]:
    def mean(original: Function, scores: Scores) -> Any:
        if (scores.outcomes[0].actual.dtype.kind == "f") != numbers:
            return original(scores)
        return scores.metric(*map(np.concatenate, zip(*scores.outcomes, strict=True)))

    return {validation.mean_over_folds: mean}


def _root_of_mean_mse(original: Function, scores: Scores) -> Any:
    return math.sqrt(np.mean(np.square(scores.folds))) if scores.metric is regression.rmse else original(scores)


def _retrained(change: Callable[[Split], Split]) -> dict[Function, Function]:
    return {
        validation.held_out: lambda original, trainer, x, y, splits: original(trainer, x, y, [*map(change, splits)])
    }


_PLAIN_MEAN = "Score each fold, then take the plain mean of the scores."
_WEIGHTED = Deviation(
    "mean-weighted-by-fold-size",
    "Weights each fold's score by its number of test rows.",
    _PLAIN_MEAN,
    {
        validation.mean_over_folds: instead(
            lambda s: float(np.average(s.folds, weights=[len(fold.actual) for fold in s.outcomes]))
        )
    },
)
AVERAGING_SHARES = (
    Deviation(
        "pooled-confusion-matrix", "Scores one confusion matrix summed over the folds.", _PLAIN_MEAN, _pooled(False)
    ),
    _WEIGHTED,
)
AVERAGING_ERRORS = (
    Deviation("pooled-errors", "Scores the errors of all folds as one list.", _PLAIN_MEAN, _pooled(True)),
    Deviation(
        "rmse-root-of-mean-mse",
        "Reports the root of the folds' mean MSE as their mean RMSE.",
        _PLAIN_MEAN,
        {validation.mean_over_folds: _root_of_mean_mse},
    ),
    _WEIGHTED,
)
AVERAGING = tuple(dict.fromkeys(AVERAGING_SHARES + AVERAGING_ERRORS))

LEAKS = (
    Deviation(
        "trained-on-all-rows",
        "Trains every fold's model on the whole table, test rows included.",
        "Train on the split's training rows only.",
        _retrained(lambda s: {"train": np.arange(len(s["train"]) + len(s["test"])), "test": s["test"]}),
    ),
    Deviation(
        "scored-on-training-rows",
        "Scores every fold's model on the rows that it was trained on.",
        "Score it on the split's test rows.",
        _retrained(lambda s: {"train": s["train"], "test": s["train"]}),
    ),
)


def _test_first(split: Split) -> Split:
    test, train = np.split(np.append(split["train"], split["test"]), [len(split["test"])])
    return {"train": train, "test": test}


TEST_ROWS_FIRST = Deviation(
    "test-rows-first",
    "Takes the test rows from the start of the shuffled order, as scikit-learn does.",
    "Train on the first rows and test on the last.",
    dict.fromkeys((resampling.hold_out, resampling.hold_out_by_training_fraction), then(_test_first)),
)

HOLD_OUT = (
    Deviation(
        "test-size-rounded-to-nearest",
        "Rounds n x fraction to the nearest number of test rows.",
        "Round it up.",
        {resampling.held_out_count: instead(lambda n, fraction: math.floor(n * fraction + 0.5))},
    ),
    Deviation(
        "test-size-rounded-down",
        "Rounds n x fraction down to the number of test rows.",
        "Round it up.",
        {resampling.held_out_count: instead(resampling.training_count)},
    ),
    TEST_ROWS_FIRST,
)

TRAINING_SIZE_ROUNDED = Deviation(
    "training-size-rounded-to-nearest",
    "Rounds n x fraction to the nearest number of training rows.",
    "Truncate the double-precision product.",
    {resampling.training_count: instead(lambda n, fraction: math.floor(n * fraction + 0.5))},
)


def _dealt_from_fold_zero(classes: Indices, k: int) -> Indices:
    sizes = np.bincount(classes)
    return np.asarray((resampling.places_in_line(classes) - (sizes.cumsum() - sizes)[classes]) % k)


def _classes_shuffled_alike(original: Function, labels: Labels, k: int, seed: Seed, generator: str) -> Sequence[Split]:
    original(labels, k, seed, generator)  # for its input checks
    members = [np.flatnonzero([label == wanted for label in labels]) for wanted in dict.fromkeys(labels)]
    line = np.concatenate([rows[resampling.shuffle(len(rows), seed, generator)] for rows in members])
    order = resampling.shuffle(len(labels), seed, generator)
    return resampling.folds_of(order, line.argsort()[order] % k, k)


STRATIFIED = (
    Deviation(
        "class-remainders-pile-up",
        "Deals every class from fold 0, so the first folds get all the remainders.",
        "Deal each class from the fold at which the last one stopped.",
        {resampling.deal: instead(_dealt_from_fold_zero)},
    ),
    Deviation(
        "classes-shuffled-alike",
        "Shuffles each class with a fresh generator of the same seed, so classes of one size move together.",
        "Shuffle all rows once.",
        {resampling.stratified_k_fold: _classes_shuffled_alike},
    ),
)

LAST_ROW_FIRST = Deviation(
    "last-row-left-out-first",
    "Starts with the split that tests the last row, and goes on from row 0.",
    "Let split i test row i.",
    {resampling.leave_one_out: then(lambda splits: [splits[i - 1] for i in range(len(splits))])},
)

REPEATS_RESEEDED = Deviation(
    "repeats-identical",
    "Seeds a new generator for every round, so all rounds are the same.",
    "Seed one generator and keep drawing from it.",
    {resampling.repeated_k_fold: lambda original, n, k, repeats, *seeding: list(original(n, k, 1, *seeding)) * repeats},
)

LAST_SETTING_WINS = Deviation(
    "last-setting-wins-tie",
    "Among settings of equal score, picks the last.",
    "Replace the best so far only with a strictly better one.",
    {tuning.best_of: lambda original, scores: len(scores) - 1 - original(scores[::-1])},
)
