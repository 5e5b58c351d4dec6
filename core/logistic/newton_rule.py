"""Newton's update, θ ← θ − H⁻¹∇ℓ, with step halving."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .basis import Basis

MOST_HALVINGS = 60
ROUNDING = 1e-13  # of |ℓ|: a smaller change in ℓ means nothing


class Iterate(NamedTuple):
    phi: Array
    gradient: Array
    curvature: Array  # −H
    step: Array  # the full step from here, NaN if H is singular
    halvings: int  # of the step that led here


def newton_iterates(basis: Basis, phi: Array, step_halving: bool = True) -> Iterator[Iterate]:
    """The start and each iterate after it, in the coordinates of `basis`, until no step can be taken."""
    here: Iterate | None = _iterate(basis, phi, 0)
    while here is not None:
        yield here
        if step_halving:
            # Far from the data every h rounds to 0 or 1 and H vanishes. A trace of XᵀX makes it solvable again.
            here = _halved(basis, here, here.step) or _halved(basis, here, _full_step(basis, here, ridge=1e-12))
        else:
            here = _iterate(basis, here.phi + here.step, 0) if np.isfinite(here.step).all() else None


def _iterate(basis: Basis, phi: Array, halvings: int) -> Iterate:
    gradient, curvature = basis.likelihood.derivatives(phi)
    here = Iterate(phi, gradient, curvature, gradient, halvings)
    return Iterate(phi, gradient, curvature, _full_step(basis, here), halvings)


def _full_step(basis: Basis, here: Iterate, ridge: float = 0.0) -> Array:
    try:
        return basis.solve(here.curvature + ridge * basis.gram if ridge else here.curvature, here.gradient)
    except np.linalg.LinAlgError:
        return np.full_like(here.gradient, np.nan)


def _halved(basis: Basis, here: Iterate, step: Array) -> Iterate | None:
    """The iterate at the first of step, step/2, step/4, ... that does not lower ℓ."""
    slope = here.gradient.dot(step)
    if not 0 < slope < math.inf:
        return None
    there = _iterate(basis, here.phi + step, 0)
    # ℓ is concave, so if it still rises at the end of the step, it rose all the way and need not be computed.
    if there.gradient.dot(step) >= 0:
        return there
    floor = basis.likelihood.values(here.phi) * (1 + ROUNDING)
    for halvings in range(MOST_HALVINGS):
        phi = here.phi + step / 2**halvings
        if basis.likelihood.values(phi) >= floor:
            return _iterate(basis, phi, halvings) if halvings else there
    return None
