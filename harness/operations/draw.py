"""Seeded random inputs, shared by the golden suite, the law tests and `harness fuzz`.

Numbers have few digits, so that every JSON parser reads the same doubles, and nothing here calls the platform's
mathematics library: one seed gives one input on every Python.
"""

import random
from typing import Any, TypeAlias

from harness.reference import GENERATORS

Args: TypeAlias = dict[str, Any]

# Sets of labels that a careless comparison merges, reorders or trips over.
ALPHABETS = (
    ("0", "1", "2", "3", "4"),
    ("1", "0", "10", "9", "-1"),
    ("yes", "no", "maybe", "never", "always"),
    ("b", "a", "d", "c", "e"),
    ("a", "A", "b", "B", "aa"),
    ("1", "1.0", "01", "1e0", "+1"),
    ("a", " a", "a ", "", " "),
    ("生存", "死亡", "不明", "\N{GRINNING FACE}", "\N{GRINNING FACE WITH SMILING EYES}"),
    ("\u00e9", "e\u0301", "e", "\u00c9", "\uff45"),
    ("true", "false", "null", "0", ""),
    ("constructor", "__proto__", "toString", "length", "valueOf"),
    ('"', "\\", "a,b", "a\nb", "a\tb"),
)


class Draw(random.Random):
    """A source of arguments. `generator` is the one that seeded operations are asked to use."""

    generator = "java"

    def size(self, least: int, most: int) -> int:
        """Mostly small."""
        return least + int((most - least + 1) * self.random() * self.random())

    def seeding(self) -> Args:
        seeds = GENERATORS[self.generator].seeds
        reach = self.choice((10, 1000, 2**31, 2**48, 2**63))
        seed = self.randrange(max(seeds.start, -reach), min(seeds.stop, reach))
        return {"seed": str(seed), "generator": self.generator}

    def alphabet(self, most: int = 5) -> list[str]:
        return list(self.choice(ALPHABETS)[: self.choice((2, self.randint(2, most)))])

    def labels(self, n: int, alphabet: list[str]) -> list[str]:
        weighted = [label for label in alphabet for _ in range(self.choice((1, 1, 2, 5)))]
        return [self.choice(weighted) for _ in range(n)]

    def guesses(self, actual: list[str], alphabet: list[str]) -> list[str]:
        skill = self.choice((0, 0.4, 0.8))
        noise = self.labels(len(actual), alphabet)
        return [a if self.random() < skill else other for a, other in zip(actual, noise, strict=True)]

    def numbers(self, n: int, scale: int = 0, offset: int = 0) -> list[float]:
        """Values within 10^scale of `offset`, with up to four significant digits in their distance from it."""
        digits = self.choice((1, 2, 4))
        exponent = scale - digits
        shift = offset * 10**-exponent if exponent < 0 else 0
        return [float(f"{self.randint(-(10**digits), 10**digits) + shift}e{exponent}") for _ in range(n)]

    def fraction(self) -> float:
        return self.randint(1, 99) / 100
