"""The format of a golden file, version 1."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from harness.compare import EXACT, Tolerance
from harness.errors import CannotRun

Level = Literal["core", "extended"]


class _Seeding(Struct):
    generator: str | None = None


_read_seeding = msgspec.json.Decoder(_Seeding).decode


class Case(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One request, and either the result that is expected or the rule by which it must be rejected."""

    id: Annotated[str, Meta(pattern=r"^[a-z0-9_]+(/[A-Za-z0-9_.+-]+)+$")]
    tags: tuple[str, ...] = ()
    hunts: str = ""
    witnesses: tuple[str, ...] = ()
    args: Raw
    expected: Raw = Raw()
    tolerance: Tolerance = EXACT
    rejected: Literal["lengths", "empty", "non-finite", "range", "undefined"] | None = None

    @property
    def operation(self) -> str:
        return self.id.partition("/")[0]

    @property
    def generator(self) -> str | None:
        return _read_seeding(self.args).generator

    def arguments(self) -> dict[str, Any]:
        return dict(self._decoded(self.args))

    def expectation(self) -> Any:
        return self._decoded(self.expected)

    def _decoded(self, raw: Raw) -> Any:
        """Loading checks the syntax only, so a number that is out of range shows here."""
        try:
            return msgspec.json.decode(raw)
        except (ValueError, RecursionError) as error:
            raise CannotRun(f"The case {self.id} cannot be read: {error}. Correct its golden file.") from error


class CaseFile(Struct, frozen=True, forbid_unknown_fields=True):
    """The cases of one operation. Each id starts with the operation's name."""

    format: Literal[1]
    suite: str
    operation: str
    level: Level
    cases: list[Case]


def encode(file: CaseFile) -> bytes:
    """One case to a line, so that a change shows in a diff."""
    head = msgspec.json.encode(msgspec.structs.replace(file, cases=[])).removesuffix(b"]}")
    return head + b"\n" + b",\n".join(map(msgspec.json.encode, file.cases)) + b"\n]}\n"
