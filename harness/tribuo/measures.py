"""Scores by Tribuo's evaluators. They take a model for its domain alone, so a dummy serves."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from jpype import JArray, JBoolean, JClass

from harness.tribuo.java import (
    LABELS,
    NUMBERS,
    PROVENANCE,
    Doubles,
    Label,
    Prediction,
    dataset,
    example,
    java_list,
    pairs,
    regressor,
)

LABEL_EVALUATOR = JClass("org.tribuo.classification.evaluation.LabelEvaluator")()
NUMBER_EVALUATOR = JClass("org.tribuo.regression.evaluation.RegressionEvaluator")()
_Curves = JClass("org.tribuo.classification.evaluation.LabelEvaluationUtil")
_ConfusionMetrics = JClass("org.tribuo.classification.evaluation.ConfusionMetrics")
_DummyClassifier = JClass("org.tribuo.classification.baseline.DummyClassifierTrainer")
_DummyRegression = JClass("org.tribuo.regression.baseline.DummyRegressionTrainer")
_Booleans = JArray(JBoolean)


@lru_cache(maxsize=512)
def label_model(labels: frozenset[str]) -> Any:
    rows = dataset(LABELS, (example(Label(label)) for label in sorted(labels)))
    return _DummyClassifier.createMostFrequentTrainer().train(rows)


@cache
def number_model() -> Any:
    return _DummyRegression.createMeanTrainer().train(dataset(NUMBERS, [example(regressor(0))]))


@lru_cache(maxsize=4096)
def _label_prediction(actual: str, predicted: str) -> Any:
    return Prediction(Label(predicted), 1, example(Label(actual)))


def label_predictions(actual: Sequence[str], predicted: Sequence[str]) -> Any:
    return java_list(_label_prediction(*pair) for pair in pairs(actual, predicted))


def number_predictions(actual: Sequence[float], predicted: Sequence[float]) -> Any:
    return java_list(Prediction(regressor(p), 1, example(regressor(a))) for a, p in pairs(actual, predicted))


def evaluate_labels(actual: Sequence[str], predicted: Sequence[str], *others: str) -> Any:
    model = label_model(frozenset([*actual, *predicted, *others]))
    return LABEL_EVALUATOR.evaluate(model, label_predictions(actual, predicted), PROVENANCE)


def evaluate_numbers(actual: Sequence[float], predicted: Sequence[float]) -> Any:
    return NUMBER_EVALUATOR.evaluate(number_model(), number_predictions(actual, predicted), PROVENANCE)


# How to read each measure off an evaluation.
OF_ALL_LABELS: dict[str, Callable[[Any], Any]] = {
    "accuracy": lambda e: e.accuracy(),
    "macro_precision": lambda e: e.macroAveragedPrecision(),
    "macro_recall": lambda e: e.macroAveragedRecall(),
    "macro_f1": lambda e: e.macroAveragedF1(),
    "micro_precision": lambda e: e.microAveragedPrecision(),
    "micro_recall": lambda e: e.microAveragedRecall(),
    "micro_f1": lambda e: e.microAveragedF1(),
    "balanced_error": lambda e: e.balancedErrorRate(),
}
OF_ONE_LABEL: dict[str, Callable[[Any, Any], Any]] = {
    "confusion_matrix": lambda e, label: {"tp": e.tp(label), "fp": e.fp(label), "fn": e.fn(label), "tn": e.tn(label)},
    "precision": lambda e, label: e.precision(label),
    "recall": lambda e, label: e.recall(label),
    "f1": lambda e, label: e.f1(label),
}
OF_NUMBERS: dict[str, Callable[[Any], Any]] = {
    "mse": lambda e: e.averageRMSE() ** 2,  # Tribuo has no MSE
    "rmse": lambda e: e.averageRMSE(),
    "mae": lambda e: e.averageMAE(),
    "r2": lambda e: e.averageR2(),
    "explained_variance": lambda e: e.averagedExplainedVariance(),
}


def scores(
    names: Sequence[str], actual: Sequence[Any], predicted: Sequence[Any], positive: str | None = None
) -> list[Any]:
    """Several measures from one evaluation."""
    if all(name in OF_NUMBERS for name in names):
        evaluation = evaluate_numbers(actual, predicted)
        return [OF_NUMBERS[name](evaluation) for name in names]
    evaluation = evaluate_labels(actual, predicted, *([] if positive is None else [positive]))
    return [
        OF_ONE_LABEL[n](evaluation, Label(positive)) if n in OF_ONE_LABEL else OF_ALL_LABELS[n](evaluation)
        for n in names
    ]


def measure(name: str, **args: Any) -> Any:
    return scores([name], **args)[0]


def f_beta(actual: list[str], predicted: list[str], positive: str, beta: float) -> Any:
    counts = measure("confusion_matrix", actual=actual, predicted=predicted, positive=positive)
    return _ConfusionMetrics.fscore(float(beta), counts["tp"], counts["fp"], counts["tn"], counts["fn"])


def multiclass_confusion_matrix(actual: list[str], predicted: list[str], labels: list[str]) -> Any:
    evaluation = LABEL_EVALUATOR.evaluate(
        label_model(frozenset(labels)), label_predictions(actual, predicted), PROVENANCE
    )
    return [[evaluation.confusion(Label(column), Label(row)) for column in labels] for row in labels]


def _scored(actual: list[str], scores: list[float], positive: str) -> tuple[Any, Any]:
    return _Booleans([label == positive for label in actual]), Doubles(scores)


def roc_auc(**args: Any) -> Any:
    return _Curves.binaryAUCROC(*_scored(**args))


def average_precision(**args: Any) -> Any:
    return _Curves.averagedPrecision(*_scored(**args))


def roc_curve(**args: Any) -> Any:
    curve = _Curves.generateROCCurve(*_scored(**args))
    return {"false_positive_rate": curve.fpr, "true_positive_rate": curve.tpr, "thresholds": curve.thresholds}


def pr_curve(**args: Any) -> Any:
    """Tribuo lists the points by rising threshold, and ends with (recall 0, precision 1), which has none."""
    curve = _Curves.generatePRCurve(*_scored(**args))
    columns = {"precision": curve.precision, "recall": curve.recall, "thresholds": curve.thresholds}
    return {name: list(column)[: len(curve.thresholds)][::-1] for name, column in columns.items()}
