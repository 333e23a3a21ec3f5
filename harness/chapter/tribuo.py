"""Tribuo's entry as a port, with its known differences."""

from pathlib import Path

from msgspec.structs import replace

from harness.conformance.config import PortConfig, load_config
from harness.tribuo.jars import jar_folder
from harness.tribuo.jvm import jvm_library


def tribuo_config(jars: Path | None = None) -> PortConfig:
    """Finds the JVM and fetches the jars first, so that a problem with either is told plainly."""
    jvm_library()
    config = load_config(Path(__file__).with_name("tribuo.toml"))["tribuo"]
    return replace(config, environment={"HARNESS_JARS": str(jar_folder(jars))})
