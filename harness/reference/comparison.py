"""Significance tests. Models that cannot be told apart get p = 1, never NaN.

SciPy supplies the distributions. It is imported on use, because most callers never need it.
"""

import math
from typing import TypedDict

import numpy as np

from harness.reference.classification import count, label_pairs
from harness.reference.inputs import Floats, Labels, Numbers, Table, as_table, require
from harness.reference.regression import errors, variance

MOST_EXACT_PAIRS = 50
MOST_TRIALS = 2**31 - 1


class Significance(TypedDict):
    statistic: float
    p_value: float


class Nemenyi(TypedDict):
    mean_ranks: Floats
    critical_difference: float


def binomial_probability(errors: int, n: int, error_rate: float) -> float:
    """The chance of exactly `errors` mistakes in n rows: C(n, errors) e^errors (1 - e)^(n - errors), with 0^0 = 1.

    Rejects n < 1, errors outside 0..n and a rate outside [0, 1].
    """
    from scipy.stats import binom

    _check_binomial(errors, n, error_rate)
    return float(binom.pmf(errors, n, error_rate))


def binomial_test(errors: int, n: int, error_rate: float) -> Significance:
    """One-sided test that the true error rate is at most `error_rate`.

    The statistic is errors / n, and p is the chance of `errors` or more. Rejects as `binomial_probability`.
    """
    _check_binomial(errors, n, error_rate)
    return {"statistic": errors / n, "p_value": _at_least(errors, n, error_rate)}


def _check_binomial(errors: int, n: int, rate: float) -> None:
    require(1 <= n <= MOST_TRIALS and 0 <= errors <= n, "errors must be from 0 to n, and n at least 1")
    require(0 <= rate <= 1, "the error rate must be from 0 to 1")


def _at_least(successes: int, n: int, rate: float) -> float:
    from scipy.special import betainc

    return float(betainc(successes, n - successes + 1, rate)) if successes else 1.0


def paired_t_test(a: Numbers, b: Numbers) -> Significance:
    """Two-sided t-test of the n differences a - b: t = mean / sqrt(s^2 / n), with n - 1 degrees of freedom.

    s^2 divides by n - 1. Differences that are all 0 give t = 0 and p = 1; equal to another constant, an infinite t
    and p = 0. Rejects n < 2.
    """
    return _resampled_t_test(a, b, overlap=0)


def corrected_t_test(a: Numbers, b: Numbers, n_train: int, n_test: int) -> Significance:
    """`paired_t_test` with the Nadeau-Bengio correction for splits that share training rows.

    t = mean / sqrt((1 / n + n_test / n_train) s^2). Only the ratio of the sizes matters: k-fold has k - 1 to 1.
    Rejects a size below 1.
    """
    require(n_train >= 1 and n_test >= 1, "n_train and n_test must be at least 1")
    return _resampled_t_test(a, b, overlap=n_test / n_train)


def _resampled_t_test(a: Numbers, b: Numbers, overlap: float) -> Significance:
    differences = errors(a, b)
    n = len(differences)
    require(n >= 2, "the test needs at least 2 pairs")
    return student(float(differences.mean()), (1 / n + overlap) * variance(differences) * n / (n - 1), n - 1)


def five_by_two_t_test(a: Numbers, b: Numbers) -> Significance:
    """Dietterich's 5x2cv test, two-sided, from ten scores each in the order of `repeated_k_fold` with k = 2.

    t is the first difference a - b over sqrt(mean of the five s^2), where s^2 sums the squared distances of a
    round's two differences from their mean; it has 5 degrees of freedom. A first difference of 0 gives t = 0 and
    p = 1; otherwise no spread gives an infinite t and p = 0. Rejects any number of scores but ten.
    """
    differences = errors(a, b)
    require(len(differences) == 10, "the test needs 5 x 2 scores of each model")
    within_rounds = differences[0::2] - differences[1::2]
    return student(float(differences[0]), float(within_rounds @ within_rounds) / 10, 5)


def student(effect: float, squared_error: float, degrees: int) -> Significance:
    from scipy.special import stdtr

    if not effect:
        return {"statistic": 0.0, "p_value": 1.0}
    t = effect / math.sqrt(squared_error) if squared_error else math.copysign(math.inf, effect)
    return {"statistic": t, "p_value": float(2 * stdtr(degrees, -abs(t)))}


def mcnemar(actual: Labels, predicted_a: Labels, predicted_b: Labels) -> Significance:
    """McNemar's exact, two-sided test of two models on the same rows.

    With b rows that only the first gets right and c that only the second does, the statistic is min(b, c), and p is
    twice the chance of that many heads or fewer in b + c fair tosses, at most 1.
    """
    right_a, right_b = (np.equal(*label_pairs(actual, predicted)) for predicted in (predicted_a, predicted_b))
    return sign_test(count(right_a & ~right_b), count(right_b & ~right_a))


def sign_test(b: int, c: int) -> Significance:
    return {"statistic": min(b, c), "p_value": both_tails(_at_least(max(b, c), b + c, 0.5))}


def both_tails(one_tail: float) -> float:
    return min(1.0, 2 * one_tail)


def wilcoxon(a: Numbers, b: Numbers) -> Significance:
    """Wilcoxon's two-sided signed-rank test of the differences a - b.

    Zeros are dropped, and equal magnitudes share their mean rank. The statistic is the smaller of the positive and
    the negative rank sums. Up to 50 differences, p is exact given those ranks: twice the share of all sign
    assignments whose positive sum is at most the statistic, and at most 1. Beyond 50 it is the normal approximation,
    with variance sum(rank^2) / 4 and no continuity correction. No differences give 0 and p = 1.
    """
    differences = errors(a, b)
    differences = differences[differences != 0]
    rank = ranks(np.abs(differences))
    statistic = float(min(rank[differences > 0].sum(), rank[differences < 0].sum()))
    return {"statistic": statistic, "p_value": both_tails(rank_sum_tail(rank, statistic))}


def rank_sum_tail(rank: Floats, statistic: float) -> float:
    return exact_tail(rank, statistic) if len(rank) <= MOST_EXACT_PAIRS else normal_tail(rank, statistic)


def exact_tail(rank: Floats, statistic: float) -> float:
    ways = np.zeros(int(2 * statistic) + 1)  # ways[s] counts the assignments that sum to s half ranks
    ways[0] = 1
    for step in (2 * rank).astype(int):
        ways[step:] += ways[:-step].copy()
    return math.ldexp(ways.sum(), -len(rank))


def normal_tail(rank: Floats, statistic: float) -> float:
    return math.erfc((rank.sum() / 2 - statistic) / math.sqrt(rank @ rank / 2)) / 2


def ranks(values: Floats) -> Floats:
    """Ranks from 1 for the lowest; equal values share their mean rank."""
    ascending = np.sort(values)
    return (ascending.searchsorted(values) + ascending.searchsorted(values, "right") + 1) / 2


def friedman(scores: Table) -> Significance:
    """Friedman's test that k models (columns) rank alike over n data sets (rows), corrected for ties.

    Rank each row, ties sharing their mean rank, and subtract (k + 1) / 2. The statistic is (k - 1) x the sum of
    squared column sums / the sum of all squares, and is chi-squared with k - 1 degrees of freedom. Rows that are all
    ties give 0 and p = 1. Rejects n < 2 and k < 2.
    """
    from scipy.special import chdtrc

    ranked = _ranked_rows(scores)
    k = ranked.shape[1]
    centred = ranked - (k + 1) / 2
    between = float((centred.sum(axis=0) ** 2).sum())
    statistic = (k - 1) * between / rank_spread(centred) if between else 0.0
    return {"statistic": statistic, "p_value": float(chdtrc(k - 1, statistic))}


def rank_spread(centred: Floats) -> float:
    return float((centred**2).sum())


def nemenyi(scores: Table, alpha: float = 0.05) -> Nemenyi:
    """Each model's mean rank (1 is the highest score), and the gap at which two differ at level alpha.

    The gap is q sqrt(k (k + 1) / (12 n)), where q is the 1 - alpha quantile of the range of k standard normal
    variables. Rejects n < 2, k < 2 and alpha outside [0.0001, 0.5].
    """
    from scipy.stats import studentized_range

    ranked = _ranked_rows(scores)
    require(1e-4 <= alpha <= 0.5, "alpha must be from 0.0001 to 0.5")
    n, k = ranked.shape
    q = float(studentized_range.ppf(1 - alpha, k, np.inf))
    return {"mean_ranks": ranked.mean(axis=0), "critical_difference": q * math.sqrt(k * (k + 1) / (12 * n))}


def _ranked_rows(scores: Table) -> Floats:
    table = as_table(scores)
    require(len(table), "the input is empty", "empty")
    require(min(table.shape) >= 2, "the test needs at least 2 data sets and 2 models")
    return np.array([ranks(-row) for row in table])
