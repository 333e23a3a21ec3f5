"""Results for programs. The top level sums the ports, so with one port it is that port's."""

from collections.abc import Sequence
from typing import Any

import msgspec

from harness.conformance.result import STATUSES, Cause, PortResult, count_statuses
from harness.report.text import input_of, replay


def json_report(results: Sequence[PortResult]) -> bytes:
    ports = [_port(result) for result in results]
    worst = max(results, key=lambda result: result.exit_status)
    report: dict[str, Any] = {
        "format": 1,
        "verdict": worst.verdict,
        "suite": ports[0]["suite"],
        **{str(status): sum(port[status] for port in ports) for status in STATUSES},
        "causes": [cause for port in ports for cause in port["causes"]],
        "ports": ports,
    }
    return msgspec.json.format(msgspec.json.encode(report), indent=1) + b"\n"


def _port(result: PortResult) -> dict[str, Any]:
    return {
        "name": result.name,
        "verdict": result.verdict,
        "suite": {"version": result.suite_version, "digest": result.suite_digest},
        **{str(status): count for status, count in result.counts().items()},
        "seconds": round(result.seconds, 3),
        "error": _text(result.error) or None,
        "problems": result.problems,
        "notes": result.notes,
        "causes": [_cause(result, cause) for cause in result.causes],
        "operations": {name: count_statuses(outcomes) for name, outcomes in result.by_operation().items()},
        "failures": [
            {"id": o.case.id, "status": o.status, "difference": o.difference, "reason": o.reason or None}
            for o in result.outcomes
            if o.difference or o.status == "unexpected_pass"
        ],
    }


def _cause(result: PortResult, cause: Cause) -> dict[str, Any]:
    example = cause.example
    return {
        "port": result.name,
        "operation": cause.operation,
        "deviation": cause.deviation,
        "alternatives": cause.alternatives,
        "fault": cause.fault,
        "summary": cause.summary,
        "fix": cause.fix or None,
        "known": cause.known,
        "cases": len(cause.failures),
        "following_cases": len(cause.followers),
        "example": {
            "id": example.case.id,
            "input": input_of(example, 2000),
            "difference": example.difference,
            "replay": _text(replay(result, example)) or None,
        },
    }


def _text(text: str) -> str:
    """File names that are not UTF-8 reach Python as surrogates, which JSON cannot carry."""
    return text.encode(errors="backslashreplace").decode()
