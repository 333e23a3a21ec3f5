"""Deviations of the significance tests."""

import math

import numpy as np

from harness.operations.deviation import Deviation, Function, instead, then
from harness.reference import comparison
from harness.reference.comparison import Significance


def _chi_squared(b: int, c: int) -> Significance:
    statistic = (abs(b - c) - 1) ** 2 / (b + c) if b + c else math.inf
    return {"statistic": statistic, "p_value": math.erfc(math.sqrt(statistic / 2))}


def _nan_when_identical(original: Function, effect: float, squared_error: float, degrees: int) -> object:
    undefined = not effect and not squared_error
    return {"statistic": math.nan, "p_value": math.nan} if undefined else original(effect, squared_error, degrees)


IDENTICAL_MODELS_NAN = Deviation(
    "identical-models-nan",
    "Gives NaN when all differences are 0.",
    "Return t = 0 and p = 1.",
    {comparison.student: _nan_when_identical},
)

T_TEST = (
    IDENTICAL_MODELS_NAN,
    Deviation(
        "t-test-one-sided",
        "Reports one tail.",
        "Double it.",
        {comparison.student: then(lambda test: test | {"p_value": test["p_value"] / 2})},
    ),
    Deviation(
        "t-test-population-variance",
        "Divides the squared distances by n.",
        "Divide by n - 1.",
        {comparison.student: lambda original, effect, error, df: original(effect, error * df / (df + 1), df)},
    ),
)

CORRECTION_MISSING = Deviation(
    "overlap-correction-missing",
    "Treats the splits as independent, which overstates significance.",
    "Multiply the variance by 1 / n + n_test / n_train.",
    {comparison.corrected_t_test: instead(lambda a, b, *_: comparison.paired_t_test(a, b))},
)

P_PAST_ONE = Deviation(
    "p-value-doubled-past-1",
    "Doubles one tail without a limit, so p can exceed 1.",
    "Return min(1, 2 x tail).",
    {comparison.both_tails: instead(lambda tail: 2 * tail)},
)

MCNEMAR_CHI_SQUARED = Deviation(
    "mcnemar-chi-squared",
    "Uses the continuity-corrected chi-squared approximation, which gives p = 0 for identical models.",
    "Use the exact binomial test.",
    {comparison.sign_test: instead(_chi_squared)},
)

WILCOXON = (
    Deviation(
        "wilcoxon-ignores-ties",
        "Takes the exact distribution of the ranks 1..n although some are tied.",
        "Enumerate the signs of the shared ranks themselves.",
        {comparison.exact_tail: lambda original, rank, w: original(np.arange(1.0, len(rank) + 1), math.ceil(w))},
    ),
    Deviation(
        "wilcoxon-always-normal",
        "Uses the normal approximation for small samples too.",
        "Use the exact distribution up to 50 differences.",
        {comparison.rank_sum_tail: instead(lambda rank, w: comparison.normal_tail(rank, w) if len(rank) else 1)},
    ),
)

FRIEDMAN_UNCORRECTED = Deviation(
    "friedman-ignores-ties",
    "Uses the spread of untied ranks, n k (k^2 - 1) / 12.",
    "Divide by the sum of the squared centred ranks.",
    {comparison.rank_spread: instead(lambda centred: centred.size * (centred.shape[1] ** 2 - 1) / 12)},
)
