"""The quick way to Firth's fit when rows are plentiful: start near the ordinary maximum, which is then close by."""

import math

import numpy as np

from ..firth import FirthProblem
from ..problem import LogisticProblem
from .quasi_newton import NEGLIGIBLE, Maximum, NotOrdinary, approach, whitening_of

ROWS_PER_COLUMN = 20
MOST_STEPS = 8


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
        step = whitening.dot(firth.gradient(theta).dot(whitening))
        before, reach = reach, np.abs(problem.rows.margins(step)).max()
        if not reach < min(before / 4, 2):
            break
        if reach < NEGLIGIBLE:
            return Maximum(theta + step, float(firth.log_likelihood(theta)), whitening_of(-firth.hessian(theta)))
        theta = theta + step
    raise NotOrdinary
