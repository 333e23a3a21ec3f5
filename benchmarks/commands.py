"""Whole processes against their peers."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.models import table
from benchmarks.timing import HARNESS, ROOT, duration, processes, row, run
from harness.protocol.messages import Request
from harness.suite.load import load_suite

HEADER = ["command", "ours", "peer", "faster by", "target", "notes"]
JAVASCRIPT = ["node", ROOT / "examples/javascript/adapter.js"]
NUMPY = partial(run, [sys.executable, "-c", "import numpy"])

PEER_SCRIPT = """
import sys, pandas
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, cross_validate
from sklearn.pipeline import make_pipeline
{}
x = pandas.read_csv(sys.argv[1])
y = x.pop("target")
folds = KFold(5, shuffle=True, random_state=0)
print(cross_validate(make_pipeline(SimpleImputer(), model), x, y, cv=folds, scoring=scoring))
"""
_LINEAR = """from sklearn.linear_model import LinearRegression
model = LinearRegression()
scoring = ["neg_root_mean_squared_error", "neg_mean_absolute_error", "neg_mean_squared_error", "r2"]"""
_TREE = """from sklearn.tree import DecisionTreeClassifier
model, scoring = DecisionTreeClassifier(max_depth={}), ["accuracy", "precision", "recall", "f1"]"""


def write_table(path, rows, *, classes):
    """Five numeric features, one with blanks."""
    x, signal = table(rows, 5)
    x[::50, 1] = float("nan")
    pd.DataFrame(x).add_prefix("x").assign(target=(signal > 0) * 1 if classes else signal).round(5).to_csv(
        path, index=False
    )


def _verify(folder):
    suite = load_suite()
    cases = [c for c in suite.cases if suite.levels[c.operation] == "core" and c.generator in (None, "java")]
    (folder / "requests").write_bytes(b"".join(Request(c.operation, c.args).line(i) for i, c in enumerate(cases)))
    gate, port, numpy = processes(
        partial(run, [*HARNESS, "verify", "--", *JAVASCRIPT]),
        partial(run, JAVASCRIPT, folder / "requests"),
        NUMPY,
        rounds=21,
    )
    notes = f"the peer is 1.5 x the port's {duration(port.seconds)}, plus NumPy's import"
    notes += f"; {len(cases) / gate.seconds:,.0f} cases a second"
    return [*row("`verify`, JavaScript example", gate.seconds, 1.5 * port.seconds + numpy.seconds, 1), notes]


def rows():
    with tempfile.TemporaryDirectory() as name:
        yield _verify(Path(name))
        ours, numpy = processes(partial(run, [*HARNESS, "--help"]), NUMPY, rounds=21)
        yield [*row("`--help`", ours.seconds, numpy.seconds, 1), "the peer imports NumPy"]
        for work, options, peer, rounds in (
            ("linear", [], _LINEAR, 5),
            ("tree of depth 5", ["--max-depth", 5], _TREE.format(5), 1),
            ("tree without a limit", [], _TREE.format(None), 1),
        ):
            path = Path(name) / "table.csv"
            write_table(path, 1_000_000, classes=work != "linear")
            ours, theirs = processes(
                partial(run, [*HARNESS, "evaluate", path, "--target", "target", *options]),
                partial(run, [sys.executable, "-c", PEER_SCRIPT.format(peer), path]),
                rounds=rounds,
            )
            memory = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
            memory = memory if ours.megabytes <= theirs.megabytes else f"**{memory}**"
            yield [*row(f"`evaluate`, 1,000,000 x 5, {work}", ours.seconds, theirs.seconds, 2), memory]
