from functools import cache

import pytest

from harness import reference
from harness.conformance.diagnose import diagnose
from harness.operations import DEVIATIONS, OPERATIONS, TRUNCATED
from harness.operations.deviation import applied
from tests.support import diagnosed, engine, named, run

DECLARED = [(name, deviation.name) for name, operation in OPERATIONS.items() for deviation in operation.deviations]


@cache
def passing(operation, generator):
    return run(engine([operation], [generator])).by_operation()[operation]


@pytest.mark.parametrize(("operation", "deviation"), DECLARED)
def test_the_suite_catches_it_and_tells_it_from_the_others(operation, deviation):
    generator = "kotlin" if deviation == "generator-java" else "java"
    result = run(engine([operation], [generator]), deviation)
    # With these passing, a fault in the operation cannot be blamed on them.
    sound = {name: passing(name, generator) for name in OPERATIONS[operation].builds_on}
    outcomes = sound | {operation: [o for o in result.by_operation()[operation] if not o.case.rejected]}
    assert [(cause.deviation, cause.alternatives) for cause in diagnose(outcomes)] == [(deviation, [])]


@pytest.mark.parametrize("operation", ["accuracy", "mse", "tree_predict", "roc_auc"])
def test_truncation_is_caught(operation):
    assert (operation, TRUNCATED.name) in named(diagnosed(engine([operation]), TRUNCATED.name))


def test_there_are_at_least_fifty_each_with_its_own_name_and_a_fix():
    assert len(DEVIATIONS) >= 50
    assert all(DEVIATIONS[d.name] is d for operation in OPERATIONS.values() for d in operation.deviations)
    assert all(d.summary.endswith(".") and d.fix.endswith(".") for d in DEVIATIONS.values())


def test_the_reference_is_restored_after_a_failure():
    with pytest.raises(ZeroDivisionError), applied([DEVIATIONS["zero-denominator-fails"]]):
        reference.precision(["a"], ["a"], "b")
    assert reference.precision(["a"], ["a"], "b") == 0
