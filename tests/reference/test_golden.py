"""The reference against the golden suite, and nothing else: mutation testing runs this file alone."""

import pytest

from harness import reference
from harness.compare import first_difference
from harness.suite.load import load_suite
from harness.wire import to_wire

SUITE = load_suite()


@pytest.mark.parametrize("operation", SUITE.levels)
def test_every_case(operation):
    cases = [case for case in SUITE.cases if case.operation == operation]
    assert cases
    for case in sorted(cases, key=lambda case: len(case.args)):
        if case.rejected:
            with pytest.raises(reference.InvalidInput) as rejection:
                to_wire(getattr(reference, operation)(**case.arguments()))
            assert rejection.value.rule == case.rejected, case.id
        else:
            answer = to_wire(getattr(reference, operation)(**case.arguments()))
            assert first_difference(case.expectation(), answer, case.tolerance) is None, case.id
