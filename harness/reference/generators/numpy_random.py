"""NumPy's two generators. NumPy imports `np.random` when it is first used."""

import numpy as np

from harness.reference.generators.base import Generator
from harness.reference.inputs import Indices


class Pcg64(Generator):
    """`default_rng(seed)` with `integers(bound)` and `permutation(n)`.

    The two reduce a word differently: `integers` multiplies it by the bound, `permutation` masks it.
    So this is the one generator whose shuffle is not the swap loop over `below`.
    """

    seeds = range(2**63)

    def __init__(self, seed: int) -> None:
        self.stream = np.random.Generator(np.random.PCG64(seed))

    def below(self, bounds: Indices) -> Indices:
        return self.stream.integers(bounds)

    def permutation(self, n: int) -> Indices:
        return self.stream.permutation(n)


class Mt19937(Generator):
    """`RandomState(seed)` with `randint(bound)` and `permutation(n)`, as scikit-learn uses it."""

    seeds = range(2**32)

    def __init__(self, seed: int) -> None:
        self.stream = np.random.RandomState(seed)

    def below(self, bounds: Indices) -> Indices:
        return self.stream.randint(bounds)

    def permutation(self, n: int) -> Indices:
        return self.stream.permutation(np.arange(n))
