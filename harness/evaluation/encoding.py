"""Filling blanks and encoding text, by what the training rows alone say."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from harness.evaluation.dataset import Feature
from harness.reference.filling import filler
from harness.reference.inputs import Floats


class Output(NamedTuple):
    """One column of a model's input: a feature with its blanks filled, or whether it is one category."""

    feature: int
    fill: float | None = None
    category: float | None = None


@dataclass(frozen=True)
class Encoder:
    outputs: list[Output]

    @classmethod
    def learn(cls, features: list[Feature], x: Floats, *, drop_first: bool) -> "Encoder":
        """What is constant among these rows is left out. With `drop_first`, a first category is the baseline."""
        outputs = []
        for number, (feature, values) in enumerate(zip(features, x.T, strict=True)):
            if feature.categories is not None:
                seen = np.unique(values).tolist()
                outputs += [Output(number, category=c) for c in (seen[1:] if drop_first or len(seen) <= 2 else seen)]
            elif len(present := values[~np.isnan(values)] if feature.blanks else values) and np.ptp(present):
                outputs.append(Output(number, fill=filler(present) if feature.blanks else None))
        return cls(outputs)

    def __call__(self, x: Floats) -> Floats:
        """A category that training never saw matches no column."""
        if self.outputs == [Output(feature) for feature in range(x.shape[1])]:
            return x
        columns = np.empty((len(self.outputs), len(x)))
        for column, (feature, fill, category) in zip(columns, self.outputs, strict=True):
            column[:] = x[:, feature] if category is None else x[:, feature] == category
            if fill is not None:
                column[np.isnan(column)] = fill
        return columns.T
