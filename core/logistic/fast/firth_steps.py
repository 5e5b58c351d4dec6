"""The quick way to Firth's fit when rows are plentiful: start near the ordinary maximum, which is then close by."""

import math

import numpy as np

from ..firth import FirthProblem
from ..problem import LogisticProblem
from .quasi_newton import Maximum, NotOrdinary, approach, whitening_of

ROWS_PER_COLUMN = 20
MOST_STEPS = 8
NEGLIGIBLE = 2e-6  # error in any row's θᵀx


@np.errstate(all="ignore")
def find_firth_maximum(problem: LogisticProblem) -> Maximum | None:
    if problem.rows.count < ROWS_PER_COLUMN * problem.rows.size:
        return None
    try:
        return _from_the_ordinary_maximum(problem)
    except (NotOrdinary, np.linalg.LinAlgError):
        return None


def _from_the_ordinary_maximum(problem: LogisticProblem) -> Maximum:
    """The penalty hardly bends ℓ, so the H that it needs anyway will do for the steps."""
    firth, theta, reach = FirthProblem.on(problem.rows, None), approach(problem, goal=1e-4), math.inf
    for _ in range(MOST_STEPS):
        if (whitening := firth.information(theta).whitening) is None:
            break
        gradient = firth.gradient(theta)
        step = whitening.dot(gradient.dot(whitening))
        before, reach = reach, np.abs(problem.rows.margins(step)).max()
        if not reach < min(before / 4 + NEGLIGIBLE, 2):
            break
        # The steps shrink at a steady rate, which tells how much this one leaves.
        if reach < NEGLIGIBLE or (before < math.inf and reach * (reach / before) < NEGLIGIBLE):
            value = float(firth.log_likelihood(theta) + gradient.dot(step) / 2)
            best = theta + step
            firth.hold_information(best)
            return Maximum(best, value, whitening_of(-firth.hessian(best)))
        theta = theta + step
    raise NotOrdinary
