"""`harness.toml`, format 1."""

import shlex
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from harness.errors import CannotRun
from harness.files import read_limited
from harness.protocol.client import REPLY_TIMEOUT, START_TIMEOUT
from harness.protocol.process import Command
from harness.suite.format import Level

FILENAME = "harness.toml"
LARGEST_FILE = 16 * 2**20

_Text = Annotated[str, Meta(pattern=r"\S")]
_Words = Annotated[list[str], Meta(min_length=1)] | _Text
_Seconds = Annotated[float, Meta(gt=0, le=86_400)]


class KnownFailure(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Without a deviation, each of these cases must fail. With one, the port must behave exactly as it says."""

    reason: _Text
    deviation: str | None = None
    cases: Annotated[list[_Text], Meta(min_length=1)]
    excluding: list[_Text] = []


class PortConfig(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    command: _Words
    kind: Literal["adapter", "probe"] = "adapter"
    build: _Words | None = None
    folder: str = "."
    environment: dict[str, str] = {}
    build_timeout: _Seconds = 600
    start_timeout: _Seconds = START_TIMEOUT
    reply_timeout: _Seconds = REPLY_TIMEOUT
    run_timeout: _Seconds = 120  # of one run of a probed program
    suite: str | None = None
    level: Level | None = None
    operations: list[str] = []
    generator: str | None = None
    known_failures: list[KnownFailure] = []

    def __post_init__(self) -> None:
        for words in (self.command, self.build):
            if words is not None and not self.launch(words, Path()).words[0]:
                raise ValueError("a command must name a program")
        if self.kind == "probe" and (self.suite or self.level or self.operations):
            raise ValueError("`suite`, `level` and `operations` are for ports with an adapter")
        if self.kind == "adapter" and self.generator:
            raise ValueError('`generator` is for kind = "probe"; an adapter lists its generators in its hello reply')

    def launch(self, words: list[str] | str, base: Path) -> Command:
        """`command` or `build`, ready to start. Paths are relative to `base`, the folder of the file."""
        return Command(shlex.split(words) if isinstance(words, str) else words, base / self.folder, self.environment)


class _File(Struct, forbid_unknown_fields=True):
    ports: Annotated[dict[str, object], Meta(min_length=1)]
    format: Literal[1] = 1


def command_config(words: Sequence[str], **settings: Any) -> PortConfig:
    """A port that is given on the command line."""
    if not words or not words[0]:
        raise CannotRun("Name the port's command after `--`, as in `-- node adapter.js`.")
    return PortConfig(command=list(words), **settings)


def load_config(path: Path) -> dict[str, PortConfig]:
    if not path.exists():
        raise CannotRun(
            f"There is no {path}. Name the port's command after `--`, as in `harness verify -- node adapter.js`, "
            "or start one with `harness init LANGUAGE`."
        )
    return parse_config(read_limited(path, LARGEST_FILE), str(path))


def parse_config(content: bytes, name: str) -> dict[str, PortConfig]:
    ports, place = {}, name
    try:
        document = tomllib.loads(content.decode("utf-8-sig"))
        if document.get("format", 1) != 1:
            raise ValueError(f"this harness reads format 1, not {document['format']!r}; upgrade it")
        for port, table in msgspec.convert(document, _File).ports.items():
            place = f"{name}, [ports.{port}]"
            ports[port] = msgspec.convert(table, PortConfig)
    except (ValueError, RecursionError) as error:
        raise CannotRun(f"{place}: {error}.") from error
    return ports
