"""Locally weighted logistic regression: one weighted Newton fit for each query, many queries at a time."""

import numpy as np
from numpy.typing import ArrayLike

from .. import costs
from ..arrays import Array, labelled_rows, positive, queries
from ..blocks import cached_blocks
from ..design import Design
from ..named_columns import column_names
from ..printing import Printable, Printout
from ..progress import each
from ..scaling import Scaling
from .fast.many_queries import QueryRows
from .halving import halved
from .problem import LogisticProblem
from .rows import Rows
from .rules import newton_step

MOST_STEPS = 100
STRIDE = 4  # every 4th query is solved first, and its neighbours start from its answer


class LocalLogistic(Printable):
    """For each query q, maximise Σ wᵢ ℓᵢ(θ) − (λ/2) ‖θ‖², with wᵢ = exp(−‖xᵢ − q‖² / (2τ²)).

    Features are standardised, so τ is in standard deviations. The penalty covers the intercept too: near a query
    there is often one class only, and far from all rows the answer should fall back to ½.

    A row of weight 3 counts as three rows, and with `weights`, y may be a share of that many trials.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, l2: float = 1e-3, weights: ArrayLike | None = None) -> None:
        self._names = column_names(X)
        X, y, weights = labelled_rows(X, y, weights)
        self.l2 = positive(l2, "l2")
        self.scaling = Scaling.of(X, weights)
        rows = Rows.of(self.scaling.apply(X), y, weights)
        self._points, self._rows = rows.features(), QueryRows.of_rows(rows)
        self._penalty = self.l2 * np.eye(self._rows.size)
        self._largest = np.abs(self._rows.signed).max(axis=1)

    def printout(self) -> Printout:
        names = Design(self._points.shape[1], self._names).terms
        columns = {"Feature": names, "Mean": self.scaling.centre, "Deviation": self.scaling.scale}
        return Printout("Locally weighted logistic regression", columns, "Each query has a θ of its own.")

    def cost(self, queries: int) -> float:
        """Rough seconds for that many queries."""
        return costs.local_logistic(self._rows.count, self._rows.size - 1, queries)

    def logits(self, at: ArrayLike, tau: float) -> Array:
        """θᵀq for each query's own θ; g of it is P(y = 1). `at` is (q, n)."""
        places = self.scaling.apply(queries(at, self._points.shape[1], self._names, "at"))
        theta = self._thetas(places, positive(tau, "tau"))
        return theta[:, 0] + np.vecdot(theta[:, 1:], places)

    def _thetas(self, places: Array, tau: float) -> Array:
        theta = np.zeros((len(places), self._rows.size))
        if len(places) > 256:
            known = self._thetas(places[::STRIDE], tau)
            position = np.arange(len(places)) / STRIDE
            theta = np.column_stack([np.interp(position, np.arange(len(known)), column) for column in known.T])
        for block in each(cached_blocks(len(places), len(self._points))):
            squared = sum((q[:, None] - x) ** 2 for q, x in zip(places[block].T, self._points.T, strict=True))
            theta[block] = self._newton(self._rows.weighed(np.exp(squared / (-2 * tau**2))), theta[block])
        return theta

    def _problem(self, weights: Array) -> LogisticProblem:
        """One problem for each row of `weights`, (q, m), to go with a stack of q values of θ."""
        return LogisticProblem.on(self._rows.weighted(weights), self._penalty)

    def _newton(self, weights: Array, theta: Array) -> Array:
        """Newton's method for each query. Queries leave the batch as they converge."""
        answer, active = theta.copy(), np.arange(len(theta))
        for _ in range(MOST_STEPS):
            problem = self._problem(weights)
            step = newton_step(problem.hessian(theta), problem.gradient(theta))
            # A step that moves no margin by 1 cannot lower ℓ, and one that moves none by 1e-4 leaves about 1e-8.
            reach = np.abs(step) @ self._largest
            if (long := reach > 1).any():
                step[long], _ = halved(self._problem(weights[long]).log_likelihood, theta[long], step[long])
            answer[active] = theta = theta + step
            going = reach > 1e-4
            if not going.any():
                break
            if not going.all():
                active, theta, weights = active[going], theta[going], weights[going]
        return answer
