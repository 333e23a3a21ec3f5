"""`harness explain` for a terminal."""

import textwrap
from collections.abc import Sequence

from harness.chapter.explain import Explanation, Finding
from harness.chapter.hypotheses import Combination
from harness.report.terminal import styled
from harness.report.text import aligned

_MOST_LISTED = 12


def explain_report(explanation: Explanation) -> str:
    rows = [["figure", "printed", "reference", ""]]
    for metric, figure in explanation.figures.items():
        if (ours := explanation.reference.get(metric)) is None:
            rows.append([metric, figure.text, "-", "not checked: give your cinema.csv with --data"])
        else:
            rows.append([metric, figure.text, figure.show(ours), "same" if figure.fits(ours) else "different"])
    finding = explanation.finding
    lines = [
        *aligned(rows, right=(1, 2)),
        "",
        styled(_headline(explanation), finding.verdict == "agrees"),
        *_causes(finding),
    ]
    for name, part in explanation.by_experiment.items():
        if part.fits:
            lines += ["", f"{name} on its own {_verdict(part)}", *_causes(part)]
    if finding.fits[1:]:
        lines += _paragraph("These figures cannot tell it from: ", [_joined(fit) for fit in finding.fits[1:]], "; ")
    if names := [deviation.name for deviation in explanation.unseen]:
        more = [f"and {len(names) - _MOST_LISTED} more"] if names[_MOST_LISTED:] else []
        lines += _paragraph("They would also stay the same with: ", names[:_MOST_LISTED] + more, ", ")
    lines += ["", "A few figures are a weak test. `harness probe -- CMD` runs the program on tables that expose more."]
    return "\n".join(lines)


def _headline(explanation: Explanation) -> str:
    unexplained = [name for name, part in explanation.by_experiment.items() if not part.fits]
    if len(unexplained) == len(explanation.by_experiment):
        return _verdict(explanation.finding)
    return f"unexplained for {unexplained[0]}." if unexplained else "differs, with a cause for each experiment."


def _verdict(finding: Finding) -> str:
    if finding.verdict == "agrees":
        return "agrees with the reference (generator java) at the printed precision."
    if finding.verdict == "differs":
        return f"differs: {_joined(finding.fits[0])} gives exactly these figures."
    if finding.too_little:
        return "unexplained: with so few figures or digits, a fit could be a coincidence. Print all, to four decimals."
    return "unexplained: no combination tried gives these figures. Check the data, the seed (0) and the folds (5)."


def _joined(combination: Combination) -> str:
    return " + ".join(deviation.name for deviation in combination)


def _causes(finding: Finding) -> list[str]:
    return [
        line
        for deviation in (finding.fits[0] if finding.fits else ())
        for line in (f"  {deviation.name}: {deviation.summary}", f"    Fix: {deviation.fix}")
    ]


def _paragraph(opening: str, items: Sequence[str], separator: str) -> list[str]:
    return [
        "",
        *textwrap.wrap(f"{opening}{separator.join(items)}.", 100, subsequent_indent="  ", break_on_hyphens=False),
    ]
