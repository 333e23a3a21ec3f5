"""Recording today's failures as known ones."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace
from tomlkit.items import AoT, Array, InlineTable, Table

from harness.conformance.config import LARGEST_FILE, KnownFailure, PortConfig, parse_config
from harness.conformance.known import apply_known, matching, stale
from harness.conformance.result import Outcome, PortResult
from harness.errors import CannotRun
from harness.files import read_limited, write_atomically
from harness.operations import DEVIATIONS, OPERATIONS


def record_baseline(result: PortResult, config: PortConfig, path: Path) -> None:
    """Write the failures of a whole run into the port's table in `path`, and judge the run by them."""
    entries = baseline(result, config.known_failures)
    _write(path, result.name, entries)
    result.stale = stale(entries, apply_known(entries, result.outcomes))
    result.notes.append(f"The known failures in {path} now match this run.")


def baseline(result: PortResult, earlier: Sequence[KnownFailure]) -> list[KnownFailure]:
    """Entries that cover exactly the failures of a whole, diagnosed run. What still holds of `earlier` is kept."""
    outcomes = result.outcomes
    entries = _still_true(list(earlier), outcomes)
    for cause in result.causes:
        new = [o for o in cause.failures + cause.followers if o.status == "failed" and o.case.operation in OPERATIONS]
        if cause.deviation in DEVIATIONS and new:
            patterns = [f"{o.case.operation}/{'invalid/lengths/' if o.case.rejected else ''}*" for o in new]
            entries = _merged(entries, KnownFailure(reason=cause.summary, deviation=cause.deviation, cases=patterns))
    entries = _still_true(entries, outcomes)
    for cause in result.causes:
        if new := [outcome for outcome in cause.failures + cause.followers if outcome.status == "failed"]:
            entries = _merged(entries, KnownFailure(reason=cause.summary, cases=_patterns(new, outcomes)))
            apply_known(entries, outcomes)
    return entries


def _merged(entries: list[KnownFailure], new: KnownFailure) -> list[KnownFailure]:
    """`new` added to the entry of the same deviation, or else of the same reason, if there is one."""
    same = next((e for e in entries if (e.deviation or e.reason) == (new.deviation or new.reason)), None)
    if same is None:
        return [*entries, replace(new, cases=list(dict.fromkeys(new.cases)))]
    return [replace(e, cases=list(dict.fromkeys(e.cases + new.cases))) if e is same else e for e in entries]


def _still_true(entries: list[KnownFailure], outcomes: list[Outcome]) -> list[KnownFailure]:
    """Entries narrowed to the patterns that excuse a failure and foretell none wrongly."""
    while True:
        covered = apply_known(entries, outcomes)
        narrowed = []
        for entry, scope in zip(entries, covered, strict=True):
            cases = []
            for pattern in entry.cases:
                statuses = {outcome.status for outcome in matching(pattern, scope)}
                if "known" in statuses and "unexpected_pass" not in statuses:
                    cases.append(pattern)
                elif not entry.deviation:
                    cases += _patterns([o for o in matching(pattern, scope) if o.difference], outcomes)
            if cases:
                narrowed.append(replace(entry, cases=cases))
        if narrowed == entries:
            return entries
        entries = narrowed


def _patterns(failures: list[Outcome], outcomes: list[Outcome]) -> list[str]:
    """Their ids; where all the cases that ran under a prefix are among them, that prefix."""
    ids = {outcome.case.id for outcome in failures}
    taken = {prefix for o in outcomes if o.reply and o.case.id not in ids for prefix in _prefixes(o.case.id)}
    return sorted({next((f"{prefix}*" for prefix in _prefixes(i) if prefix not in taken), i) for i in ids})


def _prefixes(case_id: str) -> list[str]:
    return [case_id[: position + 1] for position, character in enumerate(case_id) if character == "/"]


def _write(path: Path, name: str, entries: list[KnownFailure]) -> None:
    """Only this port's known failures change: the rest of the file stays as it is, comments included."""
    document: Any = tomlkit.parse(read_limited(path, LARGEST_FILE).decode("utf-8-sig"))
    port = document["ports"][name]
    old = {msgspec.json.encode(msgspec.convert(t.unwrap(), KnownFailure)): t for t in port.get("known_failures", [])}
    new = {msgspec.json.encode(entry): msgspec.to_builtins(entry) for entry in entries}
    if list(old) == list(new):
        return
    port.pop("known_failures", None)
    if new and isinstance(port, InlineTable):
        port["known_failures"] = list(new.values())
    elif new:
        tables = [old[key] if isinstance(old.get(key), Table) else _table(fields) for key, fields in new.items()]
        port["known_failures"] = AoT(tables)
    text = re.sub(r"\n\n+(?=\[\[ports\.)", "\n\n", tomlkit.dumps(document))
    if parse_config(text.encode(), str(path))[name].known_failures != entries:
        raise CannotRun(f"The baseline cannot be written in the layout of {path}. Give the port a [ports.NAME] table.")
    write_atomically(path, text)


def _table(fields: dict[str, Any]) -> Table:
    table = tomlkit.table()
    table.update(fields)
    for _, item in table.value.body:
        if isinstance(item, Array):
            item.multiline(len(item.as_string()) > 100)
    return table
