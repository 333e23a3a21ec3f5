"""Labels as small whole numbers, which NumPy can count and sort."""

from collections.abc import Hashable, Sequence
from typing import TypeAlias

import numpy as np

from harness.reference.inputs import BLOCK, Array, Indices

Encoded: TypeAlias = tuple[Array, list[Indices]]


def encode(*columns: Array) -> Encoded:
    """The labels, in no stated order, and each column as positions among them. Some labels may not occur."""
    kinds = {column.dtype.kind for column in columns}
    quickly = _small_numbers(columns) if kinds <= set("biu") else _hashed_text(columns) if kinds == {"U"} else None
    return quickly or in_order_of_appearance(columns)


def in_order_of_appearance(columns: Sequence[Array]) -> Encoded:
    positions = _Positions()
    codes = [np.fromiter(map(positions.__getitem__, c.tolist()), np.intp, len(c)) for c in columns]
    same_type = all(column.dtype == columns[0].dtype for column in columns)
    return np.fromiter(positions, columns[0].dtype if same_type else object), codes


class _Positions(dict[Hashable, int]):
    def __missing__(self, label: Hashable) -> int:
        self[label] = position = len(self)
        return position


def _small_numbers(columns: Sequence[Array]) -> Encoded | None:
    """They serve as their own positions."""
    low, high = min(int(c.min()) for c in columns), max(int(c.max()) for c in columns)
    if low < 0 or high >= max(len(columns[0]), 256):
        return None
    return np.arange(high + 1).astype(np.result_type(*columns)), [c.astype(np.intp, copy=False) for c in columns]


def _hashed_text(columns: Sequence[Array]) -> Encoded | None:
    """Each text goes to a slot by a hash of its characters. None if two texts meet in one slot."""
    kind, bits = np.result_type(*columns), min(max(len(columns[0]).bit_length(), 8), 16)
    weights = np.full(kind.itemsize // 4, 0x9E3779B1, np.uint32).cumprod(dtype=np.uint32)
    labels, taken = np.zeros(2**bits, kind), np.zeros(2**bits, bool)
    codes = []
    for column in columns:
        codes.append(np.empty(len(column), np.intp))
        for start in range(0, len(column), BLOCK):
            texts, slots = column[start : start + BLOCK].astype(kind), codes[-1][start : start + BLOCK]
            characters = texts.view(np.uint32)
            slots[:] = np.einsum("ij,j->i", characters.reshape(len(texts), -1), weights) >> 32 - bits
            if not (known := taken.take(slots)).all():
                labels[slots[~known]], taken[slots] = texts[~known], True
            if (labels.take(slots).view(np.uint32) != characters).any():
                return None
    position = taken.cumsum() - 1
    return labels[taken], [position.take(slots) for slots in codes]
