"""Tables for the tree, for least squares and for cross-validation."""

from fractions import Fraction
from itertools import pairwise, product

from authoring.designed import Design, invalid
from authoring.designed.measures import LOOK_ALIKES
from authoring.designed.splits import JAVA
from harness.chapter.data import sample_cinema, shipped_survived
from harness.operations.draw import Draw
from harness.operations.models import labelled_table, with_fair_rows
from harness.reference import GENERATORS
from harness.reference.chapter import cinema_experiment, survived_experiment
from witnesses import exact


def _column(values):
    return [[value] for value in values]


def _tree(name, hunts, x, y, max_depth, x_new, tag="edge"):
    return Design("tree_predict", name, hunts, {"x": x, "y": [*y], "max_depth": max_depth, "x_new": x_new}, (tag,))


def _leaf_ties():
    hunts = "which label a tied leaf predicts"
    for y in (
        "ab",
        "ba",
        "abba",
        "baab",
        "abab",
        "bca",
        "cabbac",
        "cbaab",
        "abcc",
        ["10", "9"],
        ["9", "10"],
        ["1", ""],
        ["", "1"],
    ):
        name = "-".join(label or "empty" for label in y)
        yield _tree(f"root-{name}", hunts, _column(range(len(y))), y, 0, [[0]], "tie")
        yield _tree(f"no-candidate-{name}", hunts, _column([5] * len(y)), y, None, [[5], [9]], "tie")
    for name, y in (("ab", "aabab"), ("ba", "bbaba")):
        yield _tree(
            f"first-in-its-leaf-{name}",
            "first appearance in the table",
            _column([0, 0, 1, 1, 0]),
            y[:4] + y[0],
            1,
            [[0], [1]],
            "tie",
        )
    for y in ("abcccc", "bacccc"):
        x = _column([2, 1, 7, 8, 9, 9])
        yield _tree(f"training-order-{y[:2]}", "rows left in sorted order", x, y, 1, [[1], [2]], "tie")


def _split_ties():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    for width in (2, 3, 12):
        # The first two columns of a wide table are constant, so that x2 competes with x10 and x11.
        twins = [
            [0] * (2 if width > 10 else 0) + [value] * (width - (2 if width > 10 else 0)) for value in (0, 0, 1, 1)
        ]
        probes = [[int(column == chosen) for column in range(width)] for chosen in range(width)]
        yield _tree(f"{width}-twin-columns", "which column wins a tie", twins, "aabb", 1, probes, "tie")
    yield _tree(
        "twin-with-lower-threshold", "threshold before column", [[10, 0], [20, 1]], "ab", 1, [[10, 1], [20, 0]], "tie"
    )
    yield _tree("twin-with-wider-gap", "a margin as tie-break", [[0, 0], [1, 100]], "ab", 1, [[0, 100], [1, 0]], "tie")
    yield _tree("mirrored-twin", "which column wins a tie", [[0, 1], [1, 0]], "ab", 1, corners, "tie")
    below_root = [[0, 0, 0]] * 4 + [[0, 1, 1]] * 2 + [[1, 0, 0], [1, 1, 1]] * 5
    yield _tree(
        "twins-below-the-root",
        "column order that changes with depth",
        below_root,
        "aaaabb" + "c" * 10,
        2,
        [[0, 0, 1], [0, 1, 0]],
        "tie",
    )
    for y in ("aaabbbaa", "bbbaaabb"):
        x = _column([0, 0, 1, 1, 1, 1, 2, 2])
        yield _tree(
            f"two-thresholds-{y[0]}",
            "which threshold wins a tie",
            x,
            y[:2] + y[3:6] + y[2] + y[6:],
            1,
            _column(range(3)),
            "tie",
        )
    for depth, y in product((1, 2, None), ("abba", "baab")):
        yield _tree(f"xor-{y}-depth-{depth}".lower(), "zero-gain splits refused", corners, y, depth, corners, "tie")
    cube = [list(corner) for corner in product((0, 1), repeat=4)]
    for depth in (3, 4):
        yield _tree(
            f"parity-depth-{depth}",
            "zero gain at several levels",
            cube,
            [str(sum(c) % 2) for c in cube],
            depth,
            cube,
            "tie",
        )
    yield _near_tie()


def _near_tie():
    """Two columns whose impurities differ by between 2e-9 and 2e-8; the later one is better."""
    a, b = 161, 190

    def purity(left_a, left_b):
        sides = ((left_a, left_b), (a - left_a, b - left_b))
        return sum(Fraction(i * i + j * j, i + j) for i, j in sides) / (a + b)

    ranked = sorted((purity(i, j), i, j) for i in range(a // 2 + 10, a) for j in range(1, b // 2 - 20))
    pair = next((p[1:], q[1:]) for p, q in pairwise(ranked) if 2e-9 < q[0] - p[0] < 2e-8)
    x = [[int(row >= cut[label]) for cut in pair] for label, size in enumerate((a, b)) for row in range(size)]
    return _tree(
        "near-tie", "an epsilon or float32 in the comparison", x, "a" * a + "b" * b, 1, [[0, 1], [1, 0]], "tie"
    )


def _thresholds():
    gaps = {
        "unit": (1, 2),
        "negative": (-3, -2),
        "around-zero": (-1, 1),
        "text-order": (9, 10),
        "past-float32": (2**30, 2**30 + 1),
        "past-32-bits": (2**31 - 2, 2**31 + 2),
        "timestamp": (1_700_000_000_000, 1_700_000_000_016),
        "close": (1, 1 + 2**-36),
        "tiny": (2.0**-400, 2.0**-399),
        "huge": (-(2.0**400), 2.0**402),
    }
    for name, (low, high) in gaps.items():
        probes = _column(low + (high - low) * part for part in (-1, 0, 0.25, 0.5, 0.515625, 0.75, 1, 2))
        yield _tree(
            f"threshold-{name}", "where the threshold lies, and which side gets it", [[high], [low]], "ba", 1, probes
        )
    yield _tree("just-above-threshold", "an epsilon in `<=`", [[0], [2]], "ab", 1, _column([1 - 1e-12, 1, 1 + 1e-12]))
    yield _tree(
        "signed-zeros",
        "-0 taken as less than 0",
        _column([-0.0, 0.0, -0.0, 0.0, 0.0, 1]),
        "ababbc",
        None,
        _column([-1, 0, -0.0, 1]),
    )
    own = [[0, 0], [0, 10], [1, 2], [1, 4], [1, 6], [1, 8]]
    yield _tree(
        "thresholds-of-the-node", "midpoints taken from the whole table", own, "abcccc", 2, [[0, v] for v in range(11)]
    )
    for edge in (3, 137, 596):
        y = ["a" if value < edge else "b" for value in range(600)]
        yield _tree(
            f"600-values-cut-at-{edge}",
            "binned or sampled thresholds",
            _column(range(600)),
            y,
            1,
            _column(range(edge - 3, edge + 3)),
            "large",
        )


def _shapes():
    yield _tree("one-row", "a minimum number of rows", [[1]], "a", None, [[0], [2]])
    yield _tree("one-class", "a pure root", _column(range(4)), "aaaa", 3, [[-1], [9]])
    yield _tree(
        "constant-first-column", "giving up on a column without candidates", [[7, 0], [7, 1]], "ab", 1, [[7, 0], [7, 1]]
    )
    yield _tree("depth-beyond-need", "a large limit", _column(range(3)), "abc", 1000, _column(range(3)))
    wide = [[int(column == 39) * value for column in range(40)] for value in (0, 1)]
    yield _tree("last-of-40-columns", "a sample of the columns", wide, "ab", 1, wide)
    for n in (14, 40, 150):
        yield _tree(
            f"chain-of-{n}",
            "a hidden limit on depth",
            _column(range(n)),
            ("ab" * n)[:n],
            None,
            _column(range(n)),
            "deep",
        )
    classes = [f"c{label}" for label in range(260)]
    shuffled = _column(Draw("classes").sample(range(260), 260))
    yield _tree("260-classes", "classes kept in a byte or a bit mask", shuffled, classes, None, shuffled[::3], "deep")
    for name, labels in LOOK_ALIKES.items():
        y = [labels[0], labels[1], labels[1], labels[0], labels[0]]
        yield _tree(name, "labels that are merged or rewritten", _column([0, 0, 0, 1, 1]), y, 1, [[0], [1]], "labels")
    for depth in (5, 7, 9, 12, None):
        args = with_fair_rows(labelled_table(Draw(f"deep {depth}"), 250, new_rows=80) | {"max_depth": depth})
        yield Design("tree_predict", f"250-rows-depth-{depth}".lower(), "faults far below the root", args, ("deep",))


def _lines():
    def line(name, hunts, x, y, x_new):
        return Design("linear_predict", name, hunts, {"x": x, "y": y, "x_new": x_new})

    steps, far = _column([0, 1, 2, 3]), _column([-100, 0, 1.5, 100])
    yield line("two-points", "a minimum number of rows", [[1], [3]], [5, 9], far)
    yield line("exact-line", "shrinkage; clamped predictions", steps, [10, 7, 4, 1], far)
    yield line("zero-slope", "a column that explains nothing", steps, [1, 2, 2, 1], far)
    yield line("constant-target", "division by the target's spread", steps, [4, 4, 4, 4], far)
    yield line("zero-target", "division by the target's size", steps, [0, 0, 0, 0], far)
    yield line("negative-targets", "predictions held above 0", steps, [-5, -7, -6, -12], far)
    yield line("outlier", "a robust fit", _column(range(6)), [0, 1, 2, 3, 4, 500], far)
    yield line("repeated-rows", "duplicates dropped", _column([0, 0, 0, 1, 2]), [0, 0, 0, 5, 1], far)
    yield line("large-offset", "single precision", steps, [10**9 + 1, 10**9 + 3, 10**9 + 4, 10**9 + 9], steps)
    yield line("tiny-targets", "small weights taken as 0", steps, [1e-20, 3e-20, 4e-20, 9e-20], far)
    yield line(
        "small-feature", "a penalty, or a pivot taken as 0", _column([-1e-5, 0, 1e-5, 2e-5]), [1, 2, 4, 5], [[3e-5]]
    )
    correlated = [[1, 1.1], [2, 1.9], [3, 3.1], [4, 4], [5, 4.9]]
    yield line(
        "correlated-columns", "one fit for each column; few iterations", correlated, [1, 3, 2, 5, 7], [[1, 2], [0, 0]]
    )
    yield line("zero-first-cell", "elimination without pivoting", [[0, 1], [1, 0], [0, 0]], [2, 3, 7], [[1, 1], [0, 0]])
    draw = Draw("wide")
    for n, width in ((30, 13), (300, 2), (4200, 1)):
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
    tree = JAVA | {"model": "tree", "max_depth": 0, "x": _column(range(7)), "y": [*"1001101"], "k": 3, "positive": "1"}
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
        search | {"x": _column([0, 0, 0, 1, 1, 1, 1])},
        ("tie",),
    )
    yield invalid("grid_search", "new-rows-too-wide", **search | {"x_new": [[0, 1]]})
    yield invalid(f"{searches} depth_curve", "k1", **search | {"k": 1})
    yield invalid("grid_search nested_cross_validate depth_curve", "no-depths", **search | {"depths": []})
    for trials in (0, 4):
        yield invalid("random_search", f"trials{trials}", **search | {"trials": trials})


def designs():
    for family in (_leaf_ties, _split_ties, _thresholds, _shapes, _lines, _experiments):
        yield from family()
