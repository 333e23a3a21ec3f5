"""What each runtime is asked."""

from typing import Any, TypeAlias

Case: TypeAlias = dict[str, Any]

INT64 = range(-(2**63), 2**63)
NATIVE_SEEDS = {
    "java": INT64,
    "splittable": INT64,
    "kotlin": INT64,
    "pcg64": range(2**63),
    "mt19937": range(2**32),
    "mulberry32": range(-(2**31), 2**32),
    "dotnet": range(-(2**31), 2**31),
    "go": INT64,
    "rust": INT64,
}

# The ends of each integer type, a seed that a double cannot hold, and ordinary ones of each size.
SEEDS = [0, 1, 42, -1, -42, 1234567890, 2**31 - 1, 2**31, -(2**31), 2**32 - 1, 2**32, 2**53 + 1]
SEEDS += [-1234567890123456789, 2**63 - 1, -(2**63)]
SIZES = [(0, 0), (1, 0), (2, 0), (16, 0), (17, 0), (100, 0), (103, 0), (891, 0)]
SIZES += [(n, 7) for n in range(2, 25)]  # for the operations that build on a shuffle

# (n, seed): the first word is rejected, and a shuffle that accepts it gives another order.
# Only rust can reject under the bound 2; mulberry32 and dotnet never reject.
REJECTING = {
    "java": (3, 397818113),
    "splittable": (3, 146296059730143),
    "kotlin": (3, 2219096741),
    "pcg64": (3, 7),
    "mt19937": (3, 5),
    "go": (3, 603412668),
    "rust": (2, 6),
}

# With seed 0, the first word times this bound rounds up to a whole number as a double.
MULBERRY32_ROUNDING_BOUND = 1018380591


def shuffles(generator: str) -> list[Case]:
    sizes = [(10, seed) for seed in SEEDS if seed in NATIVE_SEEDS[generator]] + SIZES
    cases = {f"n{n}-seed{seed}".replace("seed-", "seed-minus-"): (n, seed) for n, seed in sizes}
    if generator == "rust":
        cases["n4000-seed0"] = (4000, 0)  # several batches of its cipher
    if generator == "dotnet":
        cases["n1500-seed2147483647"] = (1500, 2**31 - 1)  # the overflow in its seeding shows only late
    if generator in REJECTING:
        cases["rejection-branch"] = REJECTING[generator]
    return [{"name": name, "n": n, "seed": str(seed)} for name, (n, seed) in cases.items()]


def draws(generator: str) -> list[Case]:
    seeds = NATIVE_SEEDS[generator]
    cases = {
        "bootstrap": (42, [10] * 10),
        "resamples": (7, [10] * 50),
        "two-rounds": (7, [*range(10, 1, -1)] * 2),
        "bound-one": (0, [1, 1000, 1, 1, 1000, 1000]),
        "powers-of-two": (0, [2**power for power in range(31)]),
        "frequent-rejection": (0, [2**30 + 1] * 24 + [2**32 // 3 + 1] * 24),
        "largest-bound": (1, [2**31 - 1] * 24),
        "mixed-bounds": (7, [3, 2**30 + 1, 16, 1, 1000, 2**31 - 1, 2**30, 891] * 4),
        "lowest-seed": (seeds[0], [1_000_000_007] * 10),
        "highest-seed": (seeds[-1], [1_000_000_007] * 10),
    }
    if generator == "mulberry32":
        cases["rounded-product"] = (0, [MULBERRY32_ROUNDING_BOUND])
    return [{"name": name, "seed": str(seed), "bounds": bounds} for name, (seed, bounds) in cases.items()]
