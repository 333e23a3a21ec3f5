"""Libraries that others wrote, run for real."""

from functools import cache
from importlib.metadata import version

import pytest

from authoring import libraries

pytestmark = pytest.mark.toolchains

every_library = pytest.mark.parametrize("name", libraries.TITLES)
verified = cache(libraries.verified)


@every_library
def test_conforms_under_its_known_failures(name):
    result = verified(name)
    assert result.exit_status == 0, result.error or result.verdict
    assert result.counts()["passed"] > result.counts()["known"] > 0


@every_library
def test_nine_in_ten_failing_cases_have_a_named_cause(name):
    result = verified(name)
    unnamed = sum(len(cause.failures + cause.followers) for cause in result.causes if not cause.deviation)
    assert libraries.named_share(result) >= 0.9
    assert unnamed <= 0.1 * (result.counts()["known"] + result.counts()["failed"])


def test_the_page_is_current():
    versions = libraries.pinned_versions()
    assert version("scikit-learn") == versions["scikit-learn"]
    page = libraries.page([verified(name) for name in libraries.TITLES], versions)
    assert libraries.PAGE.read_bytes() == page.encode(), "Run `python -m authoring.libraries` and commit the result."
