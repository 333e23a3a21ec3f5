"""Every operation, declared once. Dispatch, schemas, docs, cases, fuzzing and diagnosis all derive from here."""

from harness.operations import classification, comparison, models, ranking, regression, resampling, tuning
from harness.operations.declaration import Operation
from harness.operations.deviation import Deviation
from harness.operations.deviations.metrics import TRUNCATED as TRUNCATED

_FAMILIES = (resampling, classification, regression, models, ranking, tuning, comparison)
_DECLARED = [operation for family in _FAMILIES for operation in family.OPERATIONS]

# The core level first; an operation comes after all that it builds on.
OPERATIONS: dict[str, Operation] = {o.name: o for o in sorted(_DECLARED, key=lambda o: o.level != "core")}

DEVIATIONS: dict[str, Deviation] = {d.name: d for o in OPERATIONS.values() for d in o.deviations}
DEVIATIONS[TRUNCATED.name] = TRUNCATED  # it concerns invalid input, to any operation


def upstream(name: str) -> list[str]:
    """The operations that this one builds on, directly or not, in declared order."""
    found = {other for parent in OPERATIONS[name].builds_on for other in (parent, *upstream(parent))}
    return [other for other in OPERATIONS if other in found]
