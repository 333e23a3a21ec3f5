"""Files as users stored them. They must keep working, so never edit or regenerate them."""

from pathlib import Path

from tests.support import verify


def test_format_1(tmp_path):
    done, report = verify(tmp_path, "--config", Path(__file__).parent / "format-1/harness.toml")
    assert done.returncode == 0, done.stdout
    assert [(port["passed"] > 0, port["known"] > 0) for port in report["ports"]] == [(1, 0), (1, 1), (1, 0)]
