"""Labels, numbers and scores for the measures."""

from authoring.designed import Design, invalid
from harness.operations.draw import Draw

_BINARY = "confusion_matrix accuracy precision recall f1"
_AVERAGED = " ".join(f"{a}_{m}" for a in ("macro", "micro", "weighted") for m in ("precision", "recall", "f1"))
_ON_LABELS = f"{_BINARY} {_AVERAGED} error_rate f_beta cost_sensitive_error balanced_error mcc kappa"
_ERRORS = "mse rmse mae r2 explained_variance"
_BOTH_CLASSES = "roc_curve roc_auc cost_curve"
_ON_SCORES = f"{_BOTH_CLASSES} pr_curve average_precision break_even_point"
_SETTINGS = {"beta": 2, "cost_fn": 5, "cost_fp": 1}

# Pairs that some comparison takes as one label.
LOOK_ALIKES = {
    "case": ("Yes", "yes"),
    "decimal-point": ("1", "1.0"),
    "leading-zero": ("1", "01"),
    "exponent": ("10", "1e1"),
    "signed-zero": ("0", "-0"),
    "empty-and-zero": ("", "0"),
    "space": ("a", "a "),
    "prefix": ("1", "10"),
    "suffix": ("positive", "not positive"),
    "truthy": ("true", "1"),
    "null": ("null", ""),
    "normal-form": ("\u00e9", "e\u0301"),
    "width": ("1", "\uff11"),
    "kana": ("はい", "ハイ"),
    "surrogate-pair": ("\U0001f600", "\U0001f601"),
    "hash-collision": ("Aa", "BB"),
    "long": ("x" * 260 + "a", "x" * 260 + "b"),
    "byte-order-mark": ("a", "\ufeffa"),
    "big-integer": ("9007199254740992", "9007199254740993"),
    "pattern": (".", "a"),
}

ALL_LOOK_ALIKES = [pair for name, pair in LOOK_ALIKES.items() if name != "long"]


def _labelled(actual, predicted, positive="1"):
    return {"actual": [*actual], "predicted": [*predicted], "positive": positive, **_SETTINGS}


def _counted(tp, fp, fn, tn):
    return _labelled("1" * tp + "0" * fp + "1" * fn + "0" * tn, "1" * (tp + fp) + "0" * (fn + tn))


def _labels():
    for cells in range(1, 16):
        counts = [(cells >> bit & 1) * size for bit, size in enumerate((1, 2, 3, 4))]
        name = "tp{}-fp{}-fn{}-tn{}".format(*counts)
        yield Design(
            _ON_LABELS if cells in (1, 2, 4, 6, 8, 12, 15) else _BINARY,
            name,
            "empty cells of the matrix",
            _counted(*counts),
        )
    for name, (one, other) in LOOK_ALIKES.items():
        for which, positive in (("first", one), ("second", other)):
            args = _labelled(
                [one, one, one, other, other, other, other], [one, other, other, one, other, other, other], positive
            )
            operations = _BINARY if which == "first" else "confusion_matrix f1"
            yield Design(operations, f"{name}-{which}", "labels that are not compared exactly", args, ("labels",))
    yield Design(_BINARY, "positive-absent", "a positive label that never occurs", _labelled("abc", "abb", "z"))
    yield Design(_ON_LABELS, "negatives-confused", "negatives that differ", _labelled("1aabbc1", "1bacb1c"))
    yield Design(_BINARY, "rare-positive", "counts past a byte; small ratios", _counted(1, 300, 270, 700), ("large",))
    yield Design(_BINARY, "one-mistake", "a result next to 1", _counted(1100, 1, 0, 0), ("large",))
    yield Design("confusion_matrix", "33000-hits", "counts in 16 bits", _counted(33_000, 3, 2, 1), ("large",))
    many = [str(label) for label in range(70)]
    yield Design(_ON_LABELS, "seventy-classes", "a limit on classes", _labelled(many * 2, many + many[::-1], "69"))
    uneven = [str(label) for label in range(300)]
    args = _labelled(uneven + uneven[200:], uneven + uneven[:199:-1])
    yield Design("macro_f1 weighted_f1 balanced_error mcc kappa", "300-classes", "a limit on classes", args)
    first, second = map(list, zip(*ALL_LOOK_ALIKES, strict=True))
    args = _labelled(first + second + first, second + second + first)
    yield Design(_ON_LABELS, "all-look-alikes", "labels that are not compared exactly", args, ("labels",))
    args = _labelled(["1", "111", "11"], ["111", "1", "11"])
    yield Design(_ON_LABELS, "equal-when-joined", "a matrix keyed by joined labels", args, ("labels",))
    args = _labelled(["", "a"], "aa", "a")
    yield Design(_ON_LABELS, "empty-label", "an empty label taken as none", args, ("labels",))
    yield Design(_AVERAGED, "class-never-occurs", "an absent class in the mean", _labelled("02", "02"), ("pitfall",))
    yield Design("mcc", "overflow", "integer overflow", _counted(60_000, 1000, 1000, 60_000), ("pitfall", "large"))
    yield Design("mcc", "overflow-32-bits", "integer overflow", _counted(250, 10, 20, 260))
    yield Design("error_rate", "90-of-300", "the textbook's error rate", _counted(110, 50, 40, 100), ("textbook",))
    for name, value in (("beta", 0), ("beta", -1), ("cost_fn", -1), ("cost_fp", -1)):
        operation = "f_beta" if name == "beta" else "cost_sensitive_error"
        yield invalid(operation, f"{name}{value}", **_labelled("10", "11") | {name: value})
    yield Design("cost_sensitive_error", "free-mistakes", "a cost of 0 refused", _counted(1, 2, 3, 4) | {"cost_fn": 0})
    matrix = "multiclass_confusion_matrix"
    yield Design(matrix, "label-never-occurs", "a dropped row", _labelled("aab", "abb") | {"labels": [*"bca"]})
    yield invalid(matrix, "only-actual-not-listed", actual=["b"], predicted=["a"], labels=["a"])
    for name, labels in (("actual-not-listed", "bc"), ("predicted-not-listed", "ab"), ("listed-twice", "abca")):
        yield invalid(matrix, name, actual=[*"ab"], predicted=[*"bc"], labels=[*labels])


def _numbers():
    draw = Draw("long columns")
    pairs = {
        "one-row": ([3], [1], "division by n - 1"),
        "perfect": ([1.5, -2, 3], [1.5, -2, 3], "an epsilon added to the result"),
        "errors-cancel": ([1, 2, 3, 4], [2, 1, 5, 2], "signed errors"),
        "opposite-signs": ([-1, 2, -3], [1, -2, 3], "magnitudes compared in place of values"),
        "integers": ([1, 2, 4], [2, 2, 2], "integer division"),
        "zeros": ([0, 0, 5, -0.0], [0, 3, 0, 0], "zeros that are skipped"),
        "square-past-32-bits": ([100_000, 0], [0, 70_000], "integer overflow"),
        "square-past-64-bits": ([5_000_000_000, 1], [0, 2], "integer overflow"),
        "huge": ([1e150, -1e150], [-1e150, 3e149], "single precision or clipping"),
        "tiny": ([1e-140, 3e-140], [2e-140, 0], "errors taken as 0"),
        "outlier": ([1, 2, 3, 4, 1e8], [1.5, 2.5, 3.5, 4.5, 0], "trimmed errors"),
        "large-offset": ([1e12 + 1, 1e12 + 2, 1e12 + 4], [1e12 + 2, 1e12, 1e12 + 4], "expanded squares"),
        "large-bias": ([1, 2, 3], [10**9 + 1, 10**9 + 2, 10**9 + 4], "a one-pass variance of the errors"),
        "nearly-constant": ([4e9, 4e9 + 1, 4e9 + 2], [4e9, 4e9 + 1, 4e9 + 1], "a constant found by a tolerance"),
        "constant-and-nearly-exact": ([0, 0], [0, 1e-13], "an exact fit found by a tolerance"),
        "constant-and-exact": ([2, 2, 2], [2, 2, 2], "0 / 0"),
        "constant-with-bias": ([2, 2, 2], [3, 3, 3], "division by 0"),
        "constant-and-missed": ([2, 2, 2], [1, 2, 4], "division by 0"),
    }
    for name, (actual, predicted, hunts) in pairs.items():
        yield Design(_ERRORS, name, hunts, {"actual": actual, "predicted": predicted})
    long = {"actual": draw.numbers(1100, 2), "predicted": draw.numbers(1100, 2)}
    yield Design("mse rmse mae", "1100-rows", "batches and long sums", long, ("large",))
    tail = {"actual": [0] * 10_500 + [7], "predicted": [1] * 10_500 + [0]}
    yield Design("mse rmse mae", "last-of-10501-rows", "a sample of the rows", tail, ("large",))
    cancelling = {"actual": [10**9 + 1, 10**9 + 2, 10**9 + 3], "predicted": [10**9 + 1, 10**9 + 2, 10**9 + 4]}
    yield Design(_ERRORS, "cancellation", "a one-pass variance", cancelling, ("pitfall",))
    yield Design("r2", "doubled", "squared correlation", {"actual": [1, 2, 3], "predicted": [2, 4, 6]}, ("pitfall",))

    columns = {
        "no-blank": [1, 2.5, -3],
        "one-value": [None, 7, None],
        "first-and-last": [None, 1, 2, 6, None],
        "zeros": [0, None, 0, 6],
        "only-zero": [0, None],
        "mean-zero": [-2, None, 2],
        "negative": [-1, None, -2, -999],
        "repeats": [1, 1, 1, 9, None],
        "integers": [1, 2, None],
        "sum-past-32-bits": [2_000_000_000, None, 2_000_000_001],
        "tiny": [1e-200, None, 4e-200],
        "huge": [1e200, None, 4e200],
        "last-of-2502-rows": [None, *[0] * 2500, 5],
        "300-rows": [None if row % 37 == 0 else value for row, value in enumerate(draw.numbers(300, 2))],
    }
    for name, values in columns.items():
        yield Design("fill_mean", name, "what counts as a blank, and which mean fills it", {"values": values})
    for name, values in (("one-blank", [None]), ("all-blank", [None] * 3), ("nan-and-blank", [1, "NaN", None])):
        yield invalid("fill_mean", name, values=values)


def _scored(actual, scores):
    return {"actual": [*actual], "scores": scores, "probabilities": scores, "positive": "1"}


def _scores():
    pitfalls = {
        "tied-scores": (_scored("1010", [0.4, 0.1, 0.8, 0.4]), "ties between the classes"),
        "all-tied-positive-first": (_scored("100", [0.5] * 3), "dependence on row order"),
        "all-tied-one-in-four": (_scored("1000", [0.5] * 4), "an invented point at recall 0"),
        "tiny-scores": (_scored("01", [1e-13, 2e-13]), "scores merged by a tolerance"),
    }
    for name, (args, hunts) in pitfalls.items():
        yield Design(_ON_SCORES, name, hunts, args, ("pitfall",))
    for name, scores, hunts in (
        ("highest-is-0", [0, -1, -2], "a sweep that starts from a score of 0"),
        ("highest-is-minus-1", [-1, -2, -3], "a sweep that starts from a score of -1"),
        ("signed-zeros", [0.0, -0.0, -1], "-0 taken as less than 0"),
    ):
        yield Design(_ON_SCORES, name, hunts, _scored("101", scores))
    yield Design(_ON_SCORES, "equal-in-float32", "scores that are rounded", _scored("10", [1.00000001, 1]))
    draw = Draw("many scores")
    args = _scored(draw.labels(1200, ["0", "1"]), draw.sample(range(1200), 1200))
    yield Design("roc_auc average_precision break_even_point", "1200-scores", "binned thresholds", args, ("large",))
    for positive, others in (("1", ["1.0", "01", "1 ", "10", "true"]), ("Yes", ["yes"]), ("", [" ", "0", "null"])):
        actual = [positive, *others, positive, "no"]
        args = _scored(actual, [(14 - row) / 16 for row in range(len(actual))]) | {"positive": positive}
        name, hunts = f"look-alikes-of-{positive or 'empty'}", "labels that are not compared exactly"
        yield Design(f"{_ON_SCORES} log_loss", name, hunts, args, ("labels",))
    textbook = _scored("01011001", [0.1, 0.4, 0.35, 0.8, 0.6, 0.2, 0.1, 0.9])
    yield Design(f"{_ON_SCORES} log_loss", "separable", "the textbook's AUC of 1", textbook, ("textbook",))
    yield Design(_ON_SCORES, "inverted", "an area folded to above one half", _scored("1100", [1, 2, 3, 4]))
    yield Design(
        _ON_SCORES, "collinear", "points dropped, or corners invented", _scored("10101010", [4, 4, 3, 3, 2, 2, 1, 1])
    )
    yield Design(
        "pr_curve average_precision break_even_point", "only-positives", "a needless rejection", _scored("11", [1, 2])
    )
    yield invalid(_ON_SCORES, "no-positive", **_scored("00", [1, 2]))
    yield invalid(_BOTH_CLASSES, "no-negative", **_scored("11", [1, 2]))
    yield Design("log_loss", "coin", "the base of the logarithm", _scored("10", [0.5, 0.5]), ("pitfall",))
    yield Design("log_loss", "sure-and-wrong", "no clipping", _scored("10", [0, 1]), ("pitfall",))
    yield Design("log_loss", "sure-and-right", "0 x log 0", _scored("10", [1, 0]))
    for probability in (-0.1, 1.1):
        yield invalid("log_loss", f"probability{probability}", **_scored("10", [0.5, probability]))


def designs():
    yield from _labels()
    yield from _numbers()
    yield from _scores()
