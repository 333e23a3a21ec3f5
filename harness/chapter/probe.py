"""Testing a chapter program that has no adapter, by the figures that it prints for designed tables."""

import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from harness.chapter.data import CINEMA, SURVIVED
from harness.chapter.figures import Figure, printed_figures
from harness.chapter.hypotheses import METRICS, Combination, Experiment, Printed, bears_on, operation_of, stages
from harness.chapter.probe_tables import Tables, cinema_csv, probe_tables, survived_csv
from harness.compare import Difference
from harness.conformance.config import PortConfig
from harness.conformance.result import Cause, Outcome, PortResult
from harness.conformance.verify import settle
from harness.errors import CannotRun
from harness.files import write_atomically
from harness.protocol.messages import LARGEST_REPLY, Reply
from harness.protocol.process import run_to_end
from harness.suite.format import Case
from harness.suite.make import as_raw, fingerprint

_VERSION = "probe-1"
_EXPERIMENTS = {name.lower(): name for name in METRICS}  # by the operation of their cases
_COARSEST = {"Survived": 1e-3, "cinema": 0.1}


class Run(NamedTuple):
    figures: dict[str, Figure]
    failure: str  # how the program failed, if it did
    log: str


def probe(result: PortResult, config: PortConfig, base: Path) -> None:
    started, generator = time.perf_counter(), config.generator or "java"
    sets = probe_tables(generator)
    result.name = result.name or "program"
    result.suite_version, result.suite_digest = _VERSION, fingerprint([_files(tables) for tables in sets])
    runs = [_run(config, base, tables) for tables in sets]
    _check_runs(runs)
    result.notes += [
        f"On {t.name}, the program {run.failure}." for t, run in zip(sets, runs, strict=True) if run.failure
    ]

    shown = {metric for run in runs for metric in run.figures}
    printed: list[Printed] = []
    for tables, run in zip(sets, runs, strict=True):
        for experiment in (tables.survived, tables.cinema):
            metrics = METRICS[experiment.name]
            result.outcomes += [_judge(tables, experiment, metric, run, shown) for metric in metrics]
            own = {metric: run.figures[metric] for metric in metrics if metric in run.figures}
            missing = [metric for metric in metrics if metric in shown and metric not in own]
            # A program that fails on Survived never gets to cinema.
            if own or (missing and (experiment is tables.survived or not (printed and printed[-1].missing))):
                printed.append(Printed(experiment, own, missing))
    for name, coarsest in _COARSEST.items():
        units = [f.unit for part in printed if part.experiment.name == name for f in part.figures.values()]
        if min(units, default=0) > coarsest * 1.01:
            result.shortfalls.append(f"The {name} figures have too few decimals to show a fault. Print more.")
    settle(result, config, whole=True)
    if wrong := [outcome for outcome in result.outcomes if outcome.difference]:
        result.causes = _causes(printed, generator, wrong)
    result.seconds = time.perf_counter() - started


def keep_tables(folder: Path, generator: str) -> None:
    """A subfolder for each run."""
    for tables in probe_tables(generator):
        _write(folder / tables.name, tables)


def _write(folder: Path, tables: Tables) -> None:
    for name, content in _files(tables).items():
        write_atomically(folder / name, content)


def _files(tables: Tables) -> dict[str, str]:
    return {SURVIVED: survived_csv(tables.survived.table), CINEMA: cinema_csv(tables.cinema.table)}


def _run(config: PortConfig, base: Path, tables: Tables) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        _write(Path(folder), tables)
        command = config.launch(config.command, base)
        command = replace(command, environment={**command.environment, "ML_DATA_DIR": folder})
        status, output, log = run_to_end(command, config.run_timeout, LARGEST_REPLY)
    return Run(printed_figures(output), f"exited with status {status}" if status else "", log or output[-1000:])


def _check_runs(runs: list[Run]) -> None:
    if not any(run.figures for run in runs):
        problem = runs[0].failure or "printed no figure such as `accuracy: 0.7811` or `正解率: 0.7811`"
        raise CannotRun(f"The program {problem}. Its output ends:\n{runs[0].log}")
    if all(run.figures == runs[0].figures for run in runs):
        raise CannotRun("The program printed the same figures for every table. It must read them from ML_DATA_DIR.")


def _judge(tables: Tables, experiment: Experiment, metric: str, run: Run, shown: set[str]) -> Outcome:
    (figures, failure, log), expected = run, experiment.figure(metric) or 0.0
    args = {"tables": tables.name, "generator": experiment.generator}
    case = Case(id=f"{experiment.name.lower()}/{tables.name}/{metric}", args=as_raw(args), expected=as_raw(expected))
    if metric not in shown:
        return Outcome(case, "unsupported")
    if figure := figures.get(metric):
        difference = None if figure.fits(expected) else Difference(metric, figure.show(expected), figure.text)
        return Outcome(case, "failed" if difference else "passed", Reply("result"), difference)
    difference = Difference(metric, f"{expected:.4f}", "no figure", failure and f"the program {failure}")
    return Outcome(case, "failed", Reply("error", text=failure, log=log), difference)


def _causes(printed: list[Printed], generator: str, wrong: list[Outcome]) -> list[Cause]:
    """Both experiments together; failing that, each on its own."""
    names = list(dict.fromkeys(part.experiment.name for part in printed))
    if fits := _simplest(printed, names, generator):
        return _named(fits, wrong)
    causes: list[Cause] = []
    for name in names:
        parts = [part for part in printed if part.experiment.name == name]
        own = [outcome for outcome in wrong if outcome.case.operation == name.lower()]
        if causes and all(part.fits(()) for part in parts):
            causes[0].followers += own  # never printed, after a failure on Survived
        elif own:
            fits = _simplest(parts, [name], generator)
            summary = "Unexplained: no combination of named deviations gives these figures."
            causes += _named(fits, own) if fits else [Cause(operation=name.lower(), summary=summary, failures=own)]
    return causes


def _simplest(printed: list[Printed], names: list[str], generator: str) -> list[Combination]:
    """The tables are fair on the expected folds. On others, one that rounding could decide is set aside."""
    sure = [part for part in printed if part.experiment.name == "cinema"]
    trees = [part for part in printed if part.experiment.name != "cinema"]

    def fits(combination: Combination) -> bool:
        return all(part.fits(combination) for part in sure) and all(
            part.fits(combination) or (sure and not part.experiment.is_fair(combination)) for part in trees
        )

    found = ([c for c in stage if c and fits(c)] for stage in stages(names, generator, thorough=True))
    return [] if fits(()) else next(filter(None, found), [])


def _named(fits: list[Combination], wrong: list[Outcome]) -> list[Cause]:
    return [
        Cause(
            operation=operation_of(deviation),
            deviation=deviation.name,
            alternatives=list(dict.fromkeys(d.name for f in fits if deviation not in f for d in f if d not in fits[0])),
            summary=deviation.summary,
            fix=deviation.fix,
            failures=[o for o in wrong if bears_on(deviation, _EXPERIMENTS[o.case.operation])] or wrong,
        )
        for deviation in fits[0]
    ]
