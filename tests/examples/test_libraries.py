"""Libraries that others wrote, run for real."""

from functools import cache

import pytest

from authoring import libraries

pytestmark = pytest.mark.toolchains

every_library = pytest.mark.parametrize("name", libraries.TITLES)
verified = cache(libraries.verified)


@every_library
def test_conforms_under_its_known_failures(name):
    result = verified(name)
    assert result.exit_status == 0, result.error or result.verdict
    assert {outcome.status for outcome in result.outcomes} >= {"passed", "known"}


@every_library
def test_nine_in_ten_failing_cases_have_a_named_cause(name):
    assert libraries.named_share(verified(name)) >= 0.9


def test_the_page_is_current():
    page = libraries.page([verified(name) for name in libraries.TITLES], libraries.pinned_versions())
    assert libraries.PAGE.read_text("utf-8") == page, "Run `python -m authoring.libraries` and commit the result."
