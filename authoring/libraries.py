"""`python -m authoring.libraries` runs the libraries and rewrites docs/libraries.md."""

import json
import re
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

from harness.chapter.tribuo import tribuo_config
from harness.conformance.config import FILENAME, load_config
from harness.conformance.reproduce import reproduced
from harness.files import write_atomically
from harness.gate import add_causes, run_port
from harness.operations import DEVIATIONS
from harness.report.markdown import escaped, table
from harness.report.text import input_of
from harness.suite.load import Filter

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
PAGE = ROOT / "docs/libraries.md"
TITLES = {"scikit-learn": "scikit-learn", "mljs": "ml.js", "smartcore": "smartcore", "tribuo": "Tribuo"}

INTRODUCTION = """\
# Libraries under test

Four libraries run against the suite through adapters that convert types and mend nothing. A failing case is a
difference from this project's specification: some are bugs, and many are conventions. The cause of each is in
the second table, and the library's own reason is in the known failures of
[scikit-learn](../examples/scikit-learn/harness.toml), [ml.js](../examples/mljs/harness.toml),
[smartcore](../examples/smartcore/harness.toml) and [Tribuo](../harness/chapter/tribuo.toml).

To repeat a run, use `harness verify` in the example's folder, or `harness check` for Tribuo. `python -m
authoring.libraries` runs all four and writes this page. It needs Node.js, Cargo and the pinned
scikit-learn.

## Summary

A library runs only the operations and generators that it has, so the rows do not rank the libraries. ml.js
and smartcore run no seeded operation: the one draws from `Math.random`, the other from a generator that the
suite lacks.
"""

DIFFERENCES = """\
## How they differ

On valid input, a deviation is named only if the reference, changed by it and by the library's other
deviations, gives every answer of the operation. One marked † leaves a choice open, such as a random
tie-break: there, every answer is one that some way of choosing gives, and ties that rounding can decide count
as choices too. Replies to invalid input are named by the rule that the input breaks.

A name is proved on the suite's cases only. On other input a library can do more than its deviation says:
after a split between -0.0 and 0.0, Tribuo sometimes grows on, with counts that no longer match its rows.

The input is the smallest that the deviation explains alone, where there is one. The last two columns show the
first place at which the answers differ.
"""


def verified(name):
    """The diagnosed result of one library."""
    folder = ROOT if name == "tribuo" else EXAMPLES / name
    config = tribuo_config() if name == "tribuo" else load_config(folder / FILENAME)[name]
    result = run_port(name, config, folder, Filter())
    add_causes(result)
    return result


def named_share(result):
    """The share of the failing cases that have a named cause."""
    named = {o.case.id for c in result.causes if c.deviation for o in c.failures + c.followers}
    return len(named) / sum(bool(outcome.difference) for outcome in result.outcomes)


def pinned_versions():
    packages = json.loads((EXAMPLES / "mljs/package.json").read_bytes())["dependencies"]
    crates = tomllib.loads((EXAMPLES / "smartcore/Cargo.toml").read_text("utf-8"))["dependencies"]
    jars = (ROOT / "jars/tribuo.sha256").read_text("utf-8")
    return {
        "scikit-learn": (EXAMPLES / "scikit-learn/requirements.txt").read_text("utf-8").split("==")[1].strip(),
        "mljs": ", ".join(f"{package} {number}" for package, number in packages.items()),
        "smartcore": crates["smartcore"].removeprefix("="),
        "tribuo": re.search(r"tribuo-core\D+(\d+\.\d+\.\d+)", jars)[1],
    }


def page(results, versions):
    totals = ["library", "version", "cases run", "passed", "failing", "with a named cause"]
    causes = ["library", "operations", "deviation", "what it does", "smallest input", "expected", "actual"]
    lines = [
        INTRODUCTION,
        *table(totals, (_totals(result, versions[result.name]) for result in results)),
        "",
        DIFFERENCES,
        *table(causes, (row for result in results for row in _differences(result))),
    ]
    return "\n".join(lines) + "\n"


def _totals(result, pinned):
    ran = [outcome for outcome in result.outcomes if outcome.reply]
    failing = sum(bool(outcome.difference) for outcome in ran)
    counts = (f"{count:,}" for count in (len(ran), len(ran) - failing, failing))
    return [TITLES[result.name], pinned, *counts, f"{named_share(result):.1%}"]


def _differences(result):
    """A row for each deviation, however many operations show it."""
    by_title = {}
    for cause in result.causes:
        by_title.setdefault(cause.title, []).append(cause)
    for title, causes in by_title.items():
        operations = dict.fromkeys(o.case.operation for c in causes for o in c.failures + c.followers)
        deviation = DEVIATIONS.get(causes[0].deviation)
        example = _example([outcome for cause in causes for outcome in cause.failures], deviation)
        yield [
            TITLES[result.name],
            ", ".join(operations),
            title + " †" * bool(deviation and deviation.leaves_choice),
            _prose(causes[0].summary),
            f"{example.case.operation} {_code(input_of(example, 160))}",
            *_answers(example),
        ]


def _example(failures, deviation):
    alone = reproduced([deviation], failures) if deviation else [True] * len(failures)
    ranked = zip(alone, failures, strict=True)
    return min(ranked, key=lambda pair: (not pair[0], len(pair[1].case.args), pair[1].case.id))[1]


def _answers(outcome):
    """Expected and actual. The wording of a refusal is left out, as it can vary with the runtime."""
    difference = outcome.difference
    place = difference.position.removeprefix("result").removeprefix("reply")
    expected = "rejected" if outcome.case.rejected else _code(difference.expected)
    actual = _code(difference.actual) if outcome.reply.kind == "result" else outcome.reply.kind
    return f"{expected} at {_code(place)}" if place else expected, actual


def _prose(text):
    return "".join(_code(part) if i % 2 else escaped(part) for i, part in enumerate(text.split("`")))


def _code(text):
    return "`" + text.replace("|", "\\|") + "`"


def main():
    versions = pinned_versions()
    if version("scikit-learn") != versions["scikit-learn"]:
        sys.exit("Run `pip install -r examples/scikit-learn/requirements.txt` first.")
    results = [verified(name) for name in TITLES]
    for result in results:
        if result.exit_status:
            sys.exit(f"{result.name} {result.verdict}. {result.error or 'Update its known failures first.'}")
    write_atomically(PAGE, page(results, versions).encode())


if __name__ == "__main__":
    main()
