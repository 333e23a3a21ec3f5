"""The chapter's two experiments, from a table's columns to their scores.

Blanks take the mean of the whole column before splitting. That leaks test rows into training; the chapter does it
on purpose, and nothing else in this project does.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from harness.reference.filling import fill_mean
from harness.reference.inputs import Array, Floats, Seed

Columns: TypeAlias = Mapping[str, Array]

FOLDS = 5
SURVIVED_METRICS = ("accuracy", "precision", "recall", "f1")
CINEMA_METRICS = ("rmse", "mae")
CINEMA_FEATURES = ("SNS1", "SNS2", "actor", "original")


def survived_experiment(table: Columns, seed: Seed = 0, generator: str = "java") -> dict[str, Any]:
    """The arguments of `cross_validate` for a tree of depth 2 on Pclass, Age and whether Sex is "male"."""
    x = features({"Pclass": table["Pclass"], "Age": table["Age"], "male": table["Sex"] == "male"})
    model = {"model": "tree", "max_depth": 2, "x": x, "y": table["Survived"]}
    return model | {"k": FOLDS, "seed": seed, "generator": generator, "metrics": SURVIVED_METRICS, "positive": "1"}


def cinema_experiment(table: Columns, seed: Seed = 0, generator: str = "java") -> dict[str, Any]:
    """The arguments of `cross_validate` for a regression of sales on the four features, with no row removed."""
    x = features({name: table[name] for name in CINEMA_FEATURES})
    model = {"model": "linear", "max_depth": None, "x": x, "y": table["sales"]}
    return model | {"k": FOLDS, "seed": seed, "generator": generator, "metrics": CINEMA_METRICS, "positive": None}


def features(columns: Columns) -> Floats:
    return np.column_stack([fill_mean(column) for column in columns.values()])
