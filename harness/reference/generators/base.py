"""What all generators share: the shuffle, and drawing again after a rejected word."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from harness.reference.inputs import BLOCK, Array, Indices

Reduced: TypeAlias = tuple[Array, NDArray[np.bool_]]


class Generator(ABC):
    """A seeded stream of draws. Each call goes on where the last one stopped."""

    seeds: ClassVar[range] = range(-(2**63), 2**63)

    @abstractmethod
    def __init__(self, seed: int) -> None: ...

    @abstractmethod
    def below(self, bounds: Indices) -> Indices:
        """One draw in [0, bound) for each bound, in order. Bounds run from 1 to 2^31 - 1."""

    def permutation(self, n: int) -> Indices:
        """Fisher-Yates: from 0..n-1, for i from n-1 down to 1, swap item i with item below(i + 1)."""
        partners = np.zeros(n, np.int32)
        partners[:0:-1] = self.below(np.arange(n, 1, -1))
        return swapped(partners, step=-1)


def swapped(partners: Array, step: int) -> Indices:
    """0..n-1 after swapping each item i with item partners[i]; from the last to the first if step is -1."""
    from scipy.linalg.lapack import dlaswp  # LAPACK's row interchange is this very loop, compiled

    items = np.arange(len(partners), dtype=np.float64)
    if len(items) > 1:
        items = dlaswp(items[:, None], partners, inc=step, overwrite_a=True)[:, 0]
    return items.astype(np.intp)


class WordGenerator(Generator):
    """A generator that reduces one word to one draw, and takes the next word when it rejects one."""

    @abstractmethod
    def words(self, count: int) -> Array:
        """The next `count` outputs, at most BLOCK."""

    @abstractmethod
    def reduce(self, words: Array, bounds: Indices) -> Reduced:
        """Each word as a draw below its bound, and whether the word is rejected."""

    def below(self, bounds: Indices) -> Indices:
        draws = np.empty(len(bounds), np.intp)
        done = 0
        while done < len(bounds):
            words = self.words(min(BLOCK, len(bounds) - done))
            while len(words):
                values, rejected = self.reduce(words, bounds[done : done + len(words)])
                accepted = int(rejected.argmax()) if rejected.any() else len(words)
                draws[done : done + accepted] = values[:accepted]
                done += accepted
                words = words[accepted + 1 :]
        return draws


def is_power_of_two(bounds: Array) -> NDArray[np.bool_]:
    return np.asarray(bounds & (bounds - 1) == 0)


def remainder(bits: Array, bounds: Array) -> Reduced:
    """Java's rule for 31 bits: the remainder, rejected if it is from the last, incomplete run of `bound`."""
    bits, bounds = bits.astype(np.uint32), bounds.astype(np.uint32)
    draws = bits % bounds
    return draws, bits - draws + bounds > 2**31


def lagged(history: Array, short_lag: int, count: int, combine: Callable[[Array, Array], Array]) -> Array:
    """`history`, then `count` terms of x[i] = combine(x[i - len(history)], x[i - short_lag])."""
    long_lag = len(history)
    x = np.concatenate([history, np.empty(count, history.dtype)])
    for start in range(long_lag, len(x), short_lag):  # terms this close do not depend on each other
        stop = min(start + short_lag, len(x))
        x[start:stop] = combine(x[start - long_lag : stop - long_lag], x[start - short_lag : stop - short_lag])
    return x
