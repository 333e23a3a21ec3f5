"""Self-contained pages: no script, no network."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harness.conformance.result import Cause, Outcome, PortResult
from harness.report import text

_MOST_EXAMPLES = 3


def render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader("harness.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else text.printable(str(value), keep="\n\t"),
    )
    return environment.get_template(template).render(**values)


def html_report(results: Sequence[PortResult]) -> str:
    return render("ports.html", results=results, text=text, examples=_examples)


def _examples(cause: Cause) -> list[Outcome]:
    return cause.smallest_first()[:_MOST_EXAMPLES]
