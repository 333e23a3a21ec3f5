"""Making cases from inputs, and writing them as golden files."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Raw

from harness.files import write_atomically
from harness.operations import OPERATIONS
from harness.operations.draw import Args
from harness.reference import InvalidInput
from harness.suite.format import Case, CaseFile, encode
from harness.wire import to_wire


def make_case(case_id: str, args: Args, tags: Iterable[str] = (), hunts: str = "") -> Case:
    """A case with the reference's answer, and so far no witness."""
    operation = OPERATIONS[case_id.partition("/")[0]]
    args = {name: to_wire(args[name]) for name in operation.parameters}
    case = Case(id=case_id, tags=tuple(tags), hunts=hunts, args=as_raw(args))
    try:
        expected = operation.answer(args)
    except InvalidInput as error:
        return msgspec.structs.replace(case, rejected=error.rule)
    return msgspec.structs.replace(case, expected=as_raw(expected), tolerance=operation.tolerance(args))


def as_raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def fingerprint(value: object) -> str:
    """A short name that depends on the content alone."""
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:10]


def file_content(cases: Sequence[Case], suite: str) -> bytes:
    """The golden file of one operation's cases."""
    operation = OPERATIONS[cases[0].operation]
    return encode(CaseFile(1, suite, operation.name, operation.level, list(cases)))


def save_cases(path: Path, cases: Sequence[Case], suite: str) -> None:
    write_atomically(path, file_content(cases, suite))
