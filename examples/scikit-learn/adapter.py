"""scikit-learn as a port. Its answers pass through as they are, and its ValueError is a rejection."""

import warnings
from functools import partial

import numpy as np
from sklearn import metrics, model_selection, utils
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier

from harness.adapter import serve


def on_pair(score, **settings):
    return lambda actual, predicted: score(actual, predicted, **settings)


def on_label(score):
    def measure(actual, predicted, positive, **settings):
        return score(actual, predicted, labels=[positive], average=None, zero_division=0, **settings)[0]

    return measure


def on_scores(score):
    return lambda actual, scores, positive: score([label == positive for label in actual], scores)


def confusion_matrix(actual, predicted, positive):
    counts = metrics.multilabel_confusion_matrix(actual, predicted, labels=[positive]).ravel()
    return dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True))


def multiclass_confusion_matrix(actual, predicted, labels):
    return metrics.confusion_matrix(actual, predicted, labels=labels)


def roc_curve(actual, scores, positive):
    columns = metrics.roc_curve(actual, scores, pos_label=positive, drop_intermediate=False)
    return dict(zip(("false_positive_rate", "true_positive_rate", "thresholds"), columns, strict=True))


def pr_curve(actual, scores, positive):
    columns = metrics.precision_recall_curve(actual, scores, pos_label=positive)
    return dict(zip(("precision", "recall", "thresholds"), map(np.flip, columns), strict=True))


def log_loss(actual, probabilities, positive):
    is_positive = [label == positive for label in actual]
    return metrics.log_loss(is_positive, np.array(probabilities, float), labels=[False, True])


PER_CLASS = {"precision": metrics.precision_score, "recall": metrics.recall_score, "f1": metrics.f1_score}
MEASURES = {
    "accuracy": on_pair(metrics.accuracy_score),
    "error_rate": on_pair(metrics.zero_one_loss),
    **{name: on_label(score) for name, score in PER_CLASS.items()},
    **{
        f"{average}_{name}": on_pair(score, average=average, zero_division=0)
        for average in ("macro", "micro", "weighted")
        for name, score in PER_CLASS.items()
    },
    "balanced_error": lambda actual, predicted: 1 - metrics.balanced_accuracy_score(actual, predicted),
    "mcc": on_pair(metrics.matthews_corrcoef),
    "kappa": on_pair(metrics.cohen_kappa_score, replace_undefined_by=0.0),
    "mse": on_pair(metrics.mean_squared_error),
    "rmse": on_pair(metrics.root_mean_squared_error),
    "mae": on_pair(metrics.mean_absolute_error),
    "r2": on_pair(metrics.r2_score),
    "explained_variance": on_pair(metrics.explained_variance_score),
}
LOSSES = ("error_rate", "balanced_error")


def shuffle(n, seed, generator):
    return utils.shuffle(np.arange(n), random_state=seed)


def folds(k, seed):
    return model_selection.KFold(k, shuffle=True, random_state=seed)


def splits(splitter, n):
    return [{"train": train, "test": test} for train, test in splitter.split(np.arange(n))]


def k_fold(n, k, seed, generator):
    return splits(folds(k, seed), n)


def repeated_k_fold(n, k, repeats, seed, generator):
    return splits(model_selection.RepeatedKFold(n_splits=k, n_repeats=repeats, random_state=seed), n)


def leave_one_out(n):
    return splits(model_selection.LeaveOneOut(), n)


def hold_out(n, test_fraction, seed, generator):
    return splits(model_selection.ShuffleSplit(1, test_size=float(test_fraction), random_state=seed), n)[0]


def hold_out_by_training_fraction(n, training_fraction, seed, generator):
    splitter = model_selection.ShuffleSplit(1, train_size=float(training_fraction), random_state=seed)
    return splits(splitter, n)[0]


def fill_mean(values):
    return SimpleImputer().fit_transform(np.array(values, float).reshape(-1, 1)).ravel()


def tree(max_depth=None):
    return DecisionTreeClassifier(max_depth=max_depth, random_state=0)


def tree_predict(x, y, max_depth, x_new):
    return tree(max_depth).fit(x, y).predict(x_new)


def linear_predict(x, y, x_new):
    return LinearRegression().fit(x, y).predict(x_new)


def scorer(metric, positive):
    measure = partial(MEASURES[metric], positive=positive) if metric in PER_CLASS else MEASURES[metric]
    return lambda model, x, y: measure(y, model.predict(x))


def cross_validate(model, max_depth, x, y, k, seed, generator, metrics, positive):
    estimator = tree(max_depth) if model == "tree" else LinearRegression()
    scoring = {name: scorer(name, positive) for name in metrics}
    found = model_selection.cross_validate(estimator, x, y, scoring=scoring, cv=folds(k, seed), error_score="raise")
    return {name: {"folds": found[f"test_{name}"], "mean": found[f"test_{name}"].mean()} for name in metrics}


def search(depths, k, seed, metric, positive, kind=model_selection.GridSearchCV, **settings):
    pick = np.argmin if metric in LOSSES else np.argmax
    return kind(
        tree(),
        {"max_depth": depths},
        scoring=scorer(metric, positive),
        refit=lambda results: pick(results["mean_test_score"]),
        cv=folds(k, seed),
        error_score="raise",
        **settings,
    )


def grid_search(x, y, x_new, generator, **settings):
    fitted = search(**settings).fit(x, y)
    return {
        "depths": [setting["max_depth"] for setting in fitted.cv_results_["params"]],
        "scores": fitted.cv_results_["mean_test_score"],
        "best_depth": fitted.best_params_["max_depth"],
        "predictions": fitted.predict(x_new),
    }


def random_search(trials, seed, **args):
    kind = model_selection.RandomizedSearchCV
    return grid_search(**args, seed=seed, kind=kind, n_iter=trials, random_state=seed)


def nested_cross_validate(x, y, depths, k, inner_k, seed, generator, metric, positive):
    inner = search(depths, inner_k, seed, metric, positive)
    found = model_selection.cross_validate(inner, x, y, cv=folds(k, seed), return_estimator=True, error_score="raise")
    best = [fitted.best_params_["max_depth"] for fitted in found["estimator"]]
    return {"best_depths": best, "folds": found["test_score"], "mean": found["test_score"].mean()}


def depth_curve(x, y, depths, k, seed, generator):
    settings = {"cv": folds(k, seed), "scoring": scorer("error_rate", None), "error_score": "raise"}
    training, validation = model_selection.validation_curve(
        tree(), x, y, param_name="max_depth", param_range=depths, **settings
    )
    return {"training_error": training.mean(axis=1), "validation_error": validation.mean(axis=1)}


FUNCTIONS = (
    *(confusion_matrix, multiclass_confusion_matrix, roc_curve, pr_curve, log_loss),
    *(shuffle, k_fold, repeated_k_fold, leave_one_out, hold_out, hold_out_by_training_fraction),
    *(fill_mean, tree_predict, linear_predict, cross_validate),
    *(grid_search, random_search, nested_cross_validate, depth_curve),
)
OPERATIONS = {
    **MEASURES,
    "f_beta": on_label(metrics.fbeta_score),
    "roc_auc": on_scores(metrics.roc_auc_score),
    "average_precision": on_scores(metrics.average_precision_score),
    **{function.__name__: function for function in FUNCTIONS},
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    serve(OPERATIONS, name="scikit-learn", generators=["mt19937"])
