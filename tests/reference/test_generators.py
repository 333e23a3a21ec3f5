"""The generators, against recordings of their real runtimes and against their own contract."""

import json
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import RepeatedKFold

from harness.reference.generators import GENERATORS, rust, seeded
from harness.reference.generators.base import BLOCK
from harness.reference.inputs import InvalidInput
from witnesses.runtimes import cases, record

RECORDED = {
    name: json.loads((Path(record.__file__).parent / "recorded" / f"{name}.json").read_text()) for name in GENERATORS
}
SEED_ZERO = {
    "java": "4 8 9 6 3 5 2 1 7 0",
    "splittable": "2 9 0 7 6 1 5 3 4 8",
    "kotlin": "9 7 1 5 2 8 3 6 0 4",
    "pcg64": "4 6 2 7 3 5 9 0 8 1",
    "mt19937": "2 8 4 9 1 6 7 3 0 5",
    "mulberry32": "3 8 6 4 5 9 7 1 0 2",
    "dotnet": "0 4 5 8 2 1 3 6 9 7",
    "go": "6 8 2 3 7 5 9 1 0 4",
    "rust": "9 3 6 4 8 1 5 2 0 7",
}

every_generator = pytest.mark.parametrize("name", GENERATORS)


def every_recorded(kind):
    return pytest.mark.parametrize(
        ("name", "case"),
        [
            pytest.param(name, case, id=f"{name}-{case['name']}")
            for name, recording in RECORDED.items()
            for case in recording[kind]
        ],
    )


def swap_loop(n, draws):
    items = list(range(n))
    for i, j in zip(range(n - 1, 0, -1), draws, strict=True):
        items[i], items[j] = items[j], items[i]
    return items


@every_recorded("shuffles")
def test_shuffle_equals_the_runtime(name, case):
    assert seeded(name, case["seed"]).permutation(case["n"]).tolist() == case["result"]


@every_recorded("draws")
def test_draws_equal_the_runtime(name, case):
    assert seeded(name, case["seed"]).below(np.array(case["bounds"])).tolist() == case["result"]


@every_generator
def test_recording_holds_the_cases_that_are_asked(name):
    for kind, asked in ("shuffles", cases.shuffles(name)), ("draws", cases.draws(name)):
        assert [{key: case[key] for key in case if key != "result"} for case in RECORDED[name][kind]] == asked


def test_seed_zero_table():
    table = [(name, " ".join(map(str, seeded(name, 0).permutation(10)))) for name in GENERATORS]
    assert table == list(SEED_ZERO.items())


@pytest.mark.parametrize("name", cases.REJECTING)
def test_rejection_branch_rejects_its_first_word(name):
    n, seed = cases.REJECTING[name]
    generator = seeded(name, seed)
    if name in ("pcg64", "mt19937"):
        assert generator.stream.bytes(4)[0] % 2 ** (n - 1).bit_length() >= n
    elif name == "rust":
        assert next(generator.words) * n % 2**64 >= n << (64 - n.bit_length())
    else:
        _, rejected = generator.reduce(generator.words(1), np.array([n]))
        assert rejected[0]


def test_mulberry32_rounds_its_product_to_a_double():
    (word,) = seeded("mulberry32", 0).below(np.array([2**32]))
    bound = cases.MULBERRY32_ROUNDING_BOUND
    assert seeded("mulberry32", 0).below(np.array([bound]))[0] == (word * bound >> 32) + 1


@every_generator
@pytest.mark.parametrize(
    "cuts", [[0, 1, 1, 2, 35, 90, 700], [BLOCK - 1, BLOCK, BLOCK + 1], [BLOCK, 2 * BLOCK]], ids=str
)
def test_calls_continue_one_stream(name, cuts):
    bounds = np.arange(1, 2 * BLOCK + 100)
    bounds[::101] = 2**30 + 1
    generator = seeded(name, 42)
    pieces = [generator.below(piece) for piece in np.split(bounds, cuts)]
    whole = seeded(name, 42).below(bounds)
    assert np.concatenate(pieces).tolist() == whole.tolist()
    assert {piece.dtype for piece in pieces} == {np.dtype(np.intp)}
    assert ((whole >= 0) & (whole < bounds)).all()


def test_rust_batches_join_without_a_gap():
    key, blocks = rust._key(0), 6000
    halves = rust._chacha12(key, np.arange(blocks)).T.ravel().astype(np.uint64)
    assert list(islice(seeded("rust", 0).words, 8 * blocks)) == (halves[::2] | halves[1::2] << 32).tolist()


def test_mt19937_permutations_are_those_of_repeated_k_fold():
    generator = seeded("mt19937", 7)
    ours = [sorted(fold.tolist()) for _ in range(3) for fold in np.array_split(generator.permutation(23), 5)]
    theirs = RepeatedKFold(n_splits=5, n_repeats=3, random_state=7).split(np.zeros(23))
    assert ours == [test.tolist() for _, test in theirs]


@every_generator
def test_seeds_out_of_range_are_rejected(name):
    native = cases.NATIVE_SEEDS[name]
    assert GENERATORS[name].seeds == native
    for seed in native.start - 1, native.stop, str(native.stop):
        with pytest.raises(InvalidInput, match="takes seeds from"):
            seeded(name, seed)


@pytest.mark.parametrize("name", [name for name in GENERATORS if name != "pcg64"])
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(data=st.data(), sizes=st.lists(st.integers(0, 300), min_size=1, max_size=3))
def test_permutation_is_the_swap_loop_over_below(name, data, sizes):
    seeds = GENERATORS[name].seeds
    seed = data.draw(st.integers(seeds.start, seeds.stop - 1))
    shuffling, drawing = seeded(name, seed), seeded(name, seed)
    for n in sizes:
        assert shuffling.permutation(n).tolist() == swap_loop(n, drawing.below(np.arange(n, 1, -1)))


@pytest.mark.parametrize(
    ("old", "new", "status"), [('"NumPy ', '"Other ', 0), ("[2, 8, 4,", "[8, 2, 4,", 1)], ids=["version", "value"]
)
def test_check_compares_values_and_not_versions(old, new, status, monkeypatch):
    path = record.HERE / "recorded" / "mt19937.json"
    text = path.read_text()
    assert old in text
    monkeypatch.setattr(record, "files", lambda _: [(path, text.replace(old, new))])
    monkeypatch.setattr("sys.argv", ["record", "--check", "mt19937"])
    assert record.main() == status


def test_missing_toolchain_is_a_failure(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sys.argv", ["record", "--check", "rust"])
    with pytest.raises(SystemExit, match="`cargo` is not on PATH"):
        record.main()
