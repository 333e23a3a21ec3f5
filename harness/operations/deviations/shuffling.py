"""Deviations of the generator and the shuffle."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.operations.deviation import Deviation, Function, Unspecified, instead
from harness.reference.generators import GENERATORS, seeded
from harness.reference.generators.base import Generator, remainder, swapped
from harness.reference.generators.java import INCREMENT, MULTIPLIER, JavaRandom
from harness.reference.inputs import Array, Indices, Seed


def _other_generator(name: str) -> Deviation:
    def use(original: Function, _: str, seed: Seed) -> Any:
        if int(seed) not in GENERATORS[name].seeds:
            raise Unspecified
        return original(name, seed)

    return Deviation(
        f"generator-{name}",
        f"Shuffles with the {name} generator.",
        f'Port the expected one, or declare it: "generators": ["{name}"] in hello, or `probe --generator {name}`.',
        {seeded: use},
    )


def _seed_as(read: Callable[[int], int]) -> dict[Function, Function]:
    return {seeded: lambda original, name, seed: original(name, (read(int(seed)) + 2**63) % 2**64 - 2**63)}


def _words_in_doubles(random: JavaRandom, count: int) -> Array:
    words = []
    for _ in range(count):
        random.state = int((float(random.state) * MULTIPLIER + INCREMENT) % 2**48)
        words.append(random.state >> 17)
    return np.array(words)


def _scaled_doubles(random: JavaRandom, bounds: Indices) -> Indices:
    pairs = [random.words(2) for _ in bounds]
    return np.array([((high >> 5 << 27) + (low >> 4)) / 2**53 for high, low in pairs] * bounds, np.intp)


def _swaps(partners: Callable[[Generator, int], Array], step: int) -> dict[Function, Function]:
    return {Generator.permutation: lambda _, g, n: swapped(partners(g, n) if n else np.empty(0), step)}


GENERATOR_SWAPS = {name: _other_generator(name) for name in GENERATORS}

SEED_FAULTS = (
    Deviation(
        "seed-cut-to-32-bits",
        "Keeps the low 32 bits of the seed, as a signed integer.",
        "Parse the seed as a 64-bit integer.",
        _seed_as(lambda seed: (seed + 2**31) % 2**32 - 2**31),
    ),
    Deviation(
        "seed-cut-to-unsigned-32-bits",
        "Keeps the low 32 bits of the seed, without a sign.",
        "Parse the seed as a signed 64-bit integer.",
        _seed_as(lambda seed: seed % 2**32),
    ),
    Deviation(
        "seed-read-as-double",
        "Reads the seed into a double, which rounds it beyond 2^53.",
        "Parse the seed's string straight into a 64-bit integer or BigInt.",
        _seed_as(lambda seed: int(float(seed))),
    ),
    Deviation(
        "seed-sign-dropped",
        "Uses the absolute value of the seed.",
        "Take a negative seed in two's complement.",
        _seed_as(abs),
    ),
    Deviation(
        "rejection-loop-missing",
        "Never draws again when a word falls in the last, incomplete run of the bound.",
        "Repeat while u - r + bound - 1 >= 2^31; Java's `< 0` test relies on 32-bit overflow.",
        {remainder: lambda original, bits, bounds: (original(bits, bounds)[0], np.zeros(len(bits), bool))},
    ),
)

SHUFFLE_FAULTS = (
    Deviation(
        "seed-not-scrambled",
        "Starts java.util.Random from the bare seed.",
        "Start from (seed xor 0x5DEECE66D) mod 2^48.",
        {JavaRandom.__init__: lambda original, random, seed: original(random, seed ^ MULTIPLIER)},
    ),
    Deviation(
        "products-in-doubles",
        "Multiplies the 48-bit state in doubles, which lose its low bits.",
        "Use 64-bit integers or BigInt, or split the product into 24-bit halves.",
        {JavaRandom.words: instead(_words_in_doubles)},
    ),
    Deviation(
        "power-of-two-branch-missing",
        "Takes the remainder even when the bound is a power of two.",
        "For such a bound, nextInt returns (bound x u) >> 31.",
        {JavaRandom.reduce: lambda _, __, words, bounds: remainder(words, bounds)},
    ),
    Deviation(
        "draw-from-next-double",
        "Draws floor(nextDouble() x bound).",
        "Draw with nextInt(bound).",
        {seeded: lambda original, name, seed: _drawing_doubles(original(name, seed))},
    ),
    Deviation(
        "ascending-shuffle",
        "Runs i upwards and swaps it with a later item, i + below(n - i).",
        "Run i from n-1 down to 1 and swap with below(i + 1).",
        _swaps(lambda g, n: np.arange(n) + g.below(np.arange(n, 0, -1)), step=1),
    ),
    Deviation(
        "ascending-shuffle-from-prefix",
        "Runs i upwards from 1 and swaps it with below(i + 1).",
        "Run i from n-1 down to 1.",
        _swaps(lambda g, n: np.append(0, g.below(np.arange(2, n + 1))), step=1),
    ),
    Deviation(
        "draw-below-i",
        "Swaps i with below(i), so no item ever stays in place.",
        "Draw below(i + 1).",
        _swaps(lambda g, n: np.append(0, g.below(np.arange(n - 1, 0, -1))[::-1]), step=-1),
    ),
    Deviation(
        "draw-below-n",
        "Swaps i with below(n), which is biased.",
        "Draw below(i + 1).",
        _swaps(lambda g, n: np.append(0, g.below(np.full(n - 1, n))[::-1]), step=-1),
    ),
    Deviation(
        "ascending-draw-below-n",
        "Runs i upwards from 0 and swaps it with below(n), which is biased.",
        "Run i from n-1 down to 1 and swap with below(i + 1).",
        _swaps(lambda g, n: g.below(np.full(n, n)), step=1),
    ),
)


def _drawing_doubles(generator: Any) -> Any:
    if isinstance(generator, JavaRandom):
        vars(generator)["below"] = lambda bounds: _scaled_doubles(generator, bounds)
    return generator
