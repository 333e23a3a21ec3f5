"""Python values as Tribuo's objects. Import this only once the JVM runs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from jpype import JArray, JClass, JDouble, JObject, JString

Arrays = JClass("java.util.Arrays")
ArrayExample = JClass("org.tribuo.impl.ArrayExample")
Label = JClass("org.tribuo.classification.Label")
Prediction = JClass("org.tribuo.Prediction")
Regressor = JClass("org.tribuo.regression.Regressor")

LABELS = JClass("org.tribuo.classification.LabelFactory")()
NUMBERS = JClass("org.tribuo.regression.RegressionFactory")()
PROVENANCE = JClass("org.tribuo.provenance.SimpleDataSourceProvenance")("harness", LABELS)
TARGET = "y"

Doubles = JArray(JDouble)
_Objects = JArray(JObject)
_MutableDataset = JClass("org.tribuo.MutableDataset")


class UnequalLengths(Exception):
    """Such lists cannot be made into Tribuo's examples at all."""


def pairs(first: Sequence[Any], second: Sequence[Any]) -> Iterable[tuple[Any, Any]]:
    if len(first) != len(second):
        raise UnequalLengths(f"lengths differ: {len(first)} and {len(second)}")
    return zip(first, second, strict=True)


def java_list(items: Iterable[Any]) -> Any:
    return Arrays.asList(_Objects(list(items)))


@lru_cache
def _feature_names(width: int) -> Any:
    """Tribuo orders features by name, so the numbers are padded."""
    return JArray(JString)([f"x{column:06}" for column in range(width)])


def example(output: Any, row: Sequence[float] = (1.0,)) -> Any:
    return ArrayExample(output, _feature_names(len(row)), Doubles(row))


def regressor(value: float) -> Any:
    return Regressor(TARGET, float(value))


def dataset(factory: Any, examples: Iterable[Any]) -> Any:
    return _MutableDataset(java_list(examples), PROVENANCE, factory)
