"""Step halving: a step that would lower ℓ is halved until it does not."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array

MOST_HALVINGS = 60
ROUNDING = 1e-13  # of |ℓ|: a smaller change in ℓ means nothing


def halved(value: Callable[[Array], Array], theta: Array, step: Array) -> tuple[Array, NDArray[np.intp]]:
    """The first of step, step/2, step/4, ... that does not lower `value`, and how often it was halved.

    θ and `step` are one vector or a stack of them. A count of MOST_HALVINGS means that no share of that step helps.
    """
    here = value(theta)
    floor = here - ROUNDING * np.abs(here)
    halvings = np.zeros(theta.shape[:-1], np.intp)
    for _ in range(MOST_HALVINGS):
        falls = ~(value(theta + step) >= floor)
        if not falls.any():
            break
        step = np.where(falls[..., None], step / 2, step)
        halvings += falls
    return step, halvings
