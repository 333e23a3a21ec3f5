"""All cases of the suite, not yet witnessed: designed ones first, then invalid ones, then random ones."""

import copy

from authoring.designed import invalid, measures, models, significance, splits, trees
from harness.operations import OPERATIONS
from harness.operations.draw import Draw
from harness.reference import GENERATORS
from harness.suite.make import fingerprint, make_case
from witnesses import exact
from witnesses.exact.streams import NotRecorded

_RANDOM_CASES = {"core": 115, "extended": 20, "tree_predict": 420, "linear_predict": 130, "cross_validate": 150}

# What the runtimes were recorded for, beyond single shuffles with seed 7.
_RECORDED = {
    "bootstrap": {"n": 10},
    "repeated_k_fold": {"n": 10, "repeats": 2},
    "bootstrap_interval": {"values": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3], "resamples": 5},
}


def all_cases():
    designs = [design for family in (splits, measures, trees, models, significance) for design in family.designs()]
    designs += [design for operation in OPERATIONS.values() for design in _spoiled(operation)]
    cases = [_designed(OPERATIONS[name], design) for design in designs for name in design.operations.split()]
    cases = [case for case in cases if case]
    for operation in OPERATIONS.values():
        cases += _random(operation, "java", _RANDOM_CASES.get(operation.name) or _RANDOM_CASES[operation.level])
        for generator in list(GENERATORS)[1:] if "generator" in operation.parameters else ():
            cases += _random(operation, generator, 8 if generator == "splittable" else 2)
    return cases


def _designed(operation, design):
    """A design for several operations is left out of those that it would be unfair to."""
    args = {name: design.args[name] for name in operation.parameters}
    case = make_case(f"{operation.name}/x", args)
    if bool(case.rejected) != ("invalid" in design.tags):
        raise ValueError(f"{operation.name}: {design.name} is {'rejected' if case.rejected else 'accepted'}")
    if not case.rejected and not operation.is_fair(case.arguments()):
        if " " not in design.operations:
            raise ValueError(f"{operation.name}: {design.name} is unfair")
        return None
    group = f"invalid/{case.rejected}" if case.rejected else design.tags[0]
    return make_case(f"{operation.name}/{group}/{design.name}", args, design.tags, design.hunts)


def _spoiled(operation):
    """Invalid inputs that follow from the signature, each one change away from a valid input."""
    draw = Draw(f"{operation.name} spoiled")
    drawn = (operation.draw(draw) for _ in range(40))
    with_rows = [args for args in drawn if operation.columns(args) and len(args[operation.columns(args)[0]]) >= 4]
    if not with_rows:
        return
    args = min(with_rows, key=lambda args: len(str(args)))
    columns = operation.columns(args)
    if operation.name != "confusion_matrix":  # four zeros would be a fair answer too
        yield invalid(operation.name, "no-rows", **args | {name: [] for name in columns})
    for name in columns if len(columns) > 1 else ():
        yield invalid(operation.name, f"{name}-longer", **args | {name: args[name] + args[name][:1]})
        if operation.level == "core":
            yield invalid(operation.name, f"{name}-of-one-row", **args | {name: args[name][:1]})
    for name, kind in operation.parameters.items():
        spoilers = (("NaN", -1), ("Infinity", 0), ("-Infinity", len(args[name]) // 2)) if "NaN" in str(kind) else ()
        for word, row in spoilers:
            cells = copy.deepcopy(args[name])
            holder, place = (cells[row], -1) if isinstance(cells[row], list) else (cells, row)
            holder[place] = word
            yield invalid(operation.name, f"{name}-{word.lower().replace('-', 'minus-')}", **args | {name: cells})


def _random(operation, generator, count):
    draw, cases = Draw(f"{operation.name} {generator}"), {}
    draw.generator = generator
    for _ in range(40 * count):
        args = operation.draw(draw)
        if generator not in ("java", "splittable"):
            args |= {"seed": "7"} | _RECORDED.get(operation.name, {})
            if not operation.can_test(args) or not _is_recorded(operation, args):
                continue
        case_id = f"{operation.name}/random/{fingerprint(args)}"
        cases[case_id] = make_case(case_id, args, ["random"])
        if len(cases) == count:
            break
    return list(cases.values())


def _is_recorded(operation, args):
    try:
        exact.answer(operation.name, args)
    except NotRecorded:
        return False
    return True
