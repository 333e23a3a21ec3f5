"""Python values as the protocol's JSON."""

import math
from collections.abc import Iterable, Mapping
from typing import Any


def to_wire(value: Any) -> Any:
    """Plain JSON data, with non-finite floats spelled as strings. Takes arrays, mappings and lazy sequences."""
    if isinstance(value, float):
        if math.isfinite(value):
            return float(value)
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "tolist"):
        whole_numbers = getattr(getattr(value, "dtype", None), "kind", "") == "i"
        return value.tolist() if whole_numbers else to_wire(value.tolist())
    if isinstance(value, Mapping):
        return {key: to_wire(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [to_wire(item) for item in value]
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")
