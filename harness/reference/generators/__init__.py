"""Seeded generators, each bit-identical to the runtime that it is named after."""

import operator
import re

from harness.reference.generators.base import Generator
from harness.reference.generators.dotnet import DotnetRandom
from harness.reference.generators.go import GoRandom
from harness.reference.generators.java import JavaRandom, SplittableRandom
from harness.reference.generators.kotlin import KotlinRandom
from harness.reference.generators.mulberry32 import Mulberry32
from harness.reference.generators.numpy_random import Mt19937, Pcg64
from harness.reference.generators.rust import RustStdRng
from harness.reference.inputs import InvalidInput, Seed

GENERATORS: dict[str, type[Generator]] = {
    "java": JavaRandom,
    "splittable": SplittableRandom,
    "kotlin": KotlinRandom,
    "pcg64": Pcg64,
    "mt19937": Mt19937,
    "mulberry32": Mulberry32,
    "dotnet": DotnetRandom,
    "go": GoRandom,
    "rust": RustStdRng,
}


def seeded(generator: str, seed: Seed) -> Generator:
    """A fresh generator. The seed is a whole number, or its decimal string."""
    if generator not in GENERATORS:
        raise InvalidInput(f"unknown generator {generator!r}; choose from {', '.join(GENERATORS)}")
    if isinstance(seed, str) and not re.fullmatch(r"-?[0-9]{1,20}", seed):
        raise InvalidInput(f"the seed {seed[:40]!r} is not a 64-bit whole number")
    number = int(seed) if isinstance(seed, str) else operator.index(seed)
    kind = GENERATORS[generator]
    if number not in kind.seeds:
        raise InvalidInput(f"{generator} takes seeds from {kind.seeds.start} to {kind.seeds.stop - 1}")
    return kind(number)
