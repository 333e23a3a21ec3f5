"""A port for the harness. To add an operation, write a function of its name and list it in OPERATIONS.

Arguments arrive by name. A ValueError rejects the input; any other exception is reported as an error.
"""

import math
from itertools import pairwise

from harness.adapter import serve


class JavaRandom:
    """java.util.Random."""

    MULTIPLIER = 0x5DEECE66D

    def __init__(self, seed: int) -> None:
        self._state = (seed ^ self.MULTIPLIER) % 2**48

    def next_int(self, bound: int) -> int:
        """A uniform draw from 0 to bound - 1."""
        if bound.bit_count() == 1:
            return (bound * self._next_31_bits()) >> 31
        while True:
            bits = self._next_31_bits()
            value = bits % bound
            if bits - value + bound - 1 < 2**31:
                return value

    def _next_31_bits(self) -> int:
        self._state = (self._state * self.MULTIPLIER + 11) % 2**48
        return self._state >> 17


def shuffle(n: int, seed: int, generator: str) -> list[int]:
    """0..n-1 in the order that Java's Collections.shuffle gives. `generator` is always "java"."""
    if n < 0:
        raise ValueError("n is negative")
    random = JavaRandom(seed)
    order = list(range(n))
    for i in range(n - 1, 0, -1):
        j = random.next_int(i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def k_fold(n: int, k: int, seed: int, generator: str) -> list[dict[str, list[int]]]:
    """Test rows are consecutive slices of the shuffled order; the first n mod k have one row more."""
    if not 2 <= k <= n:
        raise ValueError("k must be from 2 to n")
    order = shuffle(n, seed, generator)
    edges = [fold * (n // k) + min(fold, n % k) for fold in range(k + 1)]
    return [{"train": order[:start] + order[end:], "test": order[start:end]} for start, end in pairwise(edges)]


def accuracy(actual: list[str], predicted: list[str]) -> float:
    return mean([a == p for a, p in zip(actual, predicted, strict=True)])


def mse(actual: list[float], predicted: list[float]) -> float:
    if not all(map(math.isfinite, actual + predicted)):
        raise ValueError("a value is not finite")
    return mean([(a - p) * (a - p) for a, p in zip(actual, predicted, strict=True)])


def mean(values: list[float]) -> float:
    if not values:
        raise ValueError("there are no rows")
    return sum(values) / len(values)


OPERATIONS = (shuffle, k_fold, accuracy, mse)

if __name__ == "__main__":
    serve(OPERATIONS, name="python", generators=["java"])
