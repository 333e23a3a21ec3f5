"""The reference against the published figures, the golden suite and live Tribuo."""

import math
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Struct

from harness.chapter.data import BookData, Dataset, sample_cinema, shipped_survived
from harness.chapter.figures import Figure
from harness.conformance.config import PortConfig
from harness.conformance.judge import run_cases
from harness.conformance.result import PortResult
from harness.conformance.verify import settle
from harness.errors import CannotRun
from harness.files import bundled
from harness.protocol.client import ProcessPort
from harness.protocol.engines import reference_engine
from harness.protocol.messages import Request
from harness.reference import Scores, cross_validate
from harness.reference.chapter import CINEMA_FEATURES, cinema_experiment, survived_experiment
from harness.reference.linear import RankDeficient
from harness.suite.load import load_suite
from harness.suite.make import as_raw
from harness.wire import to_wire

Verdict = Literal["passed", "FAILED", "data differs", "not run"]

_FULL_PRECISION = 1e-12


class Published(Struct, forbid_unknown_fields=True):
    """An expectation only: nothing is ever computed from it."""

    experiment: Literal["Survived", "cinema", "sample"]
    metric: str
    printed: str
    full: float | None = None


class _PublishedFile(Struct):
    format: Literal[1]
    cinema_sha256: str
    figures: list[Published]


class Row(NamedTuple):
    published: Published
    verdict: Verdict
    reference: float | None = None
    tribuo: float | None = None


class Check(NamedTuple):
    rows: list[Row]
    notes: list[str]
    reference: PortResult
    tribuo: PortResult

    def exit_status(self, *, strict: bool) -> int:
        verdicts = {row.verdict for row in self.rows}
        if verdicts & {"FAILED", "data differs"} or self.reference.exit_status or self.tribuo.exit_status:
            return 1
        return 2 if strict and "not run" in verdicts else 0


def run_check(data: BookData, tribuo: ProcessPort, config: PortConfig) -> Check:
    suite, published = load_suite(), _published(bundled("golden") / "published.json")
    ours, theirs = (
        PortResult(name=name, suite_version=suite.version, suite_digest=suite.digest)
        for name in ("reference", "Tribuo")
    )
    with ThreadPoolExecutor(1) as pool:  # the JVM works while the reference does
        pending = pool.submit(run_cases, tribuo, suite.cases)
        ours.outcomes = run_cases(reference_engine(), suite.cases)
        theirs.outcomes = pending.result()
    if tribuo.stopped:
        raise CannotRun(f"Tribuo stopped after {tribuo.stopped}. Its stderr ends:\n{tribuo.log}")
    theirs.name = tribuo.hello().name
    settle(theirs, config, whole=True)

    sample = Dataset(sample_cinema(), "the sample table", "")
    datasets = {"Survived": data.survived, "cinema": data.cinema, "sample": sample}
    differences = dict(_differences(data, published.cinema_sha256))
    scores = {name: _scores(name, dataset) for name, dataset in datasets.items() if dataset}
    rows = [
        _row(figure, scores[figure.experiment][figure.metric], tribuo, figure.experiment in differences)
        if figure.experiment in scores
        else Row(figure, "not run")
        for figure in published.figures
    ]
    differing = dict.fromkeys(row.published.experiment for row in rows if row.verdict == "data differs")
    notes = [
        f"{name}: from {dataset.source}." for name, dataset in zip(("Survived", "cinema"), data, strict=True) if dataset
    ]
    return Check(rows, notes + [differences[name] for name in differing], ours, theirs)


def _published(path: Path) -> _PublishedFile:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_PublishedFile)
    except (OSError, ValueError) as error:
        raise CannotRun(f"Cannot read {path}: {error}. Reinstall the package.") from error


def _differences(data: BookData, cinema_sha256: str) -> Iterator[tuple[str, str]]:
    """The tables that are not known to be the published ones."""
    ours, given = shipped_survived(), data.survived.columns
    if (rows := len(given["Age"])) != (published := len(ours["Age"])):
        yield (
            "Survived",
            f"{data.survived.source} differs from the published table: it has {rows} rows, not {published}.",
        )
    elif changed := [name for name in ours if not np.array_equal(ours[name].astype(str), given[name].astype(str))]:
        yield "Survived", f"{data.survived.source} differs from the published table in {', '.join(changed)}."
    if data.cinema and data.cinema.sha256 != cinema_sha256:
        rows = len(data.cinema.columns["sales"])
        how = (
            f"it has {rows} rows, not 100" if rows != 100 else "it is not the publisher's file, and gives other figures"
        )
        yield "cinema", f"{data.cinema.source} differs from the published table: {how}."


def _scores(experiment: str, dataset: Dataset) -> dict[str, Scores]:
    scores = cross_validate(**(survived_experiment if experiment == "Survived" else cinema_experiment)(dataset.columns))
    try:
        for metric in scores.values():
            list(metric.folds)
    except RankDeficient as error:
        raise CannotRun(
            f"{dataset.source}: the column {CINEMA_FEATURES[error.column]!r} is constant or a combination of those "
            "before it, so the regression has no single answer. Supply the whole table."
        ) from error
    return scores


def _row(published: Published, scores: Scores, tribuo: ProcessPort, data_differs: bool) -> Row:
    ours, theirs = scores.mean, _scored_by(tribuo, published.metric, scores)
    as_published = Figure.parse(published.printed).fits(ours) and (
        published.full is None or math.isclose(ours, published.full, rel_tol=_FULL_PRECISION)
    )
    if not math.isclose(ours, theirs, rel_tol=_FULL_PRECISION):
        return Row(published, "FAILED", ours, theirs)
    return Row(published, "passed" if as_published else "data differs" if data_differs else "FAILED", ours, theirs)


def _scored_by(tribuo: ProcessPort, metric: str, scores: Scores) -> float:
    """The mean of Tribuo's scores for the reference's predictions, fold by fold."""
    positive: dict[str, Any] = {"positive": "1"} if metric in ("precision", "recall", "f1") else {}
    requests = [Request(metric, as_raw(to_wire(fold._asdict()) | positive)) for fold in scores.outcomes]
    answers = [reply.value() for reply in tribuo.replies(requests)]
    complete = len(answers) == len(requests) and all(isinstance(answer, float | int) for answer in answers)
    return statistics.fmean(answers) if complete else math.nan
