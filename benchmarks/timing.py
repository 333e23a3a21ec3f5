"""Timing functions and whole processes, with the contenders taking turns."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
HARNESS = [str(Path(sys.executable).with_name("harness"))]


def side_by_side(*functions, seconds=0.4, least=3):
    """Each function's median time for one call, after a first call that is not counted. A turn lasts about 20 ms."""
    batches = [max(1, int(0.02 / _time(function, 1))) for function in functions]
    samples, deadline = [], time.perf_counter() + seconds
    while len(samples) < least or time.perf_counter() < deadline:
        samples.append([_time(function, calls) for function, calls in zip(functions, batches, strict=True)])
    return [statistics.median(times) for times in zip(*samples, strict=True)]


def _time(function, calls):
    started = time.perf_counter()
    for _ in range(calls):
        function()
    return (time.perf_counter() - started) / calls


class Usage(NamedTuple):
    seconds: float
    megabytes: float


# A child inherits its parent's peak memory, so the command is started from a small process.
_MEASURE = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.spawnvp(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(time.perf_counter() - started, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


def run(command, stdin=os.devnull, status=0):
    with Path(stdin).open("rb") as source:
        words = [sys.executable, "-S", "-c", _MEASURE, *map(str, command)]
        done = subprocess.run(words, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds, peak, ended = map(float, done.stderr.split()[-3:])
    if ended != status:
        raise RuntimeError(f"{command} ended with status {ended:g}:\n{done.stderr}")
    return Usage(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def processes(*runs, rounds):
    samples = [[start() for start in runs] for _ in range(rounds)]
    return [Usage(*map(statistics.median, zip(*usages, strict=True))) for usages in zip(*samples, strict=True)]


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def ratio(ours, theirs, target):
    """How many times faster, in bold if that misses the target."""
    times = theirs / ours
    text = f"{times:.1f}x" if times < 20 else f"{times:.0f}x"
    return text if times >= target else f"**{text}**"


def row(work, ours, theirs, target):
    return [work, duration(ours), duration(theirs), ratio(ours, theirs, target), f"{target:g}x"]
