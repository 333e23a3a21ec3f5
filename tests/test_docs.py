import doctest
import re
import sys
from pathlib import Path

import pytest

from tests.support import harness, port_command, write_config

ROOT = Path(__file__).parents[1]


def code_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_library_page_is_true():
    failed, attempted = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    ("language", "program"), [("python", sys.executable), pytest.param("js", "node", marks=pytest.mark.toolchains)]
)
def test_the_guides_adapters_pass(tmp_path, language, program):
    (tmp_path / f"adapter.{language}").write_text(code_block("docs/adapter.md", language))
    assert harness("verify", "--", program, tmp_path / f"adapter.{language}").returncode == 0


def test_the_readmes_diagnosis_is_real_output(tmp_path):
    write_config(tmp_path, port_command("deviating", "training-rows-sorted"))
    shown = (ROOT / "README.md").read_text(encoding="utf-8").partition("...\n")[2].partition("```")[0]
    assert shown.replace("--port javascript", "--port mine") in harness("verify", cwd=tmp_path).stdout


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
        for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", prose)):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (
                page.name,
                anchor,
            )
