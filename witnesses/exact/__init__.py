"""Every operation again, as plainly as possible, in fractions or 50-digit arithmetic.

A golden value is this answer rounded once, so the files come out the same on every Python and processor.
Nothing here calls the reference.
"""

import math
from fractions import Fraction

import mpmath

from witnesses.exact import measures, models, significance, splits

mpmath.mp.dps = 50

FUNCTIONS = {name: f for module in (splits, measures, models, significance) for name, f in vars(module).items()}


def answer(operation, args):
    return rounded(FUNCTIONS[operation](**args))


def rounded(value):
    """As JSON data, with whole numbers written as integers."""
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    if isinstance(value, Fraction | mpmath.mpf | float):
        number = float(value)
        if math.isinf(number):
            return "Infinity" if number > 0 else "-Infinity"
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    return value
