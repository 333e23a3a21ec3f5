"""`StdRng` of Rust's rand 0.8: the ChaCha stream cipher with 12 rounds."""

from collections.abc import Iterator
from itertools import chain, count

import numpy as np

from harness.reference.generators.base import Generator
from harness.reference.inputs import Array, Indices

MASK = 2**64 - 1
_BATCH = 256  # blocks at a time

# Turning rows 1, 2 and 3 of the 4 x 4 state left by so many places makes columns of its diagonals.
_LEFT_1, _LEFT_2, _LEFT_3 = (np.roll(np.arange(4), -places) for places in (1, 2, 3))


class RustStdRng(Generator):
    """`StdRng::seed_from_u64(seed as u64)` with `gen_range(0..bound)` on a 64-bit `usize`.

    The crate's own `shuffle` draws `u32`s, and gives another order.
    """

    def __init__(self, seed: int) -> None:
        self.words = chain.from_iterable(_batches(_key(seed & MASK)))

    def below(self, bounds: Indices) -> Indices:
        # The bound shifted left as far as it goes. This rejects up to half the words, so they go one by one.
        draws = []
        for bound in bounds.tolist():
            limit = bound << 64 - bound.bit_length()
            for word in self.words:
                product = word * bound
                if product & MASK < limit:
                    draws.append(product >> 64)
                    break
        return np.array(draws, np.intp)


def _key(state: int) -> list[int]:
    """Eight outputs of PCG32 (XSH-RR)."""
    key = []
    for _ in range(8):
        state = (state * 6364136223846793005 + 11634580027462260723) & MASK
        word, turn = ((state ^ (state >> 18)) >> 27) % 2**32, state >> 59
        key.append(((word >> turn) | (word << (32 - turn))) % 2**32)
    return key


def _batches(key: list[int]) -> Iterator[list[int]]:
    """The cipher's output as 64-bit words, low half first."""
    for start in count(0, _BATCH):
        yield _chacha12(key, np.arange(start, start + _BATCH)).T.astype("<u4").ravel().view("<u8").tolist()


def _chacha12(key: list[int], counters: Indices) -> Array:
    """One column of sixteen 32-bit words for each block counter."""
    state = np.zeros((16, len(counters)), np.uint32)
    state[:4] = np.frombuffer(b"expand 32-byte k", "<u4")[:, None]
    state[4:12] = np.array(key)[:, None]
    state[12] = counters  # no stream here reaches the counter's high word
    a, b, c, d = state.reshape(4, 4, -1)
    for _ in range(6):
        a, b, c, d = _quarter_round(a, b, c, d)
        a, b, c, d = _quarter_round(a, b[_LEFT_1], c[_LEFT_2], d[_LEFT_3])
        b, c, d = b[_LEFT_3], c[_LEFT_2], d[_LEFT_1]
    return np.asarray(state + np.concatenate([a, b, c, d]))


def _quarter_round(a: Array, b: Array, c: Array, d: Array) -> tuple[Array, Array, Array, Array]:
    for first, second in (16, 12), (8, 7):
        a = a + b
        d = _rotated(d ^ a, first)
        c = c + d
        b = _rotated(b ^ c, second)
    return a, b, c, d


def _rotated(words: Array, bits: int) -> Array:
    return (words << bits) | (words >> (32 - bits))
