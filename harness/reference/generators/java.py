"""The JDK's two generators."""

import numpy as np

from harness.reference.generators.base import Reduced, WordGenerator, is_power_of_two, remainder
from harness.reference.inputs import BLOCK, Array, Indices

MULTIPLIER = 0x5DEECE66D
INCREMENT = 11

# i steps from state s lead to s * multiplier^i + increment * (1 + multiplier + ... + multiplier^(i-1)).
_POWERS = np.cumprod(np.full(BLOCK, MULTIPLIER, np.uint64))
_OFFSETS = INCREMENT * (np.cumsum(_POWERS) - _POWERS + 1)


class JavaRandom(WordGenerator):
    """`java.util.Random` with `nextInt(bound)`, as `Collections.shuffle` uses it."""

    def __init__(self, seed: int) -> None:
        self.state = (seed ^ MULTIPLIER) % 2**48

    def words(self, count: int) -> Array:
        states = (_POWERS[:count] * self.state + _OFFSETS[:count]) & (2**48 - 1)
        self.state = int(states[-1])
        return np.asarray(states >> 17, np.intp)

    def reduce(self, words: Array, bounds: Indices) -> Reduced:
        draws, rejected = remainder(words, bounds)
        scaled = np.flatnonzero(is_power_of_two(bounds))  # these take the top bits, and never reject
        draws[scaled] = (words[scaled] * bounds[scaled]) >> 31
        return draws, rejected


class SplittableRandom(WordGenerator):
    """`java.util.SplittableRandom` with `nextInt(bound)`, as Tribuo's k-fold and bootstrap use it."""

    def __init__(self, seed: int) -> None:
        self.state = seed % 2**64

    def words(self, count: int) -> Array:
        z = np.arange(1, count + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15 + self.state
        self.state = int(z[-1])
        z = (z ^ (z >> 33)) * 0x62A9D9ED799705F5
        z = (z ^ (z >> 28)) * 0xCB24D0A5C88C35B3
        return np.asarray(z >> 32, np.intp)

    def reduce(self, words: Array, bounds: Indices) -> Reduced:
        draws, rejected = remainder(words >> 1, bounds)
        return np.where(is_power_of_two(bounds), words & (bounds - 1), draws), rejected
