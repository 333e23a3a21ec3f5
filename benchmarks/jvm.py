"""Tribuo's evaluators and the JDK's shuffle, warm, on objects that are already inside the JVM."""

from functools import partial

import numpy as np
from jpype import JArray, JBoolean, JClass

from benchmarks.metrics import WORDS, label_pair, number_pair
from benchmarks.timing import duration, ratio, side_by_side
from harness import reference
from harness.tribuo.jars import jar_folder
from harness.tribuo.jvm import start_jvm

HEADER = ["1,000,000 rows", "JVM", "ours on integers or numbers", "ours on texts"]
N = 1_000_000


def _row(name, theirs, *arguments, target=2):
    JClass("java.lang.System").gc()  # or the collector would keep copying the young objects
    for _ in range(8):  # for the compiler
        theirs()
    *ours, jvm = side_by_side(*(partial(getattr(reference, name), *args) for args in arguments), theirs, least=5)
    return [name, duration(jvm), *(ratio(time, jvm, target) for time in ours), "-"][:4]


def rows():
    start_jvm(jar_folder(), short_lived=False)
    from harness.tribuo import measures
    from harness.tribuo.java import PROVENANCE, Doubles

    items = (
        JClass("java.util.stream.IntStream").range(0, N).boxed().collect(JClass("java.util.stream.Collectors").toList())
    )
    shuffle = partial(JClass("java.util.Collections").shuffle, items, JClass("java.util.Random")(0))
    yield _row("shuffle", shuffle, (N, 0), target=1)

    # An evaluation computes all of Tribuo's measures at once; each of ours is timed against that one call.
    for classes, names in ((2, measures.OF_ONE_LABEL), (5, measures.OF_ALL_LABELS)):
        codes, words = label_pair(N, classes, False), label_pair(N, classes, True)
        model = measures.label_model(frozenset(WORDS[:classes].tolist()))
        predictions = measures.label_predictions(*(column.tolist() for column in words))
        theirs = partial(measures.LABEL_EVALUATOR.evaluate, model, predictions, PROVENANCE)
        positives = ([1], ["yes"]) if classes == 2 else ([], [])
        yield from (_row(name, theirs, (*codes, *positives[0]), (*words, *positives[1])) for name in names)

    numbers = number_pair(N)
    predictions = measures.number_predictions(*(column.tolist() for column in numbers))
    theirs = partial(measures.NUMBER_EVALUATOR.evaluate, measures.number_model(), predictions, PROVENANCE)
    yield from (_row(name, theirs, numbers) for name in measures.OF_NUMBERS)

    actual, scores = label_pair(N, 2, False)[0], np.random.default_rng(0).random(N)
    curves, arrays = (
        JClass("org.tribuo.classification.evaluation.LabelEvaluationUtil"),
        (JArray(JBoolean)(actual == 1), Doubles(scores)),
    )
    for name, method in (("roc_auc", curves.binaryAUCROC), ("average_precision", curves.averagedPrecision)):
        yield _row(name, partial(method, *arrays), (actual, scores, 1), (WORDS[actual], scores, "yes"))
