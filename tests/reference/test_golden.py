"""The reference against the golden suite, and nothing else: mutation testing runs this file alone."""

import inspect

import numpy as np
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


def as_integer_labels(function, args, first=0):
    """With gaps between them."""
    codes = {}

    def coded(value):
        return (
            [coded(label) for label in value]
            if isinstance(value, list)
            else codes.setdefault(value, first + 2 * len(codes))
        )

    labelled = "y" not in args and all(isinstance(label, str) for label in args.get("actual", ()))
    return as_arrays(function, args | {name: coded(args[name]) for name in LABELS if labelled and name in args})


def as_negative_labels(function, args):
    return as_integer_labels(function, args, first=-1)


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
        for form in (as_sent, as_arrays, as_integer_labels, as_negative_labels):
            answer = to_wire(function(**form(function, case.arguments())))
            assert first_difference(case.expectation(), answer, case.tolerance) is None, (case.id, form.__name__)
