"""Seeds, sizes and fractions."""

from itertools import count

import numpy as np

from authoring.designed import Design, invalid
from witnesses.exact.streams import Jdk, recording
from witnesses.runtimes.cases import NATIVE_SEEDS

_MULTIPLIER, _MODULUS = 0x5DEECE66D, 2**48
_SEEDS = [0, 1, 2, 42, -1, -2, 255, 65536, 2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**32 - 1, 2**32, 2**32 + 1]
_SEEDS += [_MULTIPLIER, 2**47, 2**48 - 1, 2**48, 2**53 - 1, 2**53 + 1, -(2**53) - 1, 2**63 - 1, -(2**63), 1 - 2**63]
JAVA = {"seed": "0", "generator": "java"}


def _seeded(seed, generator="java", **args):
    return {"seed": str(seed), "generator": generator, **args}


def _seed_before(state, steps=1):
    """The seed with which java.util.Random has this state after so many steps."""
    for _ in range(steps):
        state = (state - 11) * pow(_MULTIPLIER, -1, _MODULUS) % _MODULUS
    return state ^ _MULTIPLIER


def _rejections(n, seed):
    random = Jdk(seed, splittable=False)
    random.permutation(n)
    return random.rejections


def _rejected_twice():
    """The smallest n for which two words in a row can be rejected, and a seed for it."""

    def twice(n):
        edge = 2**31 // n * n << 17
        states = np.arange(edge, _MODULUS, dtype=np.uint64)
        return states[(states * _MULTIPLIER + 11) % _MODULUS >= edge]

    n = next(n for n in count(3) if len(twice(n)))
    return _seeded(_seed_before(int(twice(n)[0])), n=n)


def _rejection_branch():
    tags, both = ("edge", "rejection-branch"), "shuffle k_fold"
    for n in (3, 7, 10, 100):
        limit = 2**31 // n * n
        for name, word in (("last-accepted", limit - 1), ("first-rejected", limit), ("highest", 2**31 - 1)):
            args = _seeded(_seed_before(word << 17 | 12345), n=n, k=2)
            yield Design(both, f"{name}-word-n{n}", "the edge of the rejection test", args, tags)
    late = _seeded(_seed_before(_MODULUS - 1, steps=9), n=20, k=3)
    yield Design(both, "rejection-midway", "a rejection after the first draw", late, tags)
    top = _seeded(_seed_before(_MODULUS - 1), n=16)
    yield Design("shuffle", "highest-word-power-of-two", "a rejection under a power of two", top, tags)
    yield Design("shuffle", "zero-state", "a state of 0 taken as unset", _seeded(_seed_before(0), n=10))
    yield Design("shuffle", "rejected-twice", "`if` in place of `while`", _rejected_twice(), tags)
    large = _seeded(next(seed for seed in count() if _rejections(66_000, seed)), n=66_000)
    yield Design("shuffle", "n66000", "16-bit indices; a rejection with an everyday seed", large, (*tags, "large"))


def designs():
    for generator in ("java", "splittable"):
        for seed in _SEEDS:
            args = _seeded(seed, generator, n=12, k=5)
            yield Design(
                "shuffle k_fold", f"{generator}-seed{seed}", "seeds that are cut, rounded or unsigned", args, ("seed",)
            )
    for n in (3, 4, 5, 8, 31, 32, 33, 64, 65, 128, 256, 257, 1024, 1025, 4097):
        yield Design("shuffle", f"n{n}", "bounds at and next to powers of two", JAVA | {"n": n})
    yield from _rejection_branch()
    for generator in NATIVE_SEEDS:
        for entry in recording(generator)["shuffles"]:
            if entry["seed"] != "7":
                args = _seeded(entry["seed"], generator, n=entry["n"], k=3)
                operations = (
                    "shuffle k_fold"
                    if entry["name"] in ("n10-seed42", "n17-seed0", "rejection-branch") and entry["n"] > 2
                    else "shuffle"
                )
                yield Design(
                    operations, f"{generator}-{entry['name']}", "any departure from the runtime", args, ("runtime",)
                )

    small = [(n, k) for n in range(2, 9) for k in range(2, n + 1)]
    for n, k in [*small, (11, 4), (19, 10), (40, 40), (103, 5), (130, 130), (891, 5), (2501, 2)]:
        yield Design("k_fold", f"n{n}-k{k}", "where the remainder goes", JAVA | {"n": n, "k": k})
    for n, k in ((5, 1), (5, 0), (5, -2), (5, 6), (1, 2), (1, 1), (0, 2), (3, 100)):
        yield invalid("k_fold", f"n{n}-k{k}", n=n, k=k, **JAVA)
    for k in (1, 5):
        yield invalid("repeated_k_fold stratified_k_fold", f"k{k}", n=4, labels=[*"abab"], k=k, repeats=2, **JAVA)
    yield invalid("repeated_k_fold", "no-repeats", n=4, k=2, repeats=0, **JAVA)
    yield invalid("leave_one_out", "one-row", n=1)
    yield invalid("bootstrap", "no-rows", n=0, **JAVA)

    every_hold_out = "hold_out hold_out_by_training_fraction stratified_hold_out"
    for n, fraction in ((1000, 0.3), (9, 0.25), (100, 0.07), (90, 0.7), (10, 0.1), (2, 0.5), (10, 0.9)):
        args = JAVA | {"n": n, "labels": [*("aab" * n)[:n]], "test_fraction": fraction, "training_fraction": fraction}
        tags = ("pitfall",) if n == 9 else ("edge",)
        yield Design(every_hold_out, f"n{n}-fraction{fraction}", "how the size is rounded", args, tags)
    for fraction in (0, 1, -0.5, 1.5):
        fractions = {"test_fraction": fraction, "training_fraction": fraction}
        yield invalid(every_hold_out, f"fraction{fraction}", n=4, labels=[*"abab"], **fractions, **JAVA)
    yield invalid("hold_out", "no-training-row", n=4, test_fraction=0.9, **JAVA)
    yield invalid("hold_out_by_training_fraction", "no-training-row", n=4, training_fraction=0.1, **JAVA)

    crowd = [str(label) for label in range(40) for _ in range(1 + label % 2)]
    args = JAVA | {"labels": crowd, "test_fraction": 0.4}
    yield Design("stratified_hold_out", "forty-classes", "an unstable sort of equal remainders", args, ("tie",))
    piled = JAVA | {"labels": [*"aaaabbbbcccc"], "k": 3}
    yield Design(
        "stratified_k_fold", "three-classes-of-four", "remainders that pile into one fold", piled, ("pitfall",)
    )
    for seed in range(200):
        args = _seeded(seed, labels=[*"aaabbb"], k=3)
        yield Design("stratified_k_fold", f"two-classes-of-three/{seed}", "classes shuffled alike", args, ("pitfall",))
    for generator in ("java", "splittable"):
        yield Design("bootstrap", f"{generator}-n10-seed42", "the order of the draws", _seeded(42, generator, n=10))
    interval = {"values": [1, 2, 4], "resamples": 2, "confidence": 0.9} | JAVA
    yield Design("bootstrap_interval", "two-resamples", "the divisor and the interpolation", interval)
    for name, change in (("resamples", 1), ("confidence", 0), ("confidence", 1)):
        yield invalid("bootstrap_interval", f"{name}{change}", **interval | {name: change})
