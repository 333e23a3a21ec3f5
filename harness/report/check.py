"""`harness check` for a terminal."""

from harness.chapter.check import Check, Row
from harness.chapter.figures import Figure
from harness.conformance.result import PortResult, count_statuses
from harness.report.terminal import details, styled
from harness.report.text import aligned, printable, suite_name, tally

_HOW_TO_SUPPLY = (
    "cinema: not run. The book's cinema.csv is licensed to its buyers, so it is not shipped. To check its figures,\n"
    "give your copy with --data PATH or ML_DATA_DIR: a folder, or the publisher's sukkiri-ml-codes.zip."
)


def check_report(check: Check, *, strict: bool) -> str:
    header = ["experiment", "figure", "published", "reference", "Tribuo", "verdict"]
    lines = [*aligned([header, *map(_figure, check.rows)], right=(2, 3, 4)), "", *map(printable, check.notes)]
    lines.append("sample: a synthetic table in cinema's layout, against the figures of an independent implementation.")
    skipped = sum(row.verdict == "not run" for row in check.rows)
    lines += [_HOW_TO_SUPPLY] if skipped else []
    lines += ["", f"Cases of {suite_name(check.reference)} that agree:", "", *_agreement(check.reference, check.tribuo)]
    for result in (check.reference, check.tribuo):
        lines += ["", f"{result.name}: {tally(result.counts())}.", *details(result)]
    status = check.exit_status(strict=strict)
    verdict = ("Conforms", "Does not conform", "Could not run every figure, as --strict demands")[status]
    passed = sum(row.verdict == "passed" for row in check.rows)
    summary = f"{verdict}: {passed} of {len(check.rows)} figures confirmed" + (
        f", {skipped} not run." if skipped else "."
    )
    return "\n".join([*lines, "", styled(summary, not status)])


def _figure(row: Row) -> list[str]:
    figure = Figure.parse(row.published.printed)
    computed = ["-" if value is None else figure.show(value) for value in (row.reference, row.tribuo)]
    return [row.published.experiment, row.published.metric, figure.text, *computed, row.verdict]


def _agreement(reference: PortResult, tribuo: PortResult) -> list[str]:
    """Operations that Tribuo lacks share one row, unless the reference fails them."""
    rows, theirs, others = ([["operation", "reference", "Tribuo", "known differences"]], tribuo.by_operation(), [])
    for name, outcomes in reference.by_operation().items():
        ours, counts = count_statuses(outcomes), count_statuses(theirs[name])
        due = len(outcomes) - counts["unsupported"]
        if due or ours["failed"]:
            rows.append(
                [
                    name,
                    f"{ours['passed']}/{len(outcomes)}",
                    f"{counts['passed']}/{due}" if due else "-",
                    str(counts["known"] or ""),
                ]
            )
        else:
            others.append(outcomes)
    passed = sum(count_statuses(outcomes)["passed"] for outcomes in others)
    rows.append([f"{len(others)} that Tribuo lacks", f"{passed}/{sum(map(len, others))}", "-", ""])
    return aligned(rows, right=(1, 2, 3))
