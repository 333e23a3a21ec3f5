"""Collects `harness.toml`. pytest loads this module in every project, so it imports nothing until it meets one."""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name != "harness.toml":
        return None
    from harness.pytest_items import ConfigFile

    return ConfigFile.from_parent(parent, path=file_path)
