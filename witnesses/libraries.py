"""scikit-learn, SciPy and statsmodels as witnesses.

Each function answers None where its library is known to follow another convention. Anywhere else it must agree.
"""

import warnings
from functools import partial

import numpy as np
from scipy import stats
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut
from statsmodels.stats.contingency_tables import mcnemar

from harness.wire import to_wire


def _coded(*columns):
    """Labels as integers, since NumPy's strings lose nothing that way."""
    codes = {}
    return [[codes.setdefault(label, len(codes)) for label in column] for column in columns]


def _on_labels(score, **settings):
    return lambda actual, predicted: score(*_coded(actual, predicted), **settings)


def _on_one_label(score):
    def witness(actual, predicted, positive, **settings):
        return score([a == positive for a in actual], [p == positive for p in predicted], **settings)

    return witness


def _on_scores(score):
    def witness(actual, positive, **scores):
        return score([a == positive for a in actual], *scores.values())

    return witness


def _on_numbers(score):
    return lambda actual, predicted: score(np.array(actual, float), np.array(predicted, float))


def _confusion(actual, predicted):
    counts = metrics.confusion_matrix(actual, predicted, labels=[False, True]).ravel()
    return dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True))


def _roc_curve(actual, scores):
    columns = metrics.roc_curve(actual, np.array(scores, float), drop_intermediate=False)
    return dict(zip(("false_positive_rate", "true_positive_rate", "thresholds"), columns, strict=True))


def _pr_curve(actual, scores):
    precision, recall, thresholds = metrics.precision_recall_curve(actual, scores)
    return {"precision": precision[-2::-1], "recall": recall[-2::-1], "thresholds": thresholds[::-1]}


def _matrix(actual, predicted, labels):
    *pair, listed = _coded(actual, predicted, labels)
    return metrics.confusion_matrix(*pair, labels=listed)


def _test(result):
    return {"statistic": result.statistic, "p_value": result.pvalue}


def _wilcoxon(a, b):
    gaps = np.subtract(a, b)[np.not_equal(a, b)]
    if len(gaps) > 50:
        return _test(stats.wilcoxon(gaps, method="asymptotic", correction=False))
    untied = len(set(np.abs(gaps))) == len(gaps) > 0
    return _test(stats.wilcoxon(gaps, method="exact")) if untied else None


def _mcnemar(actual, predicted_a, predicted_b):
    right = [[p == a for p, a in zip(predicted, actual, strict=True)] for predicted in (predicted_a, predicted_b)]
    return _test(mcnemar(metrics.confusion_matrix(*right, labels=[False, True])))


def _friedman(scores):
    applies = len(scores[0]) > 2 and np.ptp(scores, axis=1).any()
    return _test(stats.friedmanchisquare(*np.transpose(scores))) if applies else None


_PER_CLASS = {"precision": metrics.precision_score, "recall": metrics.recall_score, "f1": metrics.f1_score}

LIBRARIES = {
    "scikit-learn": {
        "confusion_matrix": _on_one_label(_confusion),
        "accuracy": _on_labels(metrics.accuracy_score),
        "error_rate": _on_labels(metrics.zero_one_loss),
        **{name: _on_one_label(partial(score, zero_division=0)) for name, score in _PER_CLASS.items()},
        **{
            f"{average}_{name}": _on_labels(score, average=average, zero_division=0)
            for name, score in _PER_CLASS.items()
            for average in ("macro", "micro", "weighted")
        },
        "f_beta": _on_one_label(partial(metrics.fbeta_score, zero_division=0)),
        "multiclass_confusion_matrix": _matrix,
        "balanced_error": _on_labels(lambda *pair: 1 - metrics.balanced_accuracy_score(*pair)),
        "mcc": _on_labels(lambda a, p: metrics.matthews_corrcoef(a, p) if len({*a}) > 1 < len({*p}) else None),
        "kappa": _on_labels(lambda a, p: metrics.cohen_kappa_score(a, p) if len({*a, *p}) > 1 else None),
        "roc_curve": _on_scores(_roc_curve),
        "roc_auc": _on_scores(metrics.roc_auc_score),
        "pr_curve": _on_scores(_pr_curve),
        "average_precision": _on_scores(metrics.average_precision_score),
        "log_loss": _on_scores(lambda a, p: metrics.log_loss(a, np.array(p, float), labels=[False, True])),
        "mse": _on_numbers(metrics.mean_squared_error),
        "rmse": _on_numbers(metrics.root_mean_squared_error),
        "mae": _on_numbers(metrics.mean_absolute_error),
        "r2": _on_numbers(lambda a, p: metrics.r2_score(a, p) if len(a) > 1 else None),
        "explained_variance": _on_numbers(lambda a, p: metrics.explained_variance_score(a, p) if len(a) > 1 else None),
        "fill_mean": lambda values: SimpleImputer().fit_transform(np.array(values, float)[:, None])[:, 0],
        "linear_predict": lambda x, y, x_new: LinearRegression(tol=1e-15).fit(x, y).predict(x_new),
        "leave_one_out": lambda n: [{"train": a, "test": b} for a, b in LeaveOneOut().split(range(n))],
    },
    "SciPy": {
        "binomial_test": lambda errors, n, error_rate: _test(stats.binomtest(errors, n, error_rate, "greater")),
        "paired_t_test": lambda a, b: _test(stats.ttest_rel(a, b)) if np.ptp(np.subtract(a, b)) else None,
        "wilcoxon": _wilcoxon,
        "friedman": _friedman,
    },
    "statsmodels": {"mcnemar": _mcnemar},
}


def answers(operation, args):
    """What each library that has this operation says."""
    with warnings.catch_warnings(action="ignore"):
        found = {name: known[operation](**args) for name, known in LIBRARIES.items() if operation in known}
    return {name: to_wire(answer) for name, answer in found.items() if answer is not None}
