"""The best logistic fit, with its standard errors or the reason that it has none."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import labelled_rows
from ..design import Design
from ..errors import DataError
from .careful import careful_firth_fit, careful_fit
from .fast.firth_steps import find_firth_maximum
from .fast.quasi_newton import find_maximum
from .fast.uncopied import rows_for_one_fit
from .outcome import Outcome
from .problem import LogisticProblem, penalty_matrix
from .result import LogisticFit


def fit_logistic(
    X: ArrayLike, y: ArrayLike, l2: float = 0.0, weights: ArrayLike | None = None, firth: bool = False
) -> LogisticFit:
    """Maximise ℓ(θ) − (λ/2) Σ θⱼ² for X, (m, n), and 0/1 labels y. With `weights`, y may be a share of that many.

    With `firth`, maximise ℓ(θ) + ½ log det(−H) instead, which has a finite maximum even under separation.
    A data frame's columns may hold text, which becomes an indicator for each level but the first.
    """
    design, X = Design.learn(X)
    rows = rows_for_one_fit(*labelled_rows(X, y, weights))
    if firth and l2:
        raise DataError("Firth's fit has a penalty of its own, so it cannot have an L2 penalty too.")
    fit = best_fit(LogisticProblem.on(rows, penalty_matrix(l2, rows.size)), firth)
    return fit.named_by(design).titled(l2, firth)


def best_fit(problem: LogisticProblem, firth: bool = False) -> LogisticFit:
    problem.check_classes()
    if not (maximum := find_firth_maximum(problem) if firth else find_maximum(problem)):
        return careful_firth_fit(problem) if firth else careful_fit(problem)
    theta, log_likelihood, whitening = maximum
    errors = np.sqrt(np.vecdot(whitening, whitening)) if problem.penalty is None else np.full(len(theta), np.nan)
    return LogisticFit(theta, errors, log_likelihood, Outcome.converged, (), (), whitening)
