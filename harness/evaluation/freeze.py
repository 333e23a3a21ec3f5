"""An evaluation's steps as golden cases, so that a port can be gated on a team's own data."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from harness.errors import CannotRun
from harness.evaluation.dataset import Dataset
from harness.evaluation.encoding import Encoder
from harness.evaluation.run import Evaluation, ModelResult, rows_of
from harness.operations import OPERATIONS
from harness.operations.draw import Args
from harness.operations.models import with_fair_rows
from harness.reference.inputs import Array
from harness.suite.format import Case
from harness.suite.make import fingerprint, make_case, save_cases
from harness.wire import to_wire

MOST_CELLS = 500_000
MOST_SPLITS = 10


def check_size(data: Dataset) -> None:
    if len(data.y) * sum(len(feature.categories or "_") for feature in data.features) > MOST_CELLS:
        raise CannotRun(
            f"--freeze is limited to {MOST_CELLS:,} cells once text is encoded. Freeze a sample of the rows."
        )


def freeze(evaluation: Evaluation, folder: Path) -> list[str]:
    """Write one file for each operation, and say what was saved. Files are named by content, so none is replaced."""
    cases: dict[str, dict[str, Case]] = {}
    unfair: Counter[str] = Counter()
    steps = [(name, step, to_wire(args)) for name, step, args in _steps(evaluation)]
    experiment = fingerprint(steps)
    for name, step, given in steps:
        args = with_fair_rows(given) if name == "tree_predict" else given
        if name == "tree_predict" and len(args["x_new"]) < len(given["x_new"]):
            unfair["test rows of tree_predict"] += len(given["x_new"]) - len(args["x_new"])
        if OPERATIONS[name].can_test(args):
            case = make_case(f"{name}/frozen-{experiment}/{step}", args, ["frozen"])
            cases.setdefault(name, {})[step] = replace(case, witnesses=("reference",))
        else:
            unfair[f"cases of {name}"] += 1
    for name, found in cases.items():
        save_cases(folder / f"{name}-{experiment}.json", list(found.values()), "frozen")
    saved = sum(map(len, cases.values()))
    left_out = ", ".join(f"{count:,} {what}" for what, count in unfair.items())
    return [
        f"Froze {saved:,} cases of {', '.join(cases)} in {folder}. They hold your data.",
        *([f"Left out, because rounding could decide them or they are too large: {left_out}."] if unfair else []),
    ]


def _steps(evaluation: Evaluation) -> Iterator[tuple[str, str, Args]]:
    """Each step's operation, name and input."""
    data, resampling = evaluation.data, evaluation.resampling
    yield (
        resampling.operation,
        "splits",
        resampling.args | ({"labels": _values(data, data.y)} if "labels" in resampling.args else {}),
    )
    for number, split in enumerate(resampling.splits[:MOST_SPLITS], 1):
        x, _ = rows_of(data, split["train"])
        for column, feature in enumerate(data.features):
            if feature.blanks and feature.categories is None:
                values = [None if np.isnan(value) else value for value in x[:, column]]
                yield "fill_mean", f"split{number}-feature{column + 1}", {"values": values}
    for number, model in enumerate(evaluation.models, 1):
        yield from ((name, f"model{number}-{step}", args) for name, step, args in _model_steps(evaluation, model))


def _model_steps(evaluation: Evaluation, model: ModelResult) -> Iterator[tuple[str, str, Args]]:
    data, resampling, kind = evaluation.data, evaluation.resampling, model.choice.kind
    positive = data.classes[data.positive] if data.classes and data.positive is not None else None
    is_operation = (kind == "tree") == (data.classes is not None)  # a tree of classes, or a plane of numbers
    for index, split in enumerate(resampling.splits[:MOST_SPLITS]):
        if is_operation:
            (x, y), (x_new, _) = rows_of(data, split["train"]), rows_of(data, split["test"])
            encode = Encoder.learn(data.features, x, drop_first=kind == "linear")
            depth = {"max_depth": model.depths[index]} if kind == "tree" else {}
            yield (
                f"{kind}_predict",
                f"split{index + 1}",
                {"x": encode(x), "y": _values(data, y), **depth, "x_new": encode(x_new)},
            )
        actual, predicted = (_values(data, values) for values in model.outcomes[index])
        for metric in model.metrics:
            given = {"actual": actual, "predicted": predicted, "positive": positive}
            yield metric, f"split{index + 1}", {name: given[name] for name in OPERATIONS[metric].parameters}

    # `cross_validate` neither fills nor encodes, and at the core level it knows only the core's metrics.
    plain = not any(feature.blanks or feature.categories for feature in data.features)
    if is_operation and plain and resampling.operation == "k_fold" and not model.tuned:
        args = {"model": kind, "max_depth": model.choice.depth, "x": data.x, "y": _values(data, data.y)}
        args |= {name: resampling.args[name] for name in ("k", "seed", "generator")}
        metrics = [name for name in model.metrics if OPERATIONS[name].level == "core"]
        yield (
            "cross_validate",
            "whole",
            args | {"metrics": metrics, "positive": positive or (data.classes[0] if data.classes else None)},
        )


def _values(data: Dataset, values: Array) -> Any:
    return values if data.classes is None else [data.classes[code] for code in values]
