"""Giving each case its exact value and the names of those who confirm it."""

from pathlib import Path

from msgspec.structs import replace

from harness.chapter.tribuo import tribuo_config
from harness.compare import first_difference
from harness.conformance.judge import run_cases
from harness.conformance.verify import connect
from harness.suite.make import as_raw
from witnesses import exact, libraries, rules
from witnesses.exact.streams import recording


def witnessed(cases):
    cases = [_rejection(case) if case.rejected else _value(case) for case in cases]
    with connect(tribuo_config(), Path()) as port:
        outcomes = run_cases(port, cases)
    if port.stopped:
        raise ValueError(f"Tribuo stopped after {port.stopped}")
    return [_with_tribuo(outcome) for outcome in outcomes]


def _value(case):
    args = case.arguments()
    expected = exact.answer(case.operation, args)
    others = libraries.answers(case.operation, args)
    for name, answer in {"the reference": case.expectation(), **others}.items():
        if difference := first_difference(expected, answer, case.tolerance):
            raise ValueError(f"{case.id}: {name} disagrees with exact arithmetic at {difference}")
    runtime = [] if case.generator in (None, "java", "splittable") else [recording(case.generator)["runtime"]]
    ours = [] if runtime and case.operation == "shuffle" else ["exact"]
    return replace(case, expected=as_raw(expected), witnesses=(*ours, *runtime, *others))


def _rejection(case):
    if (rule := rules.broken_rule(case.operation, case.arguments())) != case.rejected:
        raise ValueError(f"{case.id}: the reference rejects it as {case.rejected}, the rules as {rule}")
    return replace(case, witnesses=("rules",))


def _with_tribuo(outcome):
    case = outcome.case
    if outcome.status != "passed" or case.rejected == "lengths":  # those never reach the Java side
        return case
    name = "JDK" if (case.operation, case.generator) == ("shuffle", "java") else "Tribuo"
    return replace(case, witnesses=(*case.witnesses, name))
