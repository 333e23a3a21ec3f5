"""The reference's core level as a port, with the deviations named in the arguments."""

import sys

from harness.operations import DEVIATIONS, OPERATIONS
from harness.operations.deviation import applied
from harness.protocol.server import Engine
from harness.reference import InvalidInput

core = {name: operation.checked_answer for name, operation in OPERATIONS.items() if operation.level == "core"}
with applied(DEVIATIONS[name] for name in sys.argv[1:]):
    Engine("deviating", core, ["java"], (InvalidInput,)).serve()
