"""Significance tests, from their definitions."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from fractions import Fraction
from functools import cache

import mpmath

from witnesses.exact.measures import differences, mean, real, spread


def binomial_probability(errors, n, error_rate):
    return math.comb(n, errors) * mpmath.mpf(error_rate) ** errors * (1 - mpmath.mpf(error_rate)) ** (n - errors)


def binomial_test(errors, n, error_rate):
    tail = sum(binomial_probability(count, n, error_rate) for count in range(errors, n + 1))
    return {"statistic": Fraction(errors, n), "p_value": tail}


def _student(effect, squared_error, degrees):
    if not effect or not squared_error:
        return {"statistic": math.copysign(math.inf, effect) if effect else 0, "p_value": int(not effect)}
    t = real(effect) / mpmath.sqrt(real(squared_error))
    return {
        "statistic": t,
        "p_value": mpmath.betainc(degrees / 2, 0.5, 0, degrees / (degrees + t**2), regularized=True),
    }


def corrected_t_test(a, b, n_train, n_test):
    gaps, n = differences(a, b), len(a)
    return _student(mean(gaps), (Fraction(1, n) + Fraction(n_test, n_train)) * spread(gaps) * n / (n - 1), n - 1)


def paired_t_test(a, b):
    return corrected_t_test(a, b, 1, 0)


def five_by_two_t_test(a, b):
    gaps = differences(a, b)
    return _student(gaps[0], mean([2 * spread(gaps[i : i + 2]) for i in range(0, 10, 2)]), 5)


def mcnemar(actual, predicted_a, predicted_b):
    pairs = Counter((a == truth, b == truth) for truth, a, b in zip(actual, predicted_a, predicted_b, strict=True))
    fewer, n = min(pairs[True, False], pairs[False, True]), pairs[True, False] + pairs[False, True]
    as_extreme = sum(math.comb(n, heads) for heads in range(n + 1) if min(heads, n - heads) <= fewer)
    return {"statistic": fewer, "p_value": Fraction(as_extreme, 2**n)}


def _ranks(values):
    ordered = sorted(values)
    return [Fraction(bisect_left(ordered, value) + 1 + bisect_right(ordered, value), 2) for value in values]


def _tie_term(values):
    return sum(count**3 - count for count in Counter(values).values())


def wilcoxon(a, b):
    gaps = [gap for gap in differences(a, b) if gap]
    ranks, n = _ranks([abs(gap) for gap in gaps]), len(gaps)
    positive = sum(rank for rank, gap in zip(ranks, gaps, strict=True) if gap > 0)
    statistic = min(positive, sum(ranks) - positive)
    if n > 50:
        variance = Fraction(n * (n + 1) * (2 * n + 1), 24) - Fraction(_tie_term(ranks), 48)
        z = real(statistic - Fraction(n * (n + 1), 4)) / mpmath.sqrt(real(variance))
        return {"statistic": statistic, "p_value": 2 * mpmath.ncdf(z)}
    sums = Counter([0])
    for doubled in (int(2 * rank) for rank in ranks):
        sums += Counter({total + doubled: ways for total, ways in sums.items()})
    as_extreme = sum(ways for total, ways in sums.items() if min(total, n * (n + 1) - total) <= 2 * statistic)
    return {"statistic": statistic, "p_value": Fraction(as_extreme, 2**n)}


def _mean_ranks(scores):
    return [mean(column) for column in zip(*(_ranks([-score for score in row]) for row in scores), strict=True)]


def friedman(scores):
    n, k = len(scores), len(scores[0])
    plain = Fraction(12 * n, k * (k + 1)) * sum(rank**2 for rank in _mean_ranks(scores)) - 3 * n * (k + 1)
    statistic = plain and plain / (1 - Fraction(sum(map(_tie_term, scores)), n * (k**3 - k)))
    return {"statistic": statistic, "p_value": mpmath.gammainc((k - 1) / 2, real(statistic) / 2, regularized=True)}


@cache
def _range_quantile(k, alpha):
    """The integrand is smooth and dies out, so a plain sum over a grid is right to every digit kept."""
    grid = [(z, mpmath.npdf(z), mpmath.ncdf(z)) for z in mpmath.arange(-12, 12, 0.125)]

    def beyond(q):
        return 1 - k * sum(density * (cdf - mpmath.ncdf(z - q)) ** (k - 1) for z, density, cdf in grid) / 8

    return mpmath.findroot(lambda q: mpmath.log(beyond(q) / alpha), (0.5, 8), solver="anderson", tol=1e-40)


def nemenyi(scores, alpha):
    n, k = len(scores), len(scores[0])
    gap = _range_quantile(k, alpha) * mpmath.sqrt(real(Fraction(k * (k + 1), 12 * n)))
    return {"mean_ranks": _mean_ranks(scores), "critical_difference": gap}
