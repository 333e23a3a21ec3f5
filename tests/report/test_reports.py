import json
import shutil
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.support import harness, port_command, suite, write_config

HOSTILE = "<img src=x onerror=alert(1)> | [a](javascript:b) *c* \x1b[2J"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Three ports: one with named causes, one whose text is hostile, one that cannot run."""
    folder = tmp_path_factory.mktemp("reports")
    hostile = f"[ports.{json.dumps(HOSTILE)}]\ncommand = {json.dumps(port_command('misbehaving', 'error'))}\n"
    faulty = port_command("deviating", "training-rows-sorted", "fill-with-median")
    write_config(folder, faulty, hostile + '[ports.absent]\ncommand = "no-such-port"')
    flags = [word for kind in ("json", "junit", "html", "markdown") for word in (f"--{kind}", kind)]
    (folder / "terminal").write_text(harness("verify", *flags, cwd=folder).stdout, encoding="utf-8")
    (folder / "html").rename(folder / "report.html")
    (folder / "t.csv").write_text(f'x,"{HOSTILE}"\n' + f'1,"{HOSTILE}"\n2,$a_b^$\n' * 10, encoding="utf-8")
    assert harness("evaluate", "t.csv", "--target", HOSTILE, "--html", "evaluation.html", cwd=folder).returncode == 0
    return folder


@pytest.mark.parametrize("kind", ["terminal", "json", "junit", "report.html", "markdown"])
def test_every_report_shows_the_suite_and_no_control_character(reports, kind):
    text = (reports / kind).read_text(encoding="utf-8")
    assert suite().version in text
    assert suite().digest in text
    assert not set(text) & {"\x1b", "\x00"}


def test_junit_has_a_test_for_each_case_and_agrees_with_json(reports):
    root, report = ElementTree.parse(reports / "junit").getroot(), json.loads((reports / "json").read_bytes())
    assert len(root.findall(".//testcase")) == 2 * len(suite().cases) + 3
    assert (len(root.findall(".//failure")), len(root.findall(".//error"))) == (report["failed"], 1)
    assert (int(root.get("failures")), int(root.get("skipped"))) == (report["failed"], report["unsupported"])
    assert "training-rows-sorted" in root.find(".//testcase[@classname='mine.cross_validate']/failure").text


def test_markdown_keeps_its_columns_and_renders_no_markup_from_a_port(reports):
    html = MarkdownIt("commonmark").enable("table").render((reports / "markdown").read_text(encoding="utf-8"))
    assert html.count("<th>") == 4
    assert not any(tag in html for tag in ("<img", "<a ", "<em>", "<script"))


@pytest.mark.parametrize("page", ["report.html", "evaluation.html"])
def test_pages_escape_text_and_refer_to_nothing_outside(reports, page):
    html = (reports / page).read_text(encoding="utf-8")
    assert "&lt;img src=x" in html
    assert not any(text in html for text in ("<img src=x", "<script", "://"))


@pytest.mark.toolchains
@pytest.mark.parametrize("width", [360, 1200])
def test_pages_in_a_browser(reports, width):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium, "Chromium is not on PATH"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page, events = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
        page.on("dialog", events.append)
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or events.append(request))

        page.goto((reports / "evaluation.html").as_uri())
        assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 5
        assert page.evaluate("document.documentElement.scrollWidth") <= width

        page.goto((reports / "report.html").as_uri())
        cause = page.get_by_text("Lists the training rows in ascending order")
        assert not cause.is_visible()
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.closest('tr')?.cells[0].innerText") == "k_fold":
                break
        page.keyboard.press("Enter")
        cause.wait_for(state="visible", timeout=5000)
        for summary in page.locator("details:not([open]) > summary").element_handles():
            summary.press("Enter")
        assert "<script>alert(1)</script>" in page.inner_text("main")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.screenshot(path=reports / f"report-{width}.png", full_page=True)
        assert events == []
