"""`harness evaluate`."""

from pathlib import Path
from typing import Any

import click

from harness.cli import options
from harness.cli.output import check_reports, say
from harness.evaluation.settings import RESAMPLINGS, ModelChoice, Settings, parse_depth

_FRACTION = click.FloatRange(0, 1, min_open=True, max_open=True)


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--target", required=True, type=options.text, metavar="COLUMN", help="The column to predict.")
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="MODEL",
    help="tree, tree:DEPTH or linear; repeat it to compare.  [default: by the target]",
)
@click.option(
    "--feature", "features", multiple=True, type=options.text, metavar="COLUMN", help="Use only these (repeatable)."
)
@click.option(
    "--ignore", multiple=True, type=options.text, metavar="COLUMN", help="Leave this column out (repeatable)."
)
@click.option(
    "--text",
    multiple=True,
    type=options.text,
    metavar="COLUMN",
    help="Read this column as categories, just as written (repeatable).",
)
@click.option(
    "--positive", type=options.text, metavar="LABEL", help="The class for precision, recall, F1 and the curves."
)
@click.option(
    "--metric",
    "metrics",
    multiple=True,
    metavar="NAME",
    help="Report only these, such as mcc or macro_f1; the first one tunes (repeatable).",
)
@click.option(
    "--resampling",
    type=click.Choice(RESAMPLINGS),
    default="k-fold",
    show_default=True,
    metavar="NAME",
    help=", ".join(RESAMPLINGS) + ".",
)
@click.option("--folds", "-k", type=click.IntRange(2), default=5, show_default=True)
@click.option("--repeats", type=click.IntRange(1), help="Rounds of repeated k-fold (5), or bootstrap samples (20).")
@click.option("--test-fraction", type=_FRACTION, metavar="F", help="Of a hold-out.  [default: 0.25]")
@click.option("--training-fraction", type=_FRACTION, metavar="F", help="A hold-out as Tribuo cuts it.")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--generator", default="java", show_default=True, metavar="NAME")
@click.option("--max-depth", type=click.IntRange(0), help="Of the tree.  [default: no limit]")
@click.option("--tune", type=click.Choice(["grid", "random"]), help="Choose the tree's depth within each split.")
@click.option("--depths", metavar="LIST", help="To choose from.  [default: 1,2,3,4,5,6,8,10,none]")
@click.option("--trials", type=click.IntRange(1), help="Depths that a random search tries.  [default: 4]")
@options.decimal
@click.option(
    "--sheet", type=options.text, metavar="NAME", help="Of an xlsx workbook.  [default: the one with the target]"
)
@click.option("--json", type=options.FILE, help="Write the scores for programs.")
@click.option("--html", type=options.FILE, help="Write a self-contained page with pictures.")
@click.option("--freeze", type=options.FOLDER, help="Save the experiment as golden cases for verify --suite.")
def evaluate(
    file: Path, decimal: Any, sheet: str | None, json: Path | None, html: Path | None, freeze: Path | None, **given: Any
) -> None:
    """Evaluate and compare models on a CSV, TSV or xlsx table."""
    from harness.evaluation import run
    from harness.evaluation.curves import curve_class
    from harness.evaluation.dataset import prepare
    from harness.files import read_limited, write_atomically
    from harness.report.evaluation import evaluation_json, evaluation_text
    from harness.report.text import printable
    from harness.tables.read import LARGEST_FILE, read_table

    given["models"] = tuple(map(ModelChoice.parse, given["models"]))
    given["depths"] = tuple(map(parse_depth, given["depths"].split(","))) if given["depths"] else ()
    settings = Settings(**given)
    check_reports([json, html], [file])
    data = prepare(read_table(read_limited(file, LARGEST_FILE), str(file), [settings.target], decimal, sheet), settings)
    if freeze:
        from harness.evaluation import freeze as freezing

        freezing.check_size(data)
    evaluation = run.evaluate(data, settings, curve_class(data) if html else None)
    say(evaluation_text(evaluation))
    if json:
        write_atomically(json, evaluation_json(evaluation))
    if html:
        from harness.report.evaluation_page import evaluation_page

        write_atomically(html, evaluation_page(evaluation))
    if freeze:
        say("\n".join(["", *map(printable, freezing.freeze(evaluation, freeze))]))
