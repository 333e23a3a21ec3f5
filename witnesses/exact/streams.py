"""Draws that owe nothing to the reference: the JDK's generators in plain integers, NumPy, and recordings."""

import json
from functools import cache
from pathlib import Path

import numpy as np


class NotRecorded(Exception):
    """The runtime was never asked this."""


class Stream:
    def permutation(self, n):
        order = list(range(n))
        for i in range(n - 1, 0, -1):
            j = self.below(i + 1)
            order[i], order[j] = order[j], order[i]
        return order


class Jdk(Stream):
    def __init__(self, seed, splittable):
        self.splittable = splittable
        self.state = seed if splittable else seed ^ 0x5DEECE66D
        self.rejections = 0

    def word(self):
        if not self.splittable:
            self.state = (self.state * 0x5DEECE66D + 11) % 2**48
            return self.state >> 16
        self.state = z = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 33) * 0x62A9D9ED799705F5 % 2**64
        return (z ^ z >> 28) * 0xCB24D0A5C88C35B3 % 2**64 >> 32

    def below(self, bound):
        if bound.bit_count() == 1:
            return self.word() % bound if self.splittable else (self.word() >> 1) * bound >> 31
        while (u := self.word() >> 1) >= 2**31 // bound * bound:
            self.rejections += 1
        return u % bound


class Numpy(Stream):
    def __init__(self, seed, legacy):
        self.random = np.random.RandomState(seed) if legacy else np.random.default_rng(seed)
        self.integers = self.random.randint if legacy else self.random.integers

    def below(self, bound):
        return int(self.integers(bound))

    def permutation(self, n):
        return self.random.permutation(n).tolist()


@cache
def recording(generator):
    return json.loads((Path(__file__).parents[1] / f"runtimes/recorded/{generator}.json").read_text())


class Recorded(Stream):
    def __init__(self, seed, generator):
        self.shuffles, self.draws = (
            [e for e in recording(generator)[kind] if e["seed"] == str(seed)] for kind in ("shuffles", "draws")
        )
        self.bounds = []

    def below(self, bound):
        self.bounds.append(bound)
        for entry in self.draws:
            if entry["bounds"][: len(self.bounds)] == self.bounds:
                return entry["result"][len(self.bounds) - 1]
        raise NotRecorded

    def permutation(self, n):
        for entry in self.shuffles:
            if entry["n"] == n and not self.bounds:
                self.bounds = list(range(n, 1, -1))
                return entry["result"]
        return super().permutation(n)


def stream(seed, generator):
    if generator in ("java", "splittable"):
        return Jdk(int(seed), generator == "splittable")
    if generator in ("pcg64", "mt19937"):
        return Numpy(int(seed), generator == "mt19937")
    return Recorded(seed, generator)
