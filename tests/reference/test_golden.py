"""The reference against the golden suite, and nothing else: mutation testing runs this file alone."""

import inspect
from functools import partial

import numpy as np
import pandas as pd
import pytest

from harness import reference
from harness.compare import first_difference
from harness.suite.load import load_suite
from harness.wire import to_wire

SUITE = load_suite()
LABELS = ("actual", "predicted", "predicted_a", "predicted_b", "labels", "positive")


def as_sent(_, args):
    return args


def as_arrays(function, args):
    """As Python callers write it: NumPy arrays, an integer seed, and no argument that equals its default."""
    given = {name: p.default for name, p in inspect.signature(function).parameters.items()}
    args = {name: value for name, value in args.items() if value != given[name]}
    arrays = {
        name: np.array(v) for name, v in args.items() if isinstance(v, list) and name not in ("depths", "metrics")
    }
    arrays |= {"values": np.array(args["values"], float)} if "values" in args else {}  # a blank is NaN
    return args | arrays | ({"seed": int(args["seed"])} if "seed" in args else {})


def relabelled(args, label_of):
    """The i-th distinct label becomes `label_of(i)`."""
    codes = {}

    def coded(value):
        return [*map(coded, value)] if isinstance(value, list) else codes.setdefault(value, label_of(len(codes)))

    labelled = "y" not in args and all(isinstance(label, str) for label in args.get("actual", ()))
    return args | {name: coded(args[name]) for name in LABELS if labelled and name in args}


def as_integer_labels(function, args):
    return as_arrays(function, relabelled(args, lambda i: 2 * i))


def as_negative_labels(function, args):
    return as_arrays(function, relabelled(args, lambda i: 2 * i - 1))


def as_float_labels(function, args):
    return as_arrays(function, relabelled(args, lambda i: i / 2))


def as_tuple_labels(_, args):
    return relabelled(args, lambda i: (i, "x"))


def as_frames_and_trainers(_, args):
    """Tables as data frames, and a model as the caller's own trainer."""
    if "model" in args:
        tree = partial(reference.fit_tree, max_depth=args["max_depth"])
        return args | {"model": tree if args["model"] == "tree" else reference.fit_linear}
    return args | {name: pd.DataFrame(args[name]) for name in ("x", "x_new") if name in args}


FORMS = (as_sent, as_arrays, as_integer_labels, as_negative_labels, as_float_labels, as_tuple_labels)
FORMS += (as_frames_and_trainers,)


@pytest.mark.parametrize("operation", SUITE.levels)
def test_every_case(operation):
    function, cases = getattr(reference, operation), [case for case in SUITE.cases if case.operation == operation]
    assert cases
    for case in sorted(cases, key=lambda case: len(case.args)):
        if case.rejected:
            with pytest.raises(reference.InvalidInput) as rejection:
                to_wire(function(**case.arguments()))
            assert rejection.value.rule == case.rejected, case.id
            continue
        for form in FORMS if len(case.args) < 300 else FORMS[:3]:
            answer = to_wire(function(**form(function, case.arguments())))
            assert first_difference(case.expectation(), answer, case.tolerance) is None, (case.id, form.__name__)
