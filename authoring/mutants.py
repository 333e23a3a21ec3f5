"""Mutation testing: how many small changes to the reference does the golden suite, alone, catch?

`python -m authoring.mutants` runs mutmut, lists the survivors, and fails below the goal.
"""

import ast
import difflib
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

GOAL = 0.95
_SURVIVED, _NOT_REACHED = 0, 33  # mutmut's exit codes; a failure or an endless loop is a kill
_MESSAGE_ARGUMENT = {"require": 1, "InvalidInput": 0, "super().__init__": 0}


def _lines(function):
    """A function's code without its name and the wording of its rejections, which the protocol never compares."""
    function.name = "_"
    for call in ast.walk(function):
        position = _MESSAGE_ARGUMENT.get(ast.unparse(call.func)) if isinstance(call, ast.Call) else None
        if position is not None and position < len(call.args):
            call.args[position] = ast.Constant(...)
    return ast.unparse(function).splitlines()


def _mutants(meta):
    """Each mutant's name, its fate and its change."""
    source = ast.parse(meta.with_suffix("").read_text(encoding="utf-8"))
    functions = {node.name: node for node in ast.walk(source) if isinstance(node, ast.FunctionDef)}
    code = {name: _lines(function) for name, function in functions.items() if "__mutmut_" in name}
    for key, status in json.loads(meta.read_bytes())["exit_code_by_key"].items():
        name = key.rpartition(".")[2]
        before, after = code[name.rpartition("_")[0] + "_orig"], code[name]
        change = [line for line in difflib.unified_diff(before, after, n=0) if line[1] not in "-+@"]
        fate = {_SURVIVED: "survived", _NOT_REACHED: "outside the operations", None: "not run"}.get(status, "killed")
        yield key, fate if change else "only the wording of a rejection", change


def report():
    mutants = [mutant for meta in sorted(Path("mutants").rglob("*.py.meta")) for mutant in _mutants(meta)]
    for key, fate, change in mutants:
        if fate == "survived":
            print(key, *change, sep="\n  ")
    fates = Counter(fate for _, fate, _ in mutants)
    share = fates["killed"] / (fates["killed"] + fates["survived"] + fates["not run"])
    print(f"{len(mutants)} mutants:", ", ".join(f"{count} {fate}" for fate, count in fates.most_common()))
    print(f"Killed {share:.1%} of those that could change an answer; the goal is {GOAL:.0%}.")
    return share >= GOAL


if __name__ == "__main__":
    subprocess.run(["mutmut", "run"], check=True)
    sys.exit(not report())
