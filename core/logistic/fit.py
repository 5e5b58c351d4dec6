"""The best logistic fit, with its standard errors or the reason that it has none."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled_rows, not_negative
from ..progress import report
from .basis import Basis
from .newton_rule import Iterate, newton_iterates
from .outcome import SEPARATION, Outcome
from .passes import Likelihood
from .separation import Verdict, complete_separation, find_separation

MOST_STEPS = 200
THINNING = 16  # a large fit starts from the fit to every 16th row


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
    return best_fit(Basis.of(X, y, not_negative(l2, "l2")), X, y)


def best_fit(basis: Basis, X: Array, y: Array) -> LogisticFit:
    with np.errstate(over="ignore", invalid="ignore"):
        last, (outcome, separating) = _maximise(basis, _warm_start(basis))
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


def _warm_start(basis: Basis) -> Array:
    rows, penalty = basis.likelihood.rows, basis.likelihood.penalty
    size, m = rows.shape
    if m >= THINNING * max(200, 20 * size):
        thinned = Likelihood(rows[:, ::THINNING].copy(), None if penalty is None else penalty / THINNING)
        sample = Basis(thinned, basis.to_theta, basis.free, basis.gram / THINNING)
        for here in islice(newton_iterates(sample, _warm_start(sample)), 12):
            if 0 <= here.gradient.dot(here.step) < 0.01:
                return here.phi + here.step
    return np.zeros(size)


def _maximise(basis: Basis, start: Array) -> tuple[Iterate, Verdict]:
    """Take Newton steps until the maximum is reached or shown not to exist."""
    rows = basis.likelihood.rows
    exists = basis.likelihood.penalty is not None
    for k, here in enumerate(islice(newton_iterates(basis, start), MOST_STEPS)):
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
