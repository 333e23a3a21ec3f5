"""Kotlin's generator: Marsaglia's XorWow."""

import numpy as np

from harness.reference.generators.base import Reduced, WordGenerator, is_power_of_two, remainder
from harness.reference.inputs import Array, Indices

MASK = 2**32 - 1


class KotlinRandom(WordGenerator):
    """`kotlin.random.Random(seed)` with `nextInt(bound)`, as `shuffle(random)` uses it."""

    def __init__(self, seed: int) -> None:
        low, high = seed & MASK, (seed >> 32) & MASK
        self.state = low, high, 0, 0, ~low & MASK
        self.addend = ((low << 10) ^ (high >> 4)) & MASK
        self.words(64)

    def words(self, count: int) -> Array:
        x, y, z, w, v = self.state
        shifted = []
        for _ in range(count):
            t = x ^ (x >> 2)
            x, y, z = y, z, w
            w, v = v, (t ^ (t << 1) ^ v ^ (v << 4)) & MASK
            shifted.append(v)
        addends = self.addend + 362437 * np.arange(1, count + 1)
        self.state, self.addend = (x, y, z, w, v), int(addends[-1]) & MASK
        return np.asarray((np.array(shifted) + addends) & MASK)

    def reduce(self, words: Array, bounds: Indices) -> Reduced:
        draws, rejected = remainder(words >> 1, bounds)
        return np.where(is_power_of_two(bounds), (words * bounds) >> 32, draws), rejected
