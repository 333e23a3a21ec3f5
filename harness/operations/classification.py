"""Measures of predicted labels."""

from collections.abc import Callable
from typing import Any

from harness import reference
from harness.operations.declaration import Operation, near_unit, summed
from harness.operations.deviation import Deviation
from harness.operations.deviations import measures, metrics
from harness.operations.draw import Args, Draw
from harness.operations.laws import RELABELLING, REPETITION, ROW_ORDER, SYMMETRY, of_result, within

COUNTING = (ROW_ORDER, RELABELLING)
SHARE = (*COUNTING, REPETITION, within(0, 1))
_DIVIDING = (metrics.INTEGER_DIVISION, metrics.FLOAT32_RESULT, metrics.ROUNDED)


def _with_positive(draw: Draw) -> Args:
    alphabet = draw.alphabet()
    actual = draw.labels(draw.size(1, 40), alphabet)
    return {"actual": actual, "predicted": draw.guesses(actual, alphabet), "positive": draw.choice(alphabet)}


def label_pairs(draw: Draw) -> Args:
    args = _with_positive(draw)
    return {"actual": args["actual"], "predicted": args["predicted"]}


def _with_labels(draw: Draw) -> Args:
    args = _with_positive(draw)
    labels = list(dict.fromkeys([args.pop("positive"), *args["actual"], *args["predicted"]]))
    return args | {"labels": draw.sample(labels, len(labels))}


def _averaged(function: Callable[..., Any], builds_on: str, *deviations: Deviation) -> Operation:
    return Operation(function, label_pairs, "extended", (builds_on,), summed, laws=SHARE, deviations=deviations)


OPERATIONS = (
    Operation(
        reference.confusion_matrix,
        _with_positive,
        level="core",
        laws=(
            *COUNTING,
            of_result("The counts sum to n.", lambda counts, args: sum(counts.values()) == len(args["actual"])),
        ),
        deviations=(*metrics.CONFUSION, *metrics.LABEL_READING),
    ),
    Operation(
        reference.accuracy,
        label_pairs,
        level="core",
        tolerance=summed,
        laws=(*SHARE, SYMMETRY),
        deviations=(*_DIVIDING, metrics.PERCENT, *metrics.LABEL_READING),
    ),
    *(
        Operation(
            function,
            _with_positive,
            level="core",
            builds_on=("confusion_matrix",),
            tolerance=summed,
            laws=SHARE,
            deviations=(metrics.SWAPPED, *metrics.ZERO_DENOMINATOR, *_DIVIDING),
        )
        for function in (reference.precision, reference.recall)
    ),
    Operation(
        reference.f1,
        _with_positive,
        level="core",
        builds_on=("precision", "recall"),
        tolerance=summed,
        laws=(*SHARE, SYMMETRY),
        # On F1 alone, zero-denominator-nan cannot be told from f1-nan-when-both-zero.
        deviations=(*metrics.F1, *metrics.ZERO_DENOMINATOR[1:], *_DIVIDING),
    ),
    Operation(reference.error_rate, label_pairs, builds_on=("accuracy",), tolerance=near_unit, laws=(*SHARE, SYMMETRY)),
    Operation(
        reference.f_beta,
        lambda draw: _with_positive(draw) | {"beta": draw.choice((0.1, 0.5, 1, 1.5, 2, 10))},
        builds_on=("f1",),
        tolerance=summed,
        laws=SHARE,
    ),
    Operation(
        reference.cost_sensitive_error,
        lambda draw: _with_positive(draw) | {"cost_fn": draw.randint(0, 50) / 5, "cost_fp": draw.randint(0, 8) / 4},
        builds_on=("confusion_matrix",),
        tolerance=summed,
        laws=(*COUNTING, REPETITION, within(0)),
    ),
    Operation(
        reference.multiclass_confusion_matrix, _with_labels, laws=COUNTING, deviations=(measures.MATRIX_TRANSPOSED,)
    ),
    _averaged(reference.macro_precision, "precision", *measures.MACRO),
    _averaged(reference.macro_recall, "recall", *measures.MACRO),
    _averaged(reference.macro_f1, "f1", *measures.MACRO, measures.F1_OF_MEANS),
    _averaged(reference.micro_precision, "precision"),
    _averaged(reference.micro_recall, "recall"),
    _averaged(reference.micro_f1, "f1"),
    _averaged(reference.weighted_precision, "precision", measures.WEIGHTED_BY_PREDICTIONS),
    _averaged(reference.weighted_recall, "recall", measures.WEIGHTED_BY_PREDICTIONS),
    _averaged(reference.weighted_f1, "f1", measures.WEIGHTED_BY_PREDICTIONS),
    Operation(
        reference.balanced_error,
        label_pairs,
        builds_on=("recall",),
        tolerance=near_unit,
        laws=SHARE,
        deviations=(measures.BALANCED_OVER_ALL_LABELS,),
    ),
    Operation(
        reference.mcc,
        label_pairs,
        tolerance=near_unit,
        laws=(*COUNTING, REPETITION, SYMMETRY, within(-1, 1)),
        deviations=(*measures.MCC, *metrics.ZERO_DENOMINATOR, *metrics.LABEL_READING),
    ),
    Operation(
        reference.kappa,
        label_pairs,
        tolerance=near_unit,
        laws=(*COUNTING, REPETITION, SYMMETRY, within(-1, 1)),
        deviations=(*metrics.ZERO_DENOMINATOR, *metrics.LABEL_READING),
    ),
)
