"""Record the real runtimes: `python -m witnesses.runtimes.record [--check] [GENERATOR ...]`.

A program in programs/ reads one request a line, `shuffle SEED N` or `draws SEED BOUND...`, each for a fresh
generator. It prints its runtime's version, then one JSON array for each request.
Nothing here uses the reference.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from witnesses.runtimes import cases

HERE = Path(__file__).parent
GO_TABLE = HERE.parents[1] / "harness/reference/generators/go_table.py"
KOTLIN = "org.jetbrains.kotlin:kotlin-stdlib:2.4.21"

# Run in a copy of programs/. The last command answers requests; those before it build.
COMMANDS = {
    "java": [["java", "Jdk.java", "java"]],
    "splittable": [["java", "Jdk.java", "splittable"]],
    "kotlin": [["java", "-cp", "kotlin-stdlib.jar", "Kotlin.java"]],
    "pcg64": [[sys.executable, "numpy_random.py", "pcg64"]],
    "mt19937": [[sys.executable, "numpy_random.py", "mt19937"]],
    "mulberry32": [["node", "mulberry32.mjs"]],
    "dotnet": [["dotnet", "build", "--disable-build-servers", "-o", "out"], ["dotnet", "out/Dotnet.dll"]],
    "go": [["go", "run", "main.go"]],
    "rust": [["cargo", "run", "--quiet"]],
}
ENVIRONMENT = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


def run(command: list[str], folder: Path, text: str = "") -> str:
    done = subprocess.run(command, cwd=folder, input=text, env=os.environ | ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def ask(generator: str, requests: list[str], folder: Path) -> tuple[str, list[list[int]]]:
    """The runtime's version, and its answer to each request."""
    if generator == "kotlin":
        import jgo

        shutil.copy(jgo.resolve(KOTLIN)[0].resolve(), folder / "kotlin-stdlib.jar")
    *builds, program = COMMANDS[generator]
    for build in builds:
        run(build, folder)
    runtime, *answers = run(program, folder, "\n".join(requests) + "\n").splitlines()
    return runtime, [json.loads(answer) for answer in answers]


def recording(generator: str, folder: Path) -> str:
    """The JSON file, with one case on each line."""
    shuffles, draws = cases.shuffles(generator), cases.draws(generator)
    requests = [f"shuffle {case['seed']} {case['n']}" for case in shuffles]
    requests += [f"draws {case['seed']} {' '.join(map(str, case['bounds']))}" for case in draws]
    runtime, results = ask(generator, requests, folder)
    lines = [json.dumps(case | {"result": result}) for case, result in zip(shuffles + draws, results, strict=True)]
    first, second = ",\n  ".join(lines[: len(shuffles)]), ",\n  ".join(lines[len(shuffles) :])
    version = json.dumps(runtime)
    return f'{{"runtime": {version},\n "shuffles": [\n  {first}\n ],\n "draws": [\n  {second}\n ]}}\n'


def go_table(folder: Path) -> str:
    """The module with Go's seeding table, recovered from the first 607 outputs for seed 1."""
    _, (outputs,) = ask("go", ["words 1 607"], folder)
    terms = [0] * 607 + outputs
    for i in reversed(range(607)):  # x[i] = x[i - 607] + x[i - 273], run backwards
        terms[i] = (terms[i + 607] - terms[i + 607 - 273]) % 2**64
    words = []
    for slot in range(607):
        a, b, c = (pow(48271, 21 + 3 * slot + step, 2**31 - 1) for step in range(3))
        words.append((terms[(333 - slot) % 607] ^ (a << 40) ^ (b << 20) ^ c) % 2**64)
    rows = textwrap.fill(" ".join(f"{word:016x}" for word in words), 102)
    return (
        '"""The seeding table of Go, recovered from its outputs by witnesses.runtimes.record."""\n'
        f'\nTABLE = """\n{rows}\n"""\n'
    )


def files(generators: list[str]) -> Iterator[tuple[Path, str]]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(HERE / "programs", Path(temporary) / "programs")
        for generator in generators:
            yield HERE / "recorded" / f"{generator}.json", recording(generator, folder)
            if generator == "go":
                yield GO_TABLE, go_table(folder)


def values(path: Path, text: str) -> object:
    return json.loads(text) | {"runtime": None} if path.suffix == ".json" else text


def main() -> int:
    parser = argparse.ArgumentParser(description="Record each generator from its real runtime.")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if any value differs")
    parser.add_argument("generators", nargs="*", help=f"any of {', '.join(COMMANDS)}; by default all")
    arguments = parser.parse_args()
    generators = arguments.generators or list(COMMANDS)
    for generator in generators:
        if generator not in COMMANDS:
            parser.error(f"unknown generator {generator!r}")
        if not shutil.which(tool := COMMANDS[generator][0][0]):
            sys.exit(f"cannot record {generator}: `{tool}` is not on PATH")
    failed = False
    for path, text in files(generators):
        if arguments.check:
            same = path.exists() and values(path, path.read_text()) == values(path, text)
            failed |= not same
            print(f"{path.name}: {'same' if same else 'DIFFERS from the runtime'}")
        else:
            path.write_text(text, newline="\n")
            print(f"{path.name}: written")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
