""".NET's seeded generator: Knuth's subtractive method, with lags 55 and 34."""

import numpy as np

from harness.reference.generators.base import Generator, lagged
from harness.reference.inputs import Indices

MODULUS = 2**31 - 1


class DotnetRandom(Generator):
    """`new System.Random(seed)` with `Next(bound)`. A seed and its negation give the same stream."""

    seeds = range(-(2**31), 2**31)

    def __init__(self, seed: int) -> None:
        slots = [0] * 55
        previous, current = 161803398 - min(abs(seed), MODULUS), 1
        slots[-1] = previous
        for i in range(1, 55):
            slots[21 * i % 55 - 1] = current
            previous, current = current, _minus(previous, current)
        for _ in range(4):
            for i in range(55):
                slots[i] = _minus(slots[i], slots[(i + 31) % 55])
        self.history = np.array(slots)

    def below(self, bounds: Indices) -> Indices:
        terms = lagged(self.history, 34, len(bounds), lambda older, newer: (older - newer) % MODULUS)
        self.history = terms[-55:].copy()
        return np.asarray(terms[55:] * (1.0 / MODULUS) * bounds, np.intp)


def _minus(a: int, b: int) -> int:
    """Subtraction modulo 2^31 - 1, except that it first wraps to 32 bits, which large seeds make it do."""
    difference = (a - b + 2**31) % 2**32 - 2**31
    return difference + MODULUS if difference < 0 else difference
