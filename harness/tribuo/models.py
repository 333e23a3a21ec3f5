"""Tribuo's CART and least squares, and cross-validation of them."""

from collections.abc import Callable
from typing import Any

from jpype import JClass, JFloat, JLong

from harness.tribuo.java import LABELS, NUMBERS, Doubles, Label, dataset, example, pairs, regressor
from harness.tribuo.measures import scores
from harness.tribuo.splitting import k_fold

_Cart = JClass("org.tribuo.classification.dtree.CARTClassificationTrainer")
_GiniIndex = JClass("org.tribuo.classification.dtree.impurity.GiniIndex")
_LeastSquares = JClass("org.tribuo.regression.slm.SLMTrainer")
_Util = JClass("org.tribuo.util.Util")
_NO_LIMIT = 2**31 - 1
_FIRST_CODE = 0x4000  # a multiple of the size of any hash table here

Rows = list[list[float]]
Fit = Callable[[list[Any], list[Any]], list[Any]]  # from training and new examples to predictions


def _tree(x: Rows, y: list[str], max_depth: int | None) -> tuple[list[Any], Fit]:
    """Leaf ties follow the hash order of the labels. As consecutive characters, the lowest comes first."""
    labels = sorted(set(y))
    coded = {label: Label(chr(_FIRST_CODE + code)) for code, label in enumerate(labels)}

    def fit(training: list[Any], new: list[Any]) -> list[str]:
        depth = _NO_LIMIT if max_depth is None else max_depth
        trainer = _Cart(depth, JFloat(1), JFloat(0), JFloat(1), _GiniIndex(), JLong(0))
        model = trainer.train(dataset(LABELS, training))
        return [labels[ord(str(model.predict(row).getOutput().getLabel())) - _FIRST_CODE] for row in new]

    return [example(coded[label], row) for row, label in pairs(x, y)], fit


def _linear(x: Rows, y: list[float]) -> tuple[list[Any], Fit]:
    def fit(training: list[Any], new: list[Any]) -> list[float]:
        model = _LeastSquares(True).train(dataset(NUMBERS, training))
        return [model.predict(row).getOutput().getValues()[0] for row in new]

    return [example(regressor(value), row) for row, value in pairs(x, y)], fit


def tree_predict(x: Rows, y: list[str], max_depth: int | None, x_new: Rows) -> list[str]:
    examples, fit = _tree(x, y, max_depth)
    return fit(examples, [example(LABELS.getUnknownOutput(), row) for row in x_new])


def linear_predict(x: Rows, y: list[float], x_new: Rows) -> list[float]:
    examples, fit = _linear(x, y)
    return fit(examples, [example(NUMBERS.getUnknownOutput(), row) for row in x_new])


def cross_validate(
    model: str,
    max_depth: int | None,
    x: Rows,
    y: list[Any],
    k: int,
    seed: int,
    generator: str,
    metrics: list[str],
    positive: str | None = None,
) -> dict[str, Any]:
    examples, fit = _tree(x, y, max_depth) if model == "tree" else _linear(x, y)
    per_fold = []
    for split in k_fold(len(y), k, seed, generator):
        predicted = fit([examples[row] for row in split["train"]], [examples[row] for row in split["test"]])
        per_fold.append(scores(metrics, [y[row] for row in split["test"]], predicted, positive))
    return {
        name: {"folds": folds, "mean": _Util.mean(Doubles(folds))}
        for name, folds in zip(metrics, zip(*per_fold, strict=True), strict=True)
    }
