"""How far a correct least-squares solver may stray."""

import math

import numpy as np
from numpy.typing import ArrayLike

_EPSILON = 2.0**-52
_MOST_AMPLIFICATION = 1e6


def prediction_error(x: ArrayLike, y: ArrayLike, x_new: ArrayLike) -> float:
    """A bound on the error of any prediction; infinite if the design is too ill-conditioned to be a fair test.

    The normal equations lose the square of the condition number of the scaled design, and QR or SVD on the columns
    as given lose their unscaled one. The bound allows for the worse of the two, thirty times over.
    """
    design, new = (np.insert(np.asarray(rows, float), 0, 1, axis=1) for rows in (x, x_new))
    lengths = np.linalg.norm(design, axis=0)
    if len(design) < design.shape[1] or not lengths.all():
        return math.inf
    amplification = max(min(np.linalg.cond(design / lengths), 1e100) ** 2, np.linalg.cond(design))
    if amplification > _MOST_AMPLIFICATION:
        return math.inf
    targets = np.asarray(y, float)
    size = np.linalg.norm(np.linalg.lstsq(design / lengths, targets)[0]) + np.linalg.norm(targets)
    return float(30 * _EPSILON * amplification * size * np.linalg.norm(new / lengths, axis=1).max())
