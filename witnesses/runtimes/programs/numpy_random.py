"""Answers the requests of record.py with the NumPy generator that the argument names."""

import sys

import numpy as np

print("NumPy", np.__version__)
for line in sys.stdin:
    kind, seed, *numbers = line.split()
    if sys.argv[1] == "pcg64":
        modern = np.random.default_rng(int(seed))
        below, permutation = modern.integers, modern.permutation
    else:
        legacy = np.random.RandomState(int(seed))
        below, permutation = legacy.randint, legacy.permutation
    if kind == "draws":
        print([int(below(int(bound))) for bound in numbers])
    else:
        print(permutation(int(numbers[0])).tolist())
