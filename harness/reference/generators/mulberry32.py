"""Mulberry32, the usual stand-in for the seeded generator that JavaScript lacks."""

import numpy as np

from harness.reference.generators.base import Generator
from harness.reference.inputs import Indices

INCREMENT = 0x6D2B79F5


class Mulberry32(Generator):
    """Mulberry32 with `Math.floor(random() * bound)`. The product is rounded to a double before the floor."""

    seeds = range(-(2**31), 2**32)

    def __init__(self, seed: int) -> None:
        self.state = seed % 2**32

    def below(self, bounds: Indices) -> Indices:
        s = np.arange(1, len(bounds) + 1, dtype=np.uint32) * INCREMENT + self.state
        self.state = (self.state + len(bounds) * INCREMENT) % 2**32
        z = (s ^ (s >> 15)) * (s | 1)
        z ^= z + (z ^ (z >> 7)) * (z | 61)
        return np.asarray((z ^ (z >> 14)) / 2**32 * bounds, np.intp)
