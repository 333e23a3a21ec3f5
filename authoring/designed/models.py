"""Tables for least squares, cross-validation and tuning."""

from authoring.designed import Design, as_rows, invalid
from authoring.designed.measures import LOOK_ALIKES
from authoring.designed.splits import JAVA
from harness.chapter.data import sample_cinema, shipped_survived
from harness.operations.draw import Draw
from harness.reference import GENERATORS
from harness.reference.chapter import cinema_experiment, survived_experiment
from witnesses import exact


def _lines():
    def line(name, hunts, x, y, x_new):
        return Design("linear_predict", name, hunts, {"x": x, "y": y, "x_new": x_new})

    steps, far = as_rows([0, 1, 2, 3]), as_rows([-100, 0, 1.5, 100])
    yield line("two-points", "a minimum number of rows", [[1], [3]], [5, 9], far)
    yield line("exact-line", "shrinkage; clamped predictions", steps, [10, 7, 4, 1], far)
    yield line("zero-slope", "a column that explains nothing", steps, [1, 2, 2, 1], far)
    yield line("constant-target", "division by the target's spread", steps, [4, 4, 4, 4], far)
    yield line("zero-target", "division by the target's size", steps, [0, 0, 0, 0], far)
    yield line("negative-targets", "predictions held above 0", steps, [-5, -7, -6, -12], far)
    yield line("outlier", "a robust fit", as_rows(range(6)), [0, 1, 2, 3, 4, 500], far)
    yield line("repeated-rows", "duplicates dropped", as_rows([0, 0, 0, 1, 2]), [0, 0, 0, 5, 1], far)
    yield line("large-offset", "single precision", steps, [10**9 + 1, 10**9 + 3, 10**9 + 4, 10**9 + 9], steps)
    yield line("tiny-targets", "small weights taken as 0", steps, [1e-20, 3e-20, 4e-20, 9e-20], far)
    yield line(
        "small-feature", "a penalty, or a pivot taken as 0", as_rows([-1e-5, 0, 1e-5, 2e-5]), [1, 2, 4, 5], [[3e-5]]
    )
    correlated = [[1, 1.1], [2, 1.9], [3, 3.1], [4, 4], [5, 4.9]]
    yield line(
        "correlated-columns", "one fit for each column; few iterations", correlated, [1, 3, 2, 5, 7], [[1, 2], [0, 0]]
    )
    yield line("zero-first-cell", "elimination without pivoting", [[0, 1], [1, 0], [0, 0]], [2, 3, 7], [[1, 1], [0, 0]])
    draw = Draw("wide")
    for n, width in ((30, 13), (300, 2), (4200, 1), (60, 36)):
        rows = [[draw.randint(-9, 9) for _ in range(width)] for _ in range(n + 2)]
        yield line(f"{n}-by-{width}", "columns in name order; a sample of rows", rows[:n], draw.numbers(n, 2), rows[n:])


def _exactly_filled(args, table, columns):
    """The experiment with its blanks filled by exact means, which are the same on every machine."""
    filled = [
        exact.answer("fill_mean", {"values": [None if v != v else v for v in table[c].tolist()]}) for c in columns
    ]
    return args | {"x": [list(row) for row in zip(*filled, strict=True)]}


def _experiments():
    survived, cinema = shipped_survived(), sample_cinema()
    survived_columns = survived | {"male": (survived["Sex"] == "male").astype(int)}
    seedings = [(0, generator) for generator in GENERATORS] + [(seed, "java") for seed in (1, 2, 6, 42, -1)]
    for seed, generator in seedings:
        name, seeding = f"{generator}-seed{seed}", (str(seed), generator)
        args = _exactly_filled(survived_experiment(survived, *seeding), survived_columns, ("Pclass", "Age", "male"))
        yield Design("cross_validate", name, "the chapter's own experiment", args, ("survived",))
        args = _exactly_filled(cinema_experiment(cinema, *seeding), cinema, ("SNS1", "SNS2", "actor", "original"))
        yield Design("cross_validate", name, "the chapter's regression, on the sample table", args, ("sample-cinema",))

    metrics = {"tree": ["accuracy", "precision", "recall", "f1"], "linear": ["mse", "rmse", "mae"]}
    tree = JAVA | {"model": "tree", "max_depth": 0, "x": as_rows(range(7)), "y": [*"1001101"], "k": 3, "positive": "1"}
    line = tree | {"model": "linear", "max_depth": None, "y": [1, -3, 2, 8, 5, 13, 6], "positive": None}
    tree, line = tree | {"metrics": metrics["tree"]}, line | {"metrics": metrics["linear"]}
    for args in (tree, line):
        model = args["model"]
        for k in (2, 3, 7):
            yield Design("cross_validate", f"{model}-k{k}", "uneven folds; folds of one row", args | {"k": k})
        for metric in metrics[model]:
            yield Design("cross_validate", f"only-{metric}", "a fixed list of metrics", args | {"metrics": [metric]})
        for k in (-1, 0, 1, 8):
            yield invalid("cross_validate", f"{model}-k{k}", **args | {"k": k})
        for seed in (2**53 + 1, -(2**63) + 5):
            yield Design(
                "cross_validate", f"{model}-seed{seed}", "a seed lost on the way", args | {"seed": str(seed)}, ("seed",)
            )
    yield Design(
        "cross_validate", "one-positive", "folds without positives skipped", tree | {"y": [*"0000001"], "max_depth": 1}
    )
    yield Design("cross_validate", "positive-absent", "a positive label that never occurs", tree | {"positive": "2"})
    yield Design(
        "cross_validate",
        "positive-empty",
        "an empty label taken as none",
        tree | {"y": ["", "", "a", "", "", "a", ""], "positive": ""},
    )
    yield invalid("cross_validate", "linear-target-nan", **line | {"y": [*line["y"][1:], "NaN"]})
    yield invalid("cross_validate", "linear-y-shorter", **line | {"y": line["y"][1:]})

    search = tree | {
        "y": [*"0001111"],
        "depths": [2, 1, 3],
        "trials": 2,
        "inner_k": 2,
        "metric": "accuracy",
        "x_new": [[0], [6]],
    }
    searches = "grid_search random_search nested_cross_validate"
    yield Design(
        searches,
        "equal-depths",
        "which of equal settings wins",
        search | {"x": as_rows([0, 0, 0, 1, 1, 1, 1])},
        ("tie",),
    )
    yield invalid("grid_search", "new-rows-too-wide", **search | {"x_new": [[0, 1]]})
    yield invalid(f"{searches} depth_curve", "k1", **search | {"k": 1})
    yield invalid("grid_search nested_cross_validate depth_curve", "no-depths", **search | {"depths": []})
    for trials in (0, 4):
        yield invalid("random_search", f"trials{trials}", **search | {"trials": trials})


def _reach():
    """What the models must do alone, they must do within `cross_validate`, where a port may build them anew."""

    def validated(name, hunts, x, y, k, max_depth=1, tag="edge"):
        tree = {"model": "tree", "max_depth": max_depth, "metrics": ["accuracy", "f1"], "positive": y[0]}
        line = {"model": "linear", "max_depth": None, "metrics": ["rmse", "mae"], "positive": None}
        args = JAVA | (tree if isinstance(y[0], str) else line) | {"x": x, "y": [*y], "k": k}
        return Design("cross_validate", name, hunts, args, (tag,))

    for name, (one, other) in LOOK_ALIKES.items():
        y = [one, other, one, other, one, other, other]
        yield validated(name, "labels that are merged or rewritten", as_rows([0, 1, 0, 1, 0, 1, 0]), y, 2, 1, "labels")
    yield validated("past-float32", "features in single precision", as_rows([2**24, 2**24 + 1] * 3), "ab" * 3, 6)
    yield validated("last-of-40-columns", "a sample of the columns", [[0] * 39 + [v] for v in (0, 1) * 3], "ab" * 3, 6)
    chain = as_rows([*range(45)] * 4), [str(value % 2) for value in range(45)] * 4
    yield validated("chain-of-45", "no limit read as a default depth", *chain, 12, None, "deep")
    draw = Draw("reach")
    for n, width, k in ((130, 1, 130), (70, 20, 3), (2600, 1, 2)):
        x = [[draw.randint(-9, 9) for _ in range(width)] for _ in range(n)]
        y = [draw.randint(0, 99) for _ in range(n)]
        yield validated(f"{n}-by-{width}-k{k}", "a limit on rows, columns or folds", x, y, k, tag="large")


def designs():
    for family in (_lines, _experiments, _reach):
        yield from family()
