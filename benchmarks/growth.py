"""Time and memory at a usual size and at ten times it."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from benchmarks.commands import JAVASCRIPT, write_table
from benchmarks.models import table
from benchmarks.timing import HARNESS, ROOT, duration, run, side_by_side
from harness import reference
from harness.conformance.config import command_config
from harness.conformance.fuzz import fuzz
from harness.conformance.verify import connect
from harness.suite.load import load_suite
from harness.suite.make import save_cases

HEADER = ["work", "usual size", "time", "at 10x", "memory", "at 10x"]

_WRONG = """
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, op } = JSON.parse(line);
  console.log(JSON.stringify({ id, result: op === "hello" ? { protocol: 1, operations: process.argv.slice(1) } : -1 }));
});
"""


def _each(splits):
    return sum(len(split["test"]) for split in splits)


def _operations(n):
    """Work on `n` rows, for each kind of operation that the other tables leave out."""
    x, numbers = table(n, 4)
    labels, many, depths = numbers > 0, np.arange(n) // 5, [1, 2, 4, 8]
    for generator in reference.GENERATORS:
        yield f"shuffle, {generator}", partial(reference.shuffle, n, 0, generator)
    yield "repeated_k_fold", lambda: _each(reference.repeated_k_fold(n, 5, 3, 0))
    yield "stratified_k_fold, n / 5 classes", lambda: _each(reference.stratified_k_fold(many, 5, 0))
    yield "stratified_hold_out", partial(reference.stratified_hold_out, labels, 0.3, 0)
    yield "leave_one_out, n / 20 rows (its output is quadratic)", lambda: _each(reference.leave_one_out(n // 20))
    yield "bootstrap_interval, 200 resamples", partial(reference.bootstrap_interval, numbers, 200, 0.95, 0)
    yield "macro_f1, n / 5 classes", partial(reference.macro_f1, many, np.roll(many, 1))
    yield "cost_curve", partial(reference.cost_curve, labels, x[:, 0], True)
    yield "fill_mean", partial(reference.fill_mean, np.where(labels, np.nan, numbers))
    yield "linear_predict", partial(reference.linear_predict, x, numbers, x)
    yield "tree, unlimited depth", partial(reference.fit_tree, x, labels)
    yield "tree, n / 5 classes, depth 8", partial(reference.fit_tree, x, many, 8)
    yield (
        "nested_cross_validate",
        partial(reference.nested_cross_validate, x, labels, depths, 3, 2, 0, "java", "accuracy"),
    )
    yield "paired_t_test", partial(reference.paired_t_test, x[:, 0], x[:, 1])
    yield "wilcoxon", partial(reference.wilcoxon, x[:, 0], x[:, 1])
    yield "mcnemar", partial(reference.mcnemar, labels, x[:, 0] > 0, x[:, 1] > 0)
    yield "friedman", partial(reference.friedman, x)


def _peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _commands(folder, scale):
    """Each command's name, usual size, words and exit status."""
    suite = load_suite()
    core = [name for name, level in suite.levels.items() if level == "core"]
    for name in core:
        cases = [replace(c, id=f"{c.id}/{copy}") for copy in range(scale) for c in suite.cases if c.operation == name]
        save_cases(folder / "suite" / f"{name}.json", cases, "copies")
    verify = ["verify", "--suite", folder / "suite"]
    reports = [word for kind in ("json", "junit", "html", "markdown") for word in (f"--{kind}", folder / kind)]
    yield "`verify`", "the core level", [*verify, "--", *JAVASCRIPT], 0
    yield (
        "`verify`, every case wrong, four reports",
        "the core level",
        [*verify, *reports, "--", "node", "-e", _WRONG, *core],
        1,
    )

    for name, source in (("Survived.csv", "survived.csv"), ("cinema.csv", "sample_cinema.csv")):
        header, _, body = (ROOT / "data" / source).read_text().partition("\n")
        (folder / name).write_text(f"{header}\n{body * scale}")
    yield "`check --data`", "891 and 103 rows", ["check", "--data", folder], 1
    (folder / "output").write_text(
        "> Task :compile\n" * 1000 * scale + "accuracy: 0.7801\nprecision: 0.7932\nrecall: 0.6284\nf1: 0.6824\n"
    )
    yield "`explain`, whole search", "1,000 lines", ["explain", folder / "output"], 1
    write_table(folder / "table.csv", 1000 * scale, classes=True)
    evaluate = ["evaluate", folder / "table.csv", "--target", "target"]
    yield "`evaluate --html --tune grid`", "1,000 rows", [*evaluate, "--tune", "grid", "--html", folder / "page"], 0
    yield "`evaluate --freeze`", "1,000 rows", [*evaluate, "--freeze", folder / "frozen"], 0


def rows():
    for (name, usual), (_, large) in zip(_operations(10_000), _operations(100_000), strict=True):
        memory = [f"{_peak_megabytes(work):.1f} MB" for work in (usual, large)]
        yield [name, "10,000 rows", *map(duration, side_by_side(usual, large, seconds=0.1, least=2)), *memory]
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as big:
        for (name, size, *usual), (_, _, *large) in zip(
            _commands(Path(small), 1), _commands(Path(big), 10), strict=True
        ):
            usages = [run([*HARNESS, *words], status=status) for words, status in (usual, large)]
            yield [name, size, *(duration(u.seconds) for u in usages), *(f"{u.megabytes:.0f} MB" for u in usages)]
    usage = run([*HARNESS, "probe", "--", "node", ROOT / "examples/javascript/chapter.js"])
    yield ["`probe`, JavaScript example", "fixed", duration(usage.seconds), "-", f"{usage.megabytes:.0f} MB", "-"]
    usages = [run([*HARNESS, "fuzz", "--seconds", seconds, "--", *JAVASCRIPT]) for seconds in (2, 20)]
    with connect(command_config([str(word) for word in JAVASCRIPT]), Path()) as port:
        rate = f"2 s, {fuzz(port, 0, 2).agreed:,} inputs"
    yield [
        "`fuzz`, JavaScript example",
        rate,
        *(duration(u.seconds) for u in usages),
        *(f"{u.megabytes:.0f} MB" for u in usages),
    ]
