"""Inputs designed to catch particular faults. Their expected values are computed, never written here."""

from typing import NamedTuple


class Design(NamedTuple):
    """One input, for each of `operations` that it is valid and fair for. The first tag is part of the id."""

    operations: str
    name: str
    hunts: str
    args: dict
    tags: tuple = ("edge",)


def invalid(operations, name, **args):
    return Design(operations, name, "invalid input that is not rejected", args, ("invalid",))


def as_rows(values):
    """A table of one column."""
    return [[value] for value in values]
