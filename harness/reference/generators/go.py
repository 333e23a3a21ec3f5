"""Go's `math/rand`: an additive lagged Fibonacci generator, with lags 607 and 273."""

from itertools import accumulate

import numpy as np

from harness.reference.generators.base import Reduced, WordGenerator, lagged, remainder
from harness.reference.generators.go_table import TABLE
from harness.reference.inputs import Array, Indices

MODULUS = 2**31 - 1

# Step i of seeding gives seed * 48271^i. The first 20 steps are dropped, then three make each word.
_POWERS = np.array(list(accumulate([48271] * (20 + 3 * 607), lambda a, b: a * b % MODULUS))[20:], np.uint64)
_TABLE = np.frombuffer(bytes.fromhex(TABLE), ">u8")


class GoRandom(WordGenerator):
    """`rand.New(rand.NewSource(seed))` with `Intn(bound)`. Go's `Shuffle` and `Perm` give other orders."""

    def __init__(self, seed: int) -> None:
        x = _POWERS * (seed % MODULUS or 89482311) % MODULUS
        slots = (x[0::3] << 40) ^ (x[1::3] << 20) ^ x[2::3] ^ _TABLE
        self.history = np.concatenate([slots[333::-1], slots[:333:-1]])  # read downwards from slot 333

    def words(self, count: int) -> Array:
        terms = lagged(self.history, 273, count, np.add)
        self.history = terms[-607:]
        return np.asarray((terms[607:] >> 32) & (2**31 - 1))

    def reduce(self, words: Array, bounds: Indices) -> Reduced:
        return remainder(words, bounds)
