"""Every metric that scikit-learn has."""

from functools import partial

import numpy as np
from sklearn import metrics

from benchmarks.timing import ratio, side_by_side
from harness import reference

HEADER = ["metric", "1,000 integers", "1,000 texts", "1,000,000 integers", "1,000,000 texts"]
WORDS = np.array(["no", "yes", "maybe", "never", "always"])

_PER_CLASS = {"precision": metrics.precision_score, "recall": metrics.recall_score, "f1": metrics.f1_score}
_OVER_CLASSES = {
    "accuracy": metrics.accuracy_score,
    "error_rate": metrics.zero_one_loss,
    "balanced_error": metrics.balanced_accuracy_score,
    "mcc": metrics.matthews_corrcoef,
    "kappa": metrics.cohen_kappa_score,
    **{f"{a}_{n}": partial(f, average=a) for a in ("macro", "micro", "weighted") for n, f in _PER_CLASS.items()},
}
_OF_NUMBERS = {
    "mse": metrics.mean_squared_error,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "r2": metrics.r2_score,
    "explained_variance": metrics.explained_variance_score,
}


def label_pair(n, classes, text):
    random = np.random.default_rng(n + classes)
    actual = random.integers(classes, size=n)
    predicted = np.where(random.random(n) < 0.7, actual, random.integers(classes, size=n))
    return (WORDS[actual], WORDS[predicted]) if text else (actual, predicted)


def number_pair(n):
    actual, noise = np.random.default_rng(n).normal(size=(2, n))
    return actual, actual + noise


def contests(n, text):
    """For each metric: our arguments, and scikit-learn's call."""
    two, five = label_pair(n, 2, text), label_pair(n, 5, text)
    positive, labels = ("yes", WORDS) if text else (1, np.arange(5))
    scored = two[0], np.random.default_rng(0).random(n)
    yield "confusion_matrix", (*two, positive), partial(metrics.confusion_matrix, *two)
    for name, theirs in _PER_CLASS.items():
        yield name, (*two, positive), partial(theirs, *two, pos_label=positive)
    yield "f_beta", (*two, positive, 2), partial(metrics.fbeta_score, *two, beta=2, pos_label=positive)
    yield "multiclass_confusion_matrix", (*five, labels), partial(metrics.confusion_matrix, *five)
    for name, theirs in _OVER_CLASSES.items():
        yield name, five, partial(theirs, *five)
    for name, theirs in {
        "roc_curve": partial(metrics.roc_curve, pos_label=positive, drop_intermediate=False),
        "roc_auc": metrics.roc_auc_score,
        "pr_curve": partial(metrics.precision_recall_curve, pos_label=positive),
        "average_precision": partial(metrics.average_precision_score, pos_label=positive),
        "log_loss": metrics.log_loss,
    }.items():
        yield name, (*scored, positive), partial(theirs, *scored)
    numbers = number_pair(n)
    for name, theirs in ({} if text else _OF_NUMBERS).items():
        yield name, numbers, partial(theirs, *numbers)


def rows():
    cells = {}
    for column, (n, text) in enumerate((n, text) for n in (1000, 1_000_000) for text in (False, True)):
        for name, args, theirs in contests(n, text):
            times = side_by_side(partial(getattr(reference, name), *args), theirs, seconds=0.2)
            cells.setdefault(name, ["-"] * 4)[column] = ratio(*times, target=10 if n == 1000 else 2)
    return [[name, *ratios] for name, ratios in cells.items()]
