"""Models, cross-validation and tuning."""

from fractions import Fraction

from harness.operations.fairness.tree import certain_labels
from witnesses.exact import measures
from witnesses.exact.measures import mean
from witnesses.exact.splits import k_fold, shuffle


def tree_predict(x, y, max_depth, x_new):
    """The search that decides fairness is itself a plain tree, written apart from the reference's."""
    return certain_labels(x, y, max_depth, x_new)


def linear_predict(x, y, x_new):
    """Gauss-Jordan elimination of the normal equations."""
    columns = [[Fraction(value) for value in column] for column in ([1] * len(y), *zip(*x, strict=True), y)]
    system = [[sum(a * b for a, b in zip(first, other, strict=True)) for other in columns] for first in columns[:-1]]
    for i in range(len(system)):
        pivot = [value / system[i][i] for value in system[i]]
        system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [sum(row[-1] * Fraction(value) for row, value in zip(system, [1, *new], strict=True)) for new in x_new]


def _folds(x, y, k, seed, generator):
    for split in k_fold(len(y), k, seed, generator):
        yield [[column[row] for row in split[side]] for side in ("train", "test") for column in (x, y)]


def _score(metric, actual, predicted, positive):
    return getattr(measures, metric)(
        actual, predicted, *([positive] if metric in ("precision", "recall", "f1") else [])
    )


def cross_validate(model, max_depth, x, y, k, seed, generator, metrics, positive):
    outcomes = [
        (actual, tree_predict(rows, known, max_depth, new) if model == "tree" else linear_predict(rows, known, new))
        for rows, known, new, actual in _folds(x, y, k, seed, generator)
    ]
    folds = {metric: [_score(metric, *outcome, positive) for outcome in outcomes] for metric in metrics}
    return {metric: {"folds": scores, "mean": mean(scores)} for metric, scores in folds.items()}


def grid_search(x, y, depths, k, seed, generator, metric, positive, x_new):
    scores = [cross_validate("tree", d, x, y, k, seed, generator, [metric], positive)[metric]["mean"] for d in depths]
    best = depths[scores.index(min(scores) if "error" in metric else max(scores))]
    return {"depths": depths, "scores": scores, "best_depth": best, "predictions": tree_predict(x, y, best, x_new)}


def random_search(depths, trials, **args):
    order = shuffle(len(depths), args["seed"], args["generator"])
    return grid_search(depths=[depths[index] for index in order[:trials]], **args)


def nested_cross_validate(x, y, depths, k, inner_k, seed, generator, metric, positive):
    best, scores = [], []
    for rows, known, new, actual in _folds(x, y, k, seed, generator):
        search = grid_search(rows, known, depths, inner_k, seed, generator, metric, positive, new)
        best.append(search["best_depth"])
        scores.append(_score(metric, actual, search["predictions"], positive))
    return {"best_depths": best, "folds": scores, "mean": mean(scores)}


def depth_curve(x, y, depths, k, seed, generator):
    folds = list(_folds(x, y, k, seed, generator))

    def error(depth, side):
        return mean([measures.error_rate(f[side + 1], tree_predict(f[0], f[1], depth, f[side])) for f in folds])

    return {"training_error": [error(d, 0) for d in depths], "validation_error": [error(d, 2) for d in depths]}
