"""Significance tests."""

import numpy as np

from harness import reference
from harness.compare import Tolerance
from harness.operations.declaration import Operation
from harness.operations.deviations import metrics, significance
from harness.operations.draw import Args, Draw
from harness.operations.laws import PROBABILITY, RELABELLING, ROW_ORDER, indifferent_between, within

_PAIRED = (PROBABILITY, indifferent_between("a", "b"))


def _special_function(_: Args) -> Tolerance:
    """For series and continued fractions of about ten digits, and for a tail taken as 1 - cdf."""
    return Tolerance(relative=1e-9, absolute=1e-12)


def _binomial(draw: Draw) -> Args:
    n, rate = draw.size(1, 200), draw.fraction()
    return {"errors": min(n, max(0, round(n * rate) + draw.randint(-8, 8))), "n": n, "error_rate": rate}


def _fold_scores(draw: Draw, n: int) -> Args:
    lead = draw.choice((0, 10, -30))
    a, b = ([(draw.randint(700, 800) + shift) / 1000 for _ in range(n)] for shift in (lead, 0))
    return {"a": a, "b": b}


def _binary_fractions(draw: Draw) -> Args:
    """Their differences are exact, so ties and zeros are beyond doubt."""
    n, levels, lead = draw.size(1, 80), draw.choice((3, 8, 500)), draw.choice((0, 1))
    a, b = ([(draw.randint(0, levels) + shift) / 8 for _ in range(n)] for shift in (lead, 0))
    return {"a": a, "b": b}


def _two_models(draw: Draw) -> Args:
    alphabet = draw.alphabet(most=3)
    actual = draw.labels(draw.size(1, 50), alphabet)
    return {"actual": actual} | {name: draw.guesses(actual, alphabet) for name in ("predicted_a", "predicted_b")}


def _score_table(draw: Draw) -> Args:
    models, levels = draw.randint(2, 5), draw.choice((3, 90))
    rows = range(draw.size(2, 12))
    return {"scores": [[(draw.randint(0, levels) + model) / 100 for model in range(models)] for _ in rows]}


def _spread_is_fair(spread: float, args: Args) -> bool:
    """A spread is well above rounding, or is none at all in arithmetic that is exact."""
    values = np.array([args["a"], args["b"]], float)
    exact = args["a"] == args["b"] or bool((values * 1024 % 1 == 0).all())
    return bool(spread > 1e-3 * np.abs(values).max()) or (spread == 0 and exact)


def _differences_are_fair(args: Args) -> bool:
    return _spread_is_fair(np.ptp(np.subtract(args["a"], args["b"])), args)


def _ranks_are_fair(args: Args) -> bool:
    gaps = np.diff(np.unique(np.append(0, np.abs(np.subtract(args["a"], args["b"])))))
    return bool((gaps > 1e-9 * np.abs([args["a"], args["b"]]).max()).all())


OPERATIONS = (
    Operation(reference.binomial_probability, _binomial, tolerance=_special_function, laws=(within(0, 1),)),
    Operation(
        reference.binomial_test,
        _binomial,
        builds_on=("binomial_probability",),
        tolerance=_special_function,
        laws=(PROBABILITY,),
    ),
    Operation(
        reference.paired_t_test,
        lambda draw: _fold_scores(draw, draw.size(2, 30)),
        tolerance=_special_function,
        is_fair=_differences_are_fair,
        laws=(*_PAIRED, ROW_ORDER),
        deviations=significance.T_TEST,
    ),
    Operation(
        reference.corrected_t_test,
        lambda draw: (
            _fold_scores(draw, draw.size(2, 30)) | {"n_train": draw.randint(1, 900), "n_test": draw.randint(1, 200)}
        ),
        builds_on=("paired_t_test",),
        tolerance=_special_function,
        is_fair=_differences_are_fair,
        laws=(*_PAIRED, ROW_ORDER),
        deviations=(significance.CORRECTION_MISSING,),
    ),
    Operation(
        reference.five_by_two_t_test,
        lambda draw: _fold_scores(draw, 10),
        builds_on=("paired_t_test",),
        tolerance=_special_function,
        is_fair=lambda args: _spread_is_fair(
            np.ptp(np.subtract(args["a"], args["b"]).reshape(5, 2), axis=1).max(), args
        ),
        laws=_PAIRED,
    ),
    Operation(
        reference.mcnemar,
        _two_models,
        tolerance=_special_function,
        laws=(PROBABILITY, indifferent_between("predicted_a", "predicted_b"), ROW_ORDER, RELABELLING),
        deviations=(significance.P_PAST_ONE, significance.MCNEMAR_CHI_SQUARED, *metrics.LABEL_READING),
    ),
    Operation(
        reference.wilcoxon,
        _binary_fractions,
        tolerance=_special_function,
        is_fair=_ranks_are_fair,
        laws=(*_PAIRED, ROW_ORDER),
        deviations=(significance.P_PAST_ONE, *significance.WILCOXON),
    ),
    Operation(
        reference.friedman,
        _score_table,
        tolerance=_special_function,
        laws=(PROBABILITY, ROW_ORDER),
        deviations=(significance.FRIEDMAN_UNCORRECTED,),
    ),
    Operation(
        reference.nemenyi,
        lambda draw: _score_table(draw) | {"alpha": draw.choice((0.05, 0.1))},
        builds_on=("friedman",),
        tolerance=lambda _: Tolerance(relative=1e-7),  # the quantile is a root of a numerical integral
        laws=(ROW_ORDER,),
    ),
)
