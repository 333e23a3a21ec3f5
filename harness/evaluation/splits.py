"""The chosen resampling, as an operation of the reference."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from harness import reference
from harness.errors import CannotRun
from harness.evaluation.dataset import Dataset
from harness.evaluation.settings import Settings
from harness.reference import InvalidInput
from harness.reference.generators import seeded
from harness.reference.resampling import Split, out_of_bag

MOST_LEFT_OUT = 20_000
MOST_ROWS_TRAINED = 1_000_000_000  # summed over the splits

_REPEATS = {"repeated-k-fold": 5, "bootstrap": 20}
_TEST_FRACTION = 0.25


class Resampling(NamedTuple):
    description: str
    operation: str
    args: dict[str, Any]
    splits: Sequence[Split]


def resample(data: Dataset, settings: Settings) -> Resampling:
    n, name = len(data.y), settings.resampling
    repeats = settings.repeats or _REPEATS.get(name, 1)
    operation, args = name.replace("-", "_"), _arguments(data, settings, repeats)
    if settings.training_fraction:
        operation = "hold_out_by_training_fraction"
    if name == "leave-one-out" and n > MOST_LEFT_OUT:
        raise CannotRun(
            f"Leave-one-out trains once for each row, and is limited to {MOST_LEFT_OUT:,} rows. Use k-fold."
        )
    if n * repeats * args.get("k", 1) > MOST_ROWS_TRAINED:
        raise CannotRun(
            f"These splits would train on more than {MOST_ROWS_TRAINED:,} rows in all. Use fewer folds or repeats."
        )
    try:
        made = getattr(reference, operation)(**args)
    except InvalidInput as error:
        raise CannotRun(f"Cannot split the {n:,} rows of {data.source} by {name}: {error}.") from error
    splits: Any = (
        _bootstraps(data, settings, repeats) if name == "bootstrap" else [made] if isinstance(made, dict) else made
    )
    shown = args | ({"repeats": repeats} if name == "bootstrap" else {})
    details = [f"{key.replace('_', ' ')} {value}" for key, value in shown.items() if key not in ("n", "labels")]
    return Resampling(", ".join([name, *details]), operation, args, splits)


def _arguments(data: Dataset, settings: Settings, repeats: int) -> dict[str, Any]:
    name = settings.resampling
    if name.startswith("stratified") and data.classes is None:
        raise CannotRun(f"Stratifying needs classes, but the target {data.target!r} is read as numbers.")
    args: dict[str, Any] = {"labels": data.y} if name.startswith("stratified") else {"n": len(data.y)}
    if "k-fold" in name:
        args |= {"k": settings.folds} | ({"repeats": repeats} if name == "repeated-k-fold" else {})
    elif settings.training_fraction:
        args["training_fraction"] = settings.training_fraction
    elif "hold-out" in name:
        args["test_fraction"] = settings.test_fraction or _TEST_FRACTION
    return args if name == "leave-one-out" else args | {"seed": str(settings.seed), "generator": settings.generator}


def _bootstraps(data: Dataset, settings: Settings, repeats: int) -> list[Split]:
    """Samples from one generator; the first is `bootstrap`'s."""
    stream, bounds = seeded(settings.generator, settings.seed), np.full(len(data.y), len(data.y))
    splits = [out_of_bag(stream.below(bounds)) for _ in range(repeats)]
    if not all(len(split["test"]) for split in splits):
        raise CannotRun(f"{data.source} has too few rows for the bootstrap: a sample left no row out of bag.")
    return splits
