import inspect

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import reference
from harness.operations import OPERATIONS
from harness.operations.draw import Draw


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32), generator=st.sampled_from(list(reference.GENERATORS)))
def test_every_declared_law_holds(operation, seed, generator):
    draw = Draw(seed)
    draw.generator = generator
    args = operation.draw(draw)
    assert operation.laws
    for law in operation.laws:
        assert law.holds(operation, args, draw), law.statement


def test_an_operation_is_a_documented_function_declared_after_those_it_builds_on():
    for position, (name, operation) in enumerate(OPERATIONS.items()):
        assert getattr(reference, name) is operation.function
        assert inspect.getdoc(operation.function)
        assert set(operation.builds_on) <= set(list(OPERATIONS)[:position])
