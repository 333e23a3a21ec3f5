"""Shuffles and splits by the JDK and by Tribuo."""

from typing import Any

import numpy as np
from jpype import JClass, JLong

from harness.tribuo.java import LABELS, PROVENANCE, Label, dataset, example, java_list

_Collections = JClass("java.util.Collections")
_IntStream = JClass("java.util.stream.IntStream")
_Collectors = JClass("java.util.stream.Collectors")
_Random = JClass("java.util.Random")
_SplittableRandom = JClass("java.util.SplittableRandom")
_Util = JClass("org.tribuo.util.Util")
_KFoldSplitter = JClass("org.tribuo.evaluation.KFoldSplitter")
_TrainTestSplitter = JClass("org.tribuo.evaluation.TrainTestSplitter")
_DatasetView = JClass("org.tribuo.dataset.DatasetView")
_ListDataSource = JClass("org.tribuo.datasource.ListDataSource")

Split = dict[str, list[int]]

_numbered_rows: list[Any] = []


def _rows(n: int) -> list[Any]:
    """Examples whose one feature is their row number."""
    _numbered_rows.extend(example(Label("row"), [row]) for row in range(len(_numbered_rows), n))
    return _numbered_rows[:n]


def _ints(array: Any) -> list[int]:
    return list(np.asarray(array).tolist())


def shuffle(n: int, seed: int, generator: str) -> list[int]:
    if generator == "splittable":
        return _ints(_Util.randperm(n, _SplittableRandom(JLong(seed))))
    return _collections_shuffle(n, _Random(JLong(seed)))


def _collections_shuffle(n: int, random: Any) -> list[int]:
    items = _IntStream.range(0, n).boxed().collect(_Collectors.toList())
    _Collections.shuffle(items, random)
    return [int(item) for item in items.toString()[1:-1].split(", ") if item]  # one call into Java, not n


def k_fold(n: int, k: int, seed: int, generator: str) -> list[Split]:
    return repeated_k_fold(n, k, 1, seed, generator)


def repeated_k_fold(n: int, k: int, repeats: int, seed: int, generator: str) -> list[Split]:
    """`KFoldSplitter` shuffles with SplittableRandom. For `java` it only cuts, after `Collections.shuffle`."""
    splitter, rows, random = _KFoldSplitter(k, JLong(seed)), dataset(LABELS, _rows(n)), _Random(JLong(seed))
    splits = []
    for _ in range(repeats):
        order = _collections_shuffle(n, random) if generator == "java" else range(n)
        for fold in splitter.split(rows, generator == "splittable"):
            sides = {"train": fold.train, "test": fold.test}
            splits.append({side: [order[i] for i in _ints(view.getExampleIndices())] for side, view in sides.items()})
    return splits


def hold_out_by_training_fraction(n: int, training_fraction: float, seed: int, generator: str) -> Split:
    """`TrainTestSplitter` always shuffles with java.util.Random, whichever generator is asked for."""
    source = _ListDataSource(java_list(_rows(n)), LABELS, PROVENANCE)
    splitter = _TrainTestSplitter(source, float(training_fraction), JLong(seed))
    sides = {"train": splitter.getTrain(), "test": splitter.getTest()}
    return {side: [int(row.iterator().next().getValue()) for row in rows] for side, rows in sides.items()}


def bootstrap(n: int, seed: int, generator: str) -> Split:
    if generator == "splittable":
        sample = _DatasetView.createBootstrapView(dataset(LABELS, _rows(n)), n, JLong(seed)).getExampleIndices()
    else:
        sample = _Util.generateBootstrapIndices(n, _Random(JLong(seed)))
    return {"train": _ints(sample), "test": sorted(set(range(n)) - set(_ints(sample)))}
