"""Tables for the tree."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np

from authoring.designed import Design, as_rows
from authoring.designed.measures import LOOK_ALIKES
from harness.operations.draw import Draw
from harness.operations.models import labelled_table, with_fair_rows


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
        yield _tree(f"root-{name}", hunts, as_rows(range(len(y))), y, 0, [[0]], "tie")
        yield _tree(f"no-candidate-{name}", hunts, as_rows([5] * len(y)), y, None, [[5], [9]], "tie")
    for name, y in (("ab", "aabab"), ("ba", "bbaba")):
        yield _tree(
            f"first-in-its-leaf-{name}",
            "first appearance in the table",
            as_rows([0, 0, 1, 1, 0]),
            y[:4] + y[0],
            1,
            [[0], [1]],
            "tie",
        )
    for size in (9, 13, 40):
        y = [f"c{(size // 2 + 7 * row) % size}" for row in range(size)]
        yield _tree(f"root-of-{size}-labels", "a map that loses its order when large", [[0]] * size, y, 0, [[0]], "tie")
    for y in ("abcccc", "bacccc"):
        x = as_rows([2, 1, 7, 8, 9, 9])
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
        x = as_rows([0, 0, 1, 1, 1, 1, 2, 2])
        yield _tree(
            f"two-thresholds-{y[0]}",
            "which threshold wins a tie",
            x,
            y[:2] + y[3:6] + y[2] + y[6:],
            1,
            as_rows(range(3)),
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


def _near_ties():
    """Two columns whose impurities differ by about 1e-8, and are equal in float32; the later one is better."""
    a, b = 195, 205

    def impurity(left_a, left_b):
        sides = ((left_a, left_b), (a - left_a, b - left_b))
        return 1 - sum(Fraction(i * i + j * j, i + j) for i, j in sides) / (a + b)

    ranked = sorted((impurity(i, j), i, j) for i, j in product(range(a), range(b)) if j < i and b - j > a - i)
    close = (
        (worse, better)
        for (low, *better), (high, *worse) in pairwise(ranked)
        if 2e-9 < high - low < 2e-8 and np.float32(low) == np.float32(high)
    )
    for number in (1, 2, 3):
        pair = next(close)
        x = [[int(row >= cut[label]) for cut in pair] for label, size in enumerate((a, b)) for row in range(size)]
        hunts = "an epsilon or float32 in the comparison of splits"
        yield _tree(f"near-tie-{number}", hunts, x, "a" * a + "b" * b, 1, [[0, 0], [0, 1], [1, 0], [1, 1]], "tie")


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
        probes = as_rows(low + (high - low) * part for part in (-1, 0, 0.25, 0.5, 0.515625, 0.75, 1, 2))
        yield _tree(
            f"threshold-{name}", "where the threshold lies, and which side gets it", [[high], [low]], "ba", 1, probes
        )
    yield _tree("just-above-threshold", "an epsilon in `<=`", [[0], [2]], "ab", 1, as_rows([1 - 1e-12, 1, 1 + 1e-12]))
    yield _tree(
        "signed-zeros",
        "-0 taken as less than 0",
        as_rows([-0.0, 0.0, -0.0, 0.0, 0.0, 1]),
        "ababbc",
        None,
        as_rows([-1, 0, -0.0, 1]),
    )
    zeros = as_rows([2, 0.0, -0.0])
    yield _tree("signed-zeros-at-depth-1", "a cut between -0 and 0", zeros, "aba", 1, as_rows([-1, 0.25, 3]))
    own = [[0, 0], [0, 10], [1, 2], [1, 4], [1, 6], [1, 8]]
    yield _tree(
        "thresholds-of-the-node", "midpoints taken from the whole table", own, "abcccc", 2, [[0, v] for v in range(11)]
    )
    for edge in (3, 137, 596):
        y = ["a" if value < edge else "b" for value in range(600)]
        yield _tree(
            f"600-values-cut-at-{edge}",
            "binned or sampled thresholds",
            as_rows(range(600)),
            y,
            1,
            as_rows(range(edge - 3, edge + 3)),
            "large",
        )


def _shapes():
    yield _tree("one-row", "a minimum number of rows", [[1]], "a", None, [[0], [2]])
    yield _tree("one-class", "a pure root", as_rows(range(4)), "aaaa", 3, [[-1], [9]])
    yield _tree(
        "constant-first-column", "giving up on a column without candidates", [[7, 0], [7, 1]], "ab", 1, [[7, 0], [7, 1]]
    )
    yield _tree("depth-beyond-need", "a large limit", as_rows(range(3)), "abc", 1000, as_rows(range(3)))
    for width in (40, 300):
        wide = [[0] * (width - 1) + [value] for value in (0, 1)]
        yield _tree(f"last-of-{width}-columns", "a sample of the columns", wide, "ab", 1, wide)
    draw = Draw("wide and tall")
    x = [[draw.randint(0, 1) for _ in range(300)] for _ in range(120)]
    y = ["ab"[row[5]] if row[299] else "cd"[row[170]] for row in x]
    yield _tree("112-by-300", "columns searched in batches", x[:112], y[:112], 2, x[112:], "large")
    tall, hunts = as_rows([0] * 5200 + [1]), "a sample of the rows; a node taken as pure enough"
    yield _tree("last-of-5201-rows", hunts, tall, "a" * 5200 + "b", 1, [[0], [1]], "large")
    for n in (14, 40, 150):
        yield _tree(
            f"chain-of-{n}",
            "a hidden limit on depth",
            as_rows(range(n)),
            ("ab" * n)[:n],
            None,
            as_rows(range(n)),
            "deep",
        )
    classes = [f"c{label}" for label in range(260)]
    shuffled = as_rows(Draw("classes").sample(range(260), 260))
    yield _tree("260-classes", "classes kept in a byte or a bit mask", shuffled, classes, None, shuffled[::3], "deep")
    for name, labels in LOOK_ALIKES.items():
        y = [labels[0], labels[1], labels[1], labels[0], labels[0]]
        yield _tree(name, "labels that are merged or rewritten", as_rows([0, 0, 0, 1, 1]), y, 1, [[0], [1]], "labels")
    for depth in (5, 7, 9, 12, None):
        args = with_fair_rows(labelled_table(Draw(f"deep {depth}"), 250, new_rows=80) | {"max_depth": depth})
        yield Design("tree_predict", f"250-rows-depth-{depth}".lower(), "faults far below the root", args, ("deep",))


def _many_classes():
    hunts = "classes left out of the impurity"
    for classes, depth in product((5, 6, 9, 12, 20), (1, 2, 3)):
        draw = Draw(f"{classes} classes {depth}")
        args = labelled_table(draw, 40 + 2 * classes, new_rows=20) | {"max_depth": depth}
        args["y"] = draw.labels(len(args["x"]), [f"c{label}" for label in range(classes)])
        yield Design("tree_predict", f"{classes}-classes-depth-{depth}", hunts, with_fair_rows(args), ("labels",))
    for lone in (4, 8, 40, 300):  # the two labels that decide the split come last, in any order of listing
        x = [[0, 0]] * (lone + 2) + [[0, 1]] * 2 + [[1, 0]]
        y = [*(f"c{label}" for label in range(lone)), *"yyzz", "c0"]
        yield _tree(f"split-decided-after-{lone}-classes", hunts, x, y, 1, [[0, 1], [1, 0]], "labels")


def designs():
    for family in (_leaf_ties, _split_ties, _near_ties, _thresholds, _shapes, _many_classes):
        yield from family()
