"""The best logistic fit, with its standard errors or the reason that it has none."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled_rows, not_negative
from ..errors import DataError
from ..progress import report
from .basis import Basis
from .newton_rule import Iterate, newton_iterates
from .outcome import SEPARATION, Outcome
from .separation import Verdict, complete_separation, find_separation
from .shortcut import find_maximum

MOST_STEPS = 200


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """θ and its standard errors are (n + 1,), in the data's units, with the intercept first.

    Under separation θ is only where Newton's method was stopped. Standard errors are NaN then, under a penalty, and
    for the `redundant` (constant or collinear) columns of X, whose θ is zero. `log_likelihood` includes any penalty.
    """

    theta: Array
    standard_errors: Array
    log_likelihood: float
    outcome: Outcome
    redundant: tuple[int, ...]
    separating: tuple[int, ...]
    whitening: Array  # R with RRᵀ = (−H)⁻¹, at the maximum or, if there is none, at θ = 0

    @property
    def has_maximum(self) -> bool:
        return self.outcome not in SEPARATION


def fit_logistic(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> LogisticFit:
    """Maximise ℓ(θ) − (λ/2) Σ θⱼ² for X, (m, n), and 0/1 labels y."""
    X, y = labelled_rows(X, y)
    return best_fit(X, y, not_negative(l2, "l2"))


def best_fit(X: Array, y: Array, l2: float) -> LogisticFit:
    if np.count_nonzero(y) in (0, len(y)):
        raise DataError(f"y is {y[0]:.0f} in every row. Logistic regression needs rows of both classes.")
    if not (maximum := find_maximum(X, y, l2)):
        return _careful_fit(Basis.of(X, y, l2), X, y)
    theta, log_likelihood, whitening = maximum
    standard_errors = np.full(len(theta), np.nan) if l2 else np.sqrt(np.vecdot(whitening, whitening))
    return LogisticFit(theta, standard_errors, log_likelihood, Outcome.converged, (), (), whitening)


def _careful_fit(basis: Basis, X: Array, y: Array) -> LogisticFit:
    """For any problem: huge offsets, redundant columns, separated classes, or steps that overshoot."""
    with np.errstate(over="ignore", invalid="ignore"):
        last, (outcome, separating) = _maximise(basis)
    if outcome is Outcome.separated:
        outcome, separating = complete_separation(basis, X, y)
    converged = outcome is Outcome.converged
    phi = last.phi + last.step if converged else last.phi
    whitening = basis.root_of_inverse(last.curvature if converged else basis.gram / 4)
    standard_errors = np.full(len(phi), np.nan)
    if converged and basis.likelihood.penalty is None:
        standard_errors[basis.free] = np.sqrt(np.vecdot(whitening, whitening))[basis.free]
    redundant = tuple(sorted(set(range(X.shape[1])) - set((basis.free - 1).tolist())))
    log_likelihood = float(basis.likelihood.values(phi))
    return LogisticFit(basis.to_theta @ phi, standard_errors, log_likelihood, outcome, redundant, separating, whitening)


def _maximise(basis: Basis) -> tuple[Iterate, Verdict]:
    """Take Newton steps until the maximum is reached or shown not to exist."""
    rows = basis.likelihood.rows
    exists = basis.likelihood.penalty is not None
    for k, here in enumerate(islice(newton_iterates(basis, np.zeros(len(rows))), MOST_STEPS)):
        report(k / (k + 4))
        gain = here.gradient.dot(here.step)  # twice the rise in ℓ that the full step promises
        if not exists:
            if k >= 6 and (here.phi @ rows).min() > 1e-6:
                return here, (Outcome.separated, ())
            # A full step that moves no margin by 1 proves that there is a maximum: it gives every row a positive
            # weight, g(−t) (1 − g(t) Δt), under which the signed rows sum to zero.
            exists = 1e-13 * rows.shape[1] < gain < 1e-2 and np.abs(here.step @ rows).max() < 0.5
            if not exists and not gain > 1e-13 * rows.shape[1]:
                if not np.abs(here.step @ rows).max() < 1e-4 and (verdict := find_separation(basis, here.phi)):
                    return here, verdict
                exists = True
        if exists and 0 <= gain < 1e-10 and np.abs(here.step @ rows).max() < 1e-6:
            return here, (Outcome.converged, ())
    if not exists and (verdict := find_separation(basis, here.phi)):
        return here, verdict
    return here, (Outcome.converged if 0 <= gain < 1e-12 else Outcome.stalled, ())
