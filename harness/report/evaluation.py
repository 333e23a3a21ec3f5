"""`harness evaluate` for a terminal and for programs."""

from typing import Any

import msgspec

from harness.evaluation.dataset import Feature
from harness.evaluation.run import Evaluation, ModelResult, spread
from harness.report.text import aligned, plural, printable
from harness.wire import to_wire

_MOST_SPLITS_SHOWN = 10
_MOST_FEATURES_SHOWN = 30


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.4f}" if value == 0 or 0.001 <= abs(value) < 1e9 else f"{value:.4e}"


def facts(evaluation: Evaluation) -> list[tuple[str, str]]:
    """How the table was read, so that a misreading shows."""
    data = evaluation.data
    kind = "numbers" if data.classes is None else f"{len(data.classes):,} classes"
    if data.classes and data.positive is not None:
        kind += f", positive {data.classes[data.positive]!r}"
    features = [_feature(feature) for feature in data.features[:_MOST_FEATURES_SHOWN]]
    features += [f"and {len(data.features) - len(features):,} more"] * (len(data.features) > len(features))
    return [
        ("rows", f"{len(data.y):,}"),
        ("target", f"{data.target} ({kind})"),
        ("features", ", ".join(features)),
        ("resampling", evaluation.resampling.description),
    ]


def _feature(feature: Feature) -> str:
    traits = [f"text, {plural(len(feature.categories), 'value')}"] if feature.categories else []
    traits += [f"{feature.blanks:,} blank"] if feature.blanks else []
    return f"{feature.name} ({', '.join(traits)})" if traits else feature.name


def score_table(model: ModelResult) -> list[list[str]]:
    shown = min(len(model.outcomes), _MOST_SPLITS_SHOWN)
    header = [model.name, "mean", "sd", *(f"split {split + 1}" for split in range(shown))]
    rows = [
        [name, *map(number, (scores.mean, spread(scores), *scores.folds[:shown]))]
        for name, scores in model.metrics.items()
    ]
    return [header, *rows, *([["tuned depth", "", "", *map(_depth, model.depths[:shown])]] if model.tuned else [])]


def remarks(model: ModelResult) -> list[str]:
    lines = []
    if len(model.outcomes) > _MOST_SPLITS_SHOWN:
        lines.append(f"The mean and sd are of all {len(model.outcomes):,} splits; --json lists them.")
    if model.tuned:
        lines.append(
            f"Each split is tuned on its training rows. On all rows, the depth is {_depth(model.final_depth)}."
        )
    return lines


def _depth(depth: int | None) -> str:
    return "unlimited" if depth is None else str(depth)


def comparison_table(evaluation: Evaluation) -> list[list[str]]:
    first = evaluation.models[0].name
    rows = [
        [
            f"{first} - {c.other}",
            c.metric,
            c.test,
            *map(number, (c.difference, c.result["statistic"], c.result["p_value"])),
        ]
        for c in evaluation.comparisons
    ]
    return [["comparison", "metric", "test", "difference", "statistic", "p"], *rows] if rows else []


def evaluation_text(evaluation: Evaluation) -> str:
    blocks = [
        aligned(facts(evaluation)),
        *(aligned(score_table(model), right=range(1, 20)) + remarks(model) for model in evaluation.models),
        aligned(comparison_table(evaluation), right=(3, 4, 5)),
        [printable(f"Note: {note}") for note in evaluation.notes],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def evaluation_json(evaluation: Evaluation) -> bytes:
    data, models = evaluation.data, [_model(model) for model in evaluation.models]
    report = {
        "format": 1,
        "rows": len(data.y),
        "target": data.target,
        "classes": data.classes,
        "positive": data.classes[data.positive] if data.classes and data.positive is not None else None,
        "features": [
            {"name": f.name, "kind": "text" if f.categories else "number", "blanks": f.blanks} for f in data.features
        ],
        "resampling": evaluation.resampling.description,
        "metrics": models[0]["metrics"],
        "models": models,
        "comparisons": [
            {
                "models": [models[0]["name"], c.other],
                "metric": c.metric,
                "difference": c.difference,
                "test": c.test,
                **c.result,
            }
            for c in evaluation.comparisons
        ],
        "notes": evaluation.notes,
    }
    return msgspec.json.format(msgspec.json.encode(to_wire(report)), indent=1) + b"\n"


def _model(model: ModelResult) -> dict[str, Any]:
    metrics = {name: {**scores, "sd": spread(scores)} for name, scores in model.metrics.items()}
    tuning = {"tuning": {"depths": model.depths, "final_depth": model.final_depth}} if model.tuned else {}
    return {"name": model.name, "metrics": metrics, **tuning}
