"""`harness evaluate` as one self-contained page."""

from typing import NamedTuple

import numpy as np

from harness.evaluation.curves import pooled
from harness.evaluation.run import Evaluation, ModelResult
from harness.reference import multiclass_confusion_matrix
from harness.report import evaluation as tables
from harness.report.charts import charts
from harness.report.html import render

_MOST_CLASSES = 20


class HeatMap(NamedTuple):
    model: str
    labels: list[str]
    rows: list[list[tuple[int, float]]]  # each count, and its share of the row


def evaluation_page(evaluation: Evaluation) -> str:
    classes = evaluation.data.classes
    heat_maps = [_heat_map(model, classes) for model in evaluation.models] if classes else []
    return render(
        "evaluation.html", evaluation=evaluation, tables=tables, heat_maps=heat_maps, charts=charts(evaluation)
    )


def _heat_map(model: ModelResult, classes: list[str]) -> HeatMap:
    """The most frequent classes have rows of their own, and the rest share one."""
    actual, predicted = pooled(model)
    frequent = np.argsort(-np.bincount(actual, minlength=len(classes)), kind="stable")[:_MOST_CLASSES]
    shown = sorted(
        frequent.tolist(), key=lambda code: (len(classes[code]) if classes[code].isdigit() else 0, classes[code])
    )
    labels = [classes[code] for code in shown] + ["(others)"] * (len(classes) > len(shown))
    place = np.full(len(classes), len(shown))
    place[shown] = np.arange(len(shown))
    counts = multiclass_confusion_matrix(place[actual], place[predicted], np.arange(len(labels))).tolist()
    return HeatMap(model.name, labels, [[(count, count / max(sum(row), 1)) for count in row] for row in counts])
