"""Samples for the significance tests."""

from authoring.designed import Design, invalid
from authoring.designed.measures import ALL_LOOK_ALIKES

_T_TESTS = "paired_t_test corrected_t_test five_by_two_t_test"
_BINOMIAL = "binomial_probability binomial_test"
_RANKED = "friedman nemenyi"


def _paired(a, b):
    return {"a": [*a], "b": [*b], "n_train": 4, "n_test": 1}


def _discordant(b, c):
    return {
        "actual": ["1"] * (b + c + 2),
        "predicted_a": [*"1" * b, *"0" * c, "1", "0"],
        "predicted_b": [*"0" * b, *"1" * c, "1", "2"],
    }


def designs():
    for errors in range(11):
        yield Design(
            _BINOMIAL,
            f"{errors}-of-10",
            "the textbook's distribution",
            {"errors": errors, "n": 10, "error_rate": 0.3},
            ("textbook",),
        )
    for errors, n, rate in ((0, 5, 0), (1, 5, 0), (5, 5, 1), (4, 5, 1), (1, 1, 0.5), (620, 2000, 0.3)):
        yield Design(
            _BINOMIAL,
            f"{errors}-of-{n}-at-{rate}",
            "0^0, and factorials that overflow",
            {"errors": errors, "n": n, "error_rate": rate},
        )
    for errors, n, rate in ((-1, 5, 0.5), (6, 5, 0.5), (0, 0, 0.5), (1, 5, -0.1), (1, 5, 1.1)):
        yield invalid(_BINOMIAL, f"{errors}-of-{n}-at-{rate}", errors=errors, n=n, error_rate=rate)

    scores = [0.5, 0.75, 0.625, 1, 0.25, 0.5, 0.875, 0.75, 0.125, 0.5]
    paired = f"{_T_TESTS} wilcoxon"
    yield Design(paired, "identical", "NaN or 0 for identical models", _paired(scores, scores))
    yield Design(paired, "constant-lead", "division by no spread", _paired([s + 0.25 for s in scores], scores))
    yield Design(paired, "constant-lag", "the sign of an infinite t", _paired(scores, [s + 0.25 for s in scores]))
    yield Design(paired, "balanced", "p past 1", _paired([0, 1, -1, 2, -2, 3, -3, 0, 0, 0], [0] * 10))
    yield Design(
        "paired_t_test corrected_t_test wilcoxon",
        "two-pairs",
        "one degree of freedom",
        _paired([1, 3], [0, 0]) | {"n_train": 1},
    )
    tiny = _paired([gap * 1e-15 for gap in (1, 2, -3, 5, 6, 7, -4, 9, 8, 10)], [0] * 10)
    yield Design(paired, "tiny-differences", "0 found by a tolerance", tiny)
    for n in (31, 61, 201, 1201):
        args = _paired([(2, -1, -1, 1, -1)[row % 5] + (row < 10) for row in range(n)], [0] * n)
        hunts = "the normal distribution for Student's; ties left out of the variance"
        yield Design("paired_t_test corrected_t_test wilcoxon", f"{n}-tied-pairs", hunts, args)
    args = _paired([1, -1.00000001, 2, 3], [0] * 4)
    yield Design("wilcoxon", "nearly-tied", "magnitudes that are rounded", args)
    yield invalid(_T_TESTS, "one-pair", **_paired([1], [0]))
    yield invalid("five_by_two_t_test", "twelve-pairs", **_paired(range(12), [0] * 12))
    for name in ("n_train", "n_test"):
        yield invalid("corrected_t_test", f"{name}0", **_paired([1, 3], [0, 0]) | {name: 0})
    for n in (50, 51):
        signed = [0] + [rank if rank % 3 else -rank for rank in range(1, n + 1)]
        yield Design(
            "wilcoxon", f"{n}-differences", "where the exact distribution ends", _paired(signed, [0] * (n + 1))
        )

    yield Design("mcnemar", "b2-c2", "p doubled past 1", _discordant(2, 2), ("pitfall",))
    for b, c in ((0, 0), (0, 1), (7, 0), (3, 4), (720, 660)):
        yield Design("mcnemar", f"b{b}-c{c}", "identical models; powers of 2 that overflow", _discordant(b, c))
    first, second = map(list, zip(*ALL_LOOK_ALIKES, strict=True))
    args = {"actual": first * 2, "predicted_a": first + second, "predicted_b": second + first}
    yield Design("mcnemar", "all-look-alikes", "labels that are not compared exactly", args, ("labels",))

    textbook = [[3, 2, 1], [3, 1.5, 1.5], [3, 2, 1], [3, 2, 1]]
    yield Design(_RANKED, "three-models", "the textbook's ranks", {"scores": textbook, "alpha": 0.05}, ("textbook",))
    for name, alpha in (("strictest", 0.0001), ("loosest", 0.5)):
        yield Design("nemenyi", name, "a table of a few quantiles", {"scores": textbook, "alpha": alpha})
    yield Design(_RANKED, "all-tied", "0 / 0", {"scores": [[1, 1, 1], [2, 2, 2]], "alpha": 0.05})
    yield invalid(_RANKED, "one-data-set", scores=[[1, 2, 3]], alpha=0.05)
    yield invalid(_RANKED, "one-model", scores=[[1], [2]], alpha=0.05)
    for alpha in (0, 0.9):
        yield invalid("nemenyi", f"alpha{alpha}", scores=textbook, alpha=alpha)
