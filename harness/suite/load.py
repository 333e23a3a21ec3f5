"""Reading a folder of golden files, and choosing cases from it."""

import codecs
import fnmatch
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from harness.errors import CannotRun
from harness.files import bundled, read_limited
from harness.suite.format import Case, CaseFile, Level

LARGEST_FILE = 256 * 2**20


class Suite(Struct, frozen=True):
    version: str
    digest: str
    cases: list[Case]
    levels: dict[str, Level]  # of each operation, the core first

    def __str__(self) -> str:
        return f"suite {self.version} ({self.digest})"


class Filter(Struct, frozen=True):
    """A case is chosen if it matches one entry of each list that has any."""

    operations: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.operations or self.tags or self.ids)

    def apply(self, suite: Suite) -> list[Case]:
        if not self:
            return suite.cases
        _check_known("operation", self.operations, suite.levels)
        _check_known("tag", self.tags, {tag for case in suite.cases for tag in case.tags})
        has_id = matcher(self.ids or ["*"])
        return [
            case
            for case in suite.cases
            if has_id(case.id)
            and (not self.operations or case.operation in self.operations)
            and (not self.tags or any(tag in self.tags for tag in case.tags))
        ]


def matcher(patterns: Iterable[str]) -> Callable[[str], object]:
    """A test of an id against patterns, in which `*` stands for any text."""
    exact = {pattern for pattern in patterns if not set(pattern) & set("*?[")}
    wild = re.compile("|".join(fnmatch.translate(p) for p in patterns if p not in exact) or "(?!)")
    return lambda case_id: case_id in exact or wild.match(case_id)


def _check_known(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in set(names).difference(known):
        raise CannotRun(f"The suite has no {kind} {name!r}. It has: {', '.join(sorted(known))}.")


def load_suite(folder: Path | None = None) -> Suite:
    """The `*.json` files in `folder`, or in its `cases` subfolder; by default the shipped suite."""
    folder = folder or bundled("golden")
    paths = sorted((folder / "cases" if (folder / "cases").is_dir() else folder).glob("*.json"))
    if not paths:
        raise CannotRun(f"There are no golden files (*.json) in {folder}.")
    digest, files = hashlib.sha256(), []
    for path in paths:
        content = read_limited(path, LARGEST_FILE).removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        digest.update(content)
        files.append(parse_file(content, str(path)))
    files.sort(key=lambda file: file.level != "core")
    cases = [case for file in files for case in file.cases]
    if len({case.id for case in cases}) < len(cases):
        raise CannotRun(f"The id {Counter(case.id for case in cases).most_common(1)[0][0]} occurs twice in {folder}.")
    version = "+".join(sorted({file.suite for file in files}))
    return Suite(version, digest.hexdigest()[:12], cases, {file.operation: file.level for file in files})


def parse_file(content: bytes, name: str) -> CaseFile:
    try:
        content.decode()
        file = msgspec.json.decode(content, type=CaseFile)
        for case in file.cases:
            _lint(case, file.operation)
    except (ValueError, RecursionError) as error:
        raise CannotRun(f"{name} is not a golden file of format 1: {error}.") from error
    return file


def _lint(case: Case, operation: str) -> None:
    if case.operation != operation:
        raise ValueError(f"the id {case.id} does not start with {operation}/")
    if bool(case.expected) == bool(case.rejected):
        raise ValueError(f"{case.id} needs either `expected` or `rejected`")
    if min(case.tolerance.relative, case.tolerance.absolute) < 0:
        raise ValueError(f"{case.id} has a negative tolerance")
    if case.generator == "":  # reading it also shows that `args` is an object
        raise ValueError(f"{case.id} names no generator")
