"""Measures of scores."""

from harness import reference
from harness.operations.classification import COUNTING, SHARE
from harness.operations.declaration import Operation, near_unit
from harness.operations.deviations import measures, metrics
from harness.operations.draw import Args, Draw
from harness.operations.laws import REPETITION, SCORE_SCALE, within

_CURVE = (*COUNTING, REPETITION)
_SWEEPING = (*measures.SCORE_TIES, *metrics.LABEL_READING)


def _scores(draw: Draw) -> Args:
    alphabet = draw.alphabet(most=3)
    actual = draw.labels(draw.size(2, 30), alphabet)
    levels, lift, exponent = draw.choice((3, 10, 1000)), draw.choice((0, 1)), draw.choice((-3, -1, 0, 2))
    points = [draw.randint(-levels, levels) + lift * levels * (label == alphabet[0]) for label in actual]
    return {"actual": actual, "scores": [float(f"{point}e{exponent}") for point in points], "positive": alphabet[0]}


def _probabilities(draw: Draw) -> Args:
    args = _scores(draw)
    return args | {"probabilities": [draw.randint(1, 999) / 1000 for _ in args.pop("scores")]}


OPERATIONS = (
    Operation(reference.roc_curve, _scores, tolerance=near_unit, laws=_CURVE, deviations=_SWEEPING),
    Operation(
        reference.roc_auc,
        _scores,
        builds_on=("roc_curve",),
        tolerance=near_unit,
        laws=(*SHARE, SCORE_SCALE),
        deviations=_SWEEPING,
    ),
    Operation(
        reference.pr_curve,
        _scores,
        tolerance=near_unit,
        laws=_CURVE,
        deviations=(*_SWEEPING, measures.STOPS_AT_FULL_RECALL, measures.STARTS_AT_INVENTED_POINT),
    ),
    Operation(
        reference.average_precision,
        _scores,
        builds_on=("pr_curve",),
        tolerance=near_unit,
        laws=(*SHARE, SCORE_SCALE),
        deviations=(*_SWEEPING, measures.INVENTED_POINT),
    ),
    Operation(
        reference.break_even_point, _scores, builds_on=("pr_curve",), tolerance=near_unit, laws=(*SHARE, SCORE_SCALE)
    ),
    Operation(
        reference.cost_curve, _scores, builds_on=("roc_curve",), tolerance=near_unit, laws=(*_CURVE, SCORE_SCALE)
    ),
    Operation(
        reference.log_loss, _probabilities, tolerance=near_unit, laws=(*_CURVE, within(0)), deviations=measures.LOG_LOSS
    ),
)
