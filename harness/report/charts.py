"""The pictures of an evaluation. No text from the user's table goes into them."""

import base64
import io
from collections.abc import Iterator
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from harness import reference
from harness.evaluation.curves import curve_class, depth_errors, pooled
from harness.evaluation.run import Evaluation
from harness.reference.inputs import Array

_MOST_POINTS = 1500
_STYLES = ("-", "--", "-.", ":")


class Chart(NamedTuple):
    title: str
    caption: str
    image: str  # a data URI


def charts(evaluation: Evaluation) -> list[Chart]:
    drawn = [*_spreads(evaluation)]
    if (label := curve_class(evaluation.data)) is None:
        return [*drawn, *_residuals(evaluation)]
    drawn += _curves(evaluation, label)
    return drawn + ([_depths(evaluation)] if any(model.choice.kind == "tree" for model in evaluation.models) else [])


def _axes(x: str, y: str) -> Axes:
    axes = Figure(figsize=(4.6, 3.5), layout="constrained").add_subplot(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return axes


def _chart(axes: Axes, title: str, caption: str) -> Chart:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, fontsize=9)
    output, figure = io.BytesIO(), axes.get_figure(root=True)
    assert figure
    with mpl.rc_context({"svg.hashsalt": "harness"}):  # the same page for the same input
        figure.savefig(output, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format")))
    return Chart(title, caption, "data:image/svg+xml;base64," + base64.b64encode(output.getvalue()).decode())


def _thinned(*columns: Array) -> list[Array]:
    """Evenly spaced points, the first and the last among them."""
    kept = np.linspace(0, len(columns[0]) - 1, min(len(columns[0]), _MOST_POINTS)).round().astype(int)
    return [column[kept] for column in columns]


def _spreads(evaluation: Evaluation) -> Iterator[Chart]:
    """Shares go in one picture; errors, each on its own scale, get one each."""
    names, models = list(evaluation.models[0].metrics), evaluation.models
    for group in [names] if evaluation.data.classes else [[name] for name in names]:
        axes = _axes("", "score")
        for number, model in enumerate(models):
            centres = np.arange(len(group)) + (number - (len(models) - 1) / 2) * 0.7 / len(models)
            for centre, name in zip(centres, group, strict=True):
                (folds,) = _thinned(np.array(model.metrics[name].folds))
                across = centre + np.linspace(-0.2, 0.2, len(folds) + 2)[1:-1] / len(models)
                axes.plot(
                    across,
                    folds,
                    "os^v"[number % 4],
                    color=f"C{number}",
                    alpha=0.6,
                    markersize=5,
                    label=model.name * (name == group[0]),
                )
                axes.hlines(
                    model.metrics[name].mean, centre - 0.3 / len(models), centre + 0.3 / len(models), f"C{number}"
                )
        axes.set_xticks(range(len(group)), [name.replace("_", "\n") for name in group])
        axes.set_xlim(-0.6, len(group) - 0.4)
        yield _chart(
            axes,
            "Scores by split" if group[1:] else f"{group[0]} by split",
            "A dot for each split, a line for the mean.",
        )


def _curves(evaluation: Evaluation, label: int) -> list[Chart]:
    actual, _ = pooled(evaluation.models[0])
    if len(np.unique(actual == label)) < 2:
        return []
    roc, pr = _axes("false-positive rate", "true-positive rate"), _axes("recall", "precision")
    cost = _axes("probability cost", "normalized expected cost")
    roc.plot([0, 1], [0, 1], ":", color="gray")
    pr.axhline(float((actual == label).mean()), linestyle=":", color="gray")
    cost.plot([0, 0.5, 1], [0, 0.5, 0], ":", color="gray")
    for number, model in enumerate(evaluation.models):
        args, style = (actual, np.concatenate(model.ranking), label), _STYLES[number % 4]
        rates, hits, costs = (reference.roc_curve(*args), reference.pr_curve(*args), reference.cost_curve(*args))
        points = _thinned(rates["false_positive_rate"], rates["true_positive_rate"])
        roc.plot(*points, style, label=f"{model.name}, AUC {reference.roc_auc(*args):.3f}")
        points = _thinned(np.append(0, hits["recall"]), np.append(hits["precision"][0], hits["precision"]))
        pr.step(*points, style, where="pre", label=f"{model.name}, AP {reference.average_precision(*args):.3f}")
        points = _thinned(costs["probability_cost"], costs["normalized_cost"])
        cost.plot(*points, style, label=f"{model.name}, area {costs['expected_cost']:.3f}")
    pr.set_ylim(-0.03, 1.03)
    of = f"{(evaluation.data.classes or [])[label]!r} against the rest, over all test rows."
    return [
        _chart(roc, "ROC curve", f"{of} The dotted line is chance."),
        _chart(pr, "Precision-recall curve", f"{of} The dotted line is chance."),
        _chart(cost, "Cost curve", f"{of} Lower is better; the dotted line always answers alike."),
    ]


def _depths(evaluation: Evaluation) -> Chart:
    errors, axes = depth_errors(evaluation), _axes("tree depth", "error rate")
    axes.plot(errors.depths, errors.training, "o--", markersize=4, color="gray", label="training")
    axes.plot(errors.depths, errors.validation, "s-", markersize=4, label="validation")
    axes.set_ylim(bottom=0)
    return _chart(axes, "Error by tree depth", "Both high is underfitting; a widening gap is overfitting.")


def _residuals(evaluation: Evaluation) -> Iterator[Chart]:
    for number, model in enumerate(evaluation.models):
        (actual, predicted), axes = _thinned(*pooled(model)), _axes("predicted", "actual - predicted")
        axes.axhline(0, color="gray", linestyle=":")
        axes.plot(predicted, actual - predicted, "o", markersize=3.5, alpha=0.5, color=f"C{number}")
        yield _chart(
            axes,
            f"Residuals of {model.name}",
            f"{len(actual):,} test rows. A pattern is something that the model misses.",
        )
