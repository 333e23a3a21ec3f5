"""Measures, from their definitions."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import mpmath


def real(value):
    return mpmath.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else mpmath.mpf(value)


def mean(values):
    values = [Fraction(value) if isinstance(value, float | int) else value for value in values]
    return sum(values) / len(values)


def _share(part, whole):
    return Fraction(part) / whole if whole else Fraction(0)


def confusion_matrix(actual, predicted, positive):
    pairs = Counter((a == positive, p == positive) for a, p in zip(actual, predicted, strict=True))
    return {"tp": pairs[True, True], "fp": pairs[False, True], "fn": pairs[True, False], "tn": pairs[False, False]}


def accuracy(actual, predicted):
    return mean([a == p for a, p in zip(actual, predicted, strict=True)])


def error_rate(actual, predicted):
    return 1 - accuracy(actual, predicted)


def precision(actual, predicted, positive):
    return _share(confusion_matrix(actual, predicted, positive)["tp"], predicted.count(positive))


def recall(actual, predicted, positive):
    return precision(predicted, actual, positive)


def f_beta(actual, predicted, positive, beta):
    weight, hits = Fraction(beta) ** 2, confusion_matrix(actual, predicted, positive)["tp"]
    return _share((1 + weight) * hits, weight * actual.count(positive) + predicted.count(positive))


def f1(actual, predicted, positive):
    return f_beta(actual, predicted, positive, 1)


def cost_sensitive_error(actual, predicted, positive, cost_fn, cost_fp):
    costs = {(True, False): cost_fn, (False, True): cost_fp}
    return mean([costs.get((a == positive, p == positive), 0) for a, p in zip(actual, predicted, strict=True)])


def multiclass_confusion_matrix(actual, predicted, labels):
    pairs = Counter(zip(actual, predicted, strict=True))
    return [[pairs[row, column] for column in labels] for row in labels]


def _macro(score):
    return lambda actual, predicted: mean([score(actual, predicted, label) for label in {*actual, *predicted}])


def _weighted(score):
    return lambda actual, predicted: mean([score(actual, predicted, label) for label in actual])


def _micro(of_fp, of_fn):
    def score(actual, predicted):
        total = Counter()
        for label in {*actual, *predicted}:
            total.update(confusion_matrix(actual, predicted, label))
        return _share(total["tp"], total["tp"] + of_fp * total["fp"] + of_fn * total["fn"])

    return score


macro_precision, macro_recall, macro_f1 = map(_macro, (precision, recall, f1))
weighted_precision, weighted_recall, weighted_f1 = map(_weighted, (precision, recall, f1))
micro_precision, micro_recall, micro_f1 = _micro(1, 0), _micro(0, 1), _micro(Fraction(1, 2), Fraction(1, 2))


def balanced_error(actual, predicted):
    return mean([1 - recall(actual, predicted, label) for label in set(actual)])


def _chance(first, second):
    counts = Counter(second)
    return Fraction(sum(counts[label] for label in first), len(first) ** 2)


def mcc(actual, predicted):
    spread = (1 - _chance(actual, actual)) * (1 - _chance(predicted, predicted))
    return real(accuracy(actual, predicted) - _chance(actual, predicted)) / mpmath.sqrt(real(spread)) if spread else 0


def kappa(actual, predicted):
    return _share(accuracy(actual, predicted) - _chance(actual, predicted), 1 - _chance(actual, predicted))


def _sides(actual, scores, positive):
    return ([s for a, s in zip(actual, scores, strict=True) if (a == positive) == side] for side in (True, False))


def _reaching(scores, threshold):
    return sum(score >= threshold for score in scores)


def roc_curve(actual, scores, positive):
    thresholds = [math.inf, *sorted(set(scores), reverse=True)]
    tpr, fpr = (
        [_share(_reaching(side, t), len(side)) for t in thresholds] for side in _sides(actual, scores, positive)
    )
    return {"false_positive_rate": fpr, "true_positive_rate": tpr, "thresholds": thresholds}


def roc_auc(actual, scores, positive):
    positives, negatives = _sides(actual, scores, positive)
    return mean([Fraction((p > n) + (p >= n), 2) for p in positives for n in negatives])


def pr_curve(actual, scores, positive):
    thresholds, (positives, _) = sorted(set(scores), reverse=True), _sides(actual, scores, positive)
    return {
        "precision": [_share(_reaching(positives, t), _reaching(scores, t)) for t in thresholds],
        "recall": [_share(_reaching(positives, t), len(positives)) for t in thresholds],
        "thresholds": thresholds,
    }


def average_precision(actual, scores, positive):
    positives, _ = _sides(actual, scores, positive)
    return mean([_share(_reaching(positives, p), _reaching(scores, p)) for p in positives])


def break_even_point(actual, scores, positive):
    """The mean chance of a positive row to be among the top ones, with ties broken at random."""
    positives, _ = _sides(actual, scores, positive)
    places = [len(positives) - sum(score > p for score in scores) for p in positives]
    return mean([min(max(Fraction(left, scores.count(p)), 0), 1) for p, left in zip(positives, places, strict=True)])


def cost_curve(actual, scores, positive):
    curve = roc_curve(actual, scores, positive)
    lines = {(f, 1 - t - f) for f, t in zip(curve["false_positive_rate"], curve["true_positive_rate"], strict=True)}

    def lowest(x):
        return min(start + slope * x for start, slope in lines)

    crossings = {((b - a) / (s - t), (a, s)) for (a, s), (b, t) in combinations(lines, 2) if s != t}
    xs = [0, *sorted({x for x, (a, s) in crossings if 0 < x < 1 and a + s * x == lowest(x)}), 1]
    area = sum((right - left) * (lowest(left) + lowest(right)) / 2 for left, right in pairwise(xs))
    return {"probability_cost": xs, "normalized_cost": [lowest(x) for x in xs], "expected_cost": area}


def log_loss(actual, probabilities, positive):
    edge = Fraction(1, 2**52)
    given = [Fraction(p) if a == positive else 1 - Fraction(p) for a, p in zip(actual, probabilities, strict=True)]
    return mean([-mpmath.log(real(max(q, edge))) for q in given])


def differences(first, second):
    return [Fraction(a) - Fraction(b) for a, b in zip(first, second, strict=True)]


def spread(values):
    centre = mean(values)
    return mean([(Fraction(value) - centre) ** 2 for value in values])


def mse(actual, predicted):
    return mean([error**2 for error in differences(actual, predicted)])


def rmse(actual, predicted):
    return mpmath.sqrt(real(mse(actual, predicted)))


def mae(actual, predicted):
    return mean([abs(error) for error in differences(actual, predicted)])


def r2(actual, predicted):
    return 1 - mse(actual, predicted) / spread(actual) if spread(actual) else int(not mse(actual, predicted))


def explained_variance(actual, predicted):
    left = spread(differences(actual, predicted))
    return 1 - left / spread(actual) if spread(actual) else int(not left)


def fill_mean(values):
    filler = mean([value for value in values if value is not None]) if None in values else None
    return [filler if value is None else value for value in values]
