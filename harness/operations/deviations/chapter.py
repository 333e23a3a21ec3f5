"""Deviations in how a program prepares the chapter's tables. No operation shows them, only printed figures."""

from typing import Any

from harness.operations.deviation import Deviation, Function
from harness.reference import chapter
from harness.reference.chapter import Columns


def _without_outliers(original: Function, table: Columns, *seeding: Any) -> Any:
    kept = ~((table["SNS2"] > 1000) & (table["sales"] < 8500))
    return original({name: column[kept] for name, column in table.items()}, *seeding)


OUTLIER_DROPPED = Deviation(
    "cinema-outlier-dropped",
    "Drops the cinema rows with SNS2 > 1000 and sales < 8500 before filling.",
    "This chapter removes no rows.",
    {chapter.cinema_experiment: _without_outliers},
    common=True,
)

FEATURES_BY_NAME = Deviation(
    "features-in-name-order",
    "Orders Survived's features Age, Pclass, male, which changes how tied splits fall.",
    "Order them Pclass, Age, male.",
    {chapter.features: lambda original, columns: original(dict(sorted(columns.items())))},
    common=True,
)
