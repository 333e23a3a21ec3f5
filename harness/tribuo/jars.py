"""Tribuo's jars: found in a folder or fetched into the cache, and checked against their sums before every use."""

import hashlib
import logging
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import platformdirs

from harness.errors import CannotRun
from harness.files import bundled, write_atomically


class Jar(NamedTuple):
    sha256: str
    group: str
    artifact: str
    version: str

    @property
    def filename(self) -> str:
        return f"{self.artifact}-{self.version}.jar"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    lines = (bundled("jars") / "tribuo.sha256").read_text(encoding="utf-8").splitlines()
    return [Jar(*line.replace(":", " ").split()) for line in lines if not line.startswith("#")]


def jar_folder(given: Path | None = None) -> Path:
    """A folder that holds every jar intact: the given one, else the cache, completed if need be."""
    if given:
        for jar in pinned_jars():
            path = given / jar.filename
            if not jar.is_at(path):
                problem = "has the wrong SHA-256 sum" if path.exists() else "is missing"
                raise CannotRun(
                    f"{path} {problem}. Put {jar.group}:{jar.artifact}:{jar.version} from Maven Central there, "
                    "or leave out --jars and HARNESS_JARS to have the jars downloaded."
                )
        return given.absolute()
    cache = Path(os.environ.get("HARNESS_CACHE") or platformdirs.user_cache_path("ml-conformance-harness")) / "jars"
    if missing := [jar for jar in pinned_jars() if not jar.is_at(cache / jar.filename)]:
        _fetch(missing, cache)
    return cache.absolute()


def _fetch(jars: list[Jar], cache: Path) -> None:
    """Each download lands in a private folder, and enters the cache whole and only if its sum is right."""
    from jgo.maven import MavenContext
    from rich.console import Console
    from rich.progress import track

    logging.getLogger("jgo").setLevel(logging.ERROR)
    mirror = os.environ.get("HARNESS_MAVEN_URL")
    with tempfile.TemporaryDirectory() as scratch:
        remotes = {"mirror": mirror.rstrip("/")} if mirror else None
        maven = MavenContext(repo_cache=Path(scratch), local_repos=[], remote_repos=remotes, timeout=30)
        for jar in track(jars, "Downloading Tribuo's jars (once)", console=Console(stderr=True)):
            try:
                path = maven.project(jar.group, jar.artifact).at_version(jar.version).artifact().resolve()
            except (OSError, RuntimeError, ValueError, IndexError) as error:
                raise CannotRun(
                    f"Could not download {jar.filename}{_state_in(cache, jar)}: {type(error).__name__}. Connect to "
                    "the network for this one run, set HARNESS_MAVEN_URL to a mirror of Maven Central, or give a "
                    f"folder of jars with --jars or HARNESS_JARS.\n{error}"
                ) from error
            if not jar.is_at(path):
                raise CannotRun(
                    f"The downloaded {jar.filename} has the wrong SHA-256 sum and was discarded. "
                    "Check the proxy or mirror, or give a folder of jars with --jars."
                )
            write_atomically(cache / jar.filename, path.read_bytes())


def _state_in(cache: Path, jar: Jar) -> str:
    return f" to replace the corrupt copy in {cache}" if (cache / jar.filename).exists() else ""
