"""Locally weighted logistic regression: one weighted Newton fit for each query, many queries at a time."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled_rows, matrix, positive
from ..errors import DataError
from ..progress import report
from ..scaling import Scaling
from .newton_rule import MOST_HALVINGS, ROUNDING
from .passes import Likelihood, blocks, log_sigmoid, misses

MOST_STEPS = 100
STRIDE = 4  # every 4th query is solved first, and its neighbours start from its answer


class LocalLogistic:
    """For each query q, maximise Σ wᵢ ℓᵢ(θ) − (λ/2) ‖θ‖², with wᵢ = exp(−‖xᵢ − q‖² / (2τ²)).

    Features are standardised, so τ is in standard deviations. The penalty covers the intercept too: near a query
    there is often one class only, and far from all rows the answer should fall back to ½.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, l2: float = 1e-3) -> None:
        X, y = labelled_rows(X, y)
        self.l2 = positive(l2, "l2")
        self.scaling = Scaling.of(X)
        self._points = self.scaling.apply(X)
        self._rows = Likelihood.of(self._points, y, 0.0).rows
        self._products = (self._rows[:, None] * self._rows).reshape(-1, len(y))

    def cost(self, queries: int) -> float:
        """Rough seconds for that many queries."""
        return 1e-3 + queries * (4e-6 + len(self._points) * (7e-8 + 1e-9 * len(self._products)))

    def logits(self, at: ArrayLike, tau: float) -> Array:
        """θᵀq for each query's own θ; g of it is P(y = 1). `at` is (q, n)."""
        at, tau = matrix(at, "at"), positive(tau, "tau")
        if at.shape[1] != self._points.shape[1]:
            raise DataError(f"at needs {self._points.shape[1]} columns, like X, but it has {at.shape[1]}.")
        queries = self.scaling.apply(at)
        theta = self._thetas(queries, tau)
        return theta[:, 0] + np.vecdot(theta[:, 1:], queries)

    def _thetas(self, queries: Array, tau: float) -> Array:
        theta = np.zeros((len(queries), len(self._rows)))
        if len(queries) > 256:
            known = self._thetas(queries[::STRIDE], tau)
            position = np.arange(len(queries)) / STRIDE
            theta = np.column_stack([np.interp(position, np.arange(len(known)), column) for column in known.T])
        for block in blocks(len(queries), len(self._points)):
            report(block.start / len(queries))
            squared = sum((q[:, None] - x) ** 2 for q, x in zip(queries[block].T, self._points.T, strict=True))
            theta[block] = self._newton(np.exp(squared / (-2 * tau**2)), theta[block])
        return theta

    def _newton(self, weights: Array, theta: Array) -> Array:
        """Newton's method for each row of `weights`, (q, m). Queries leave the batch as they converge."""
        size = len(self._rows)
        answer, active = theta.copy(), np.arange(len(theta))
        for _ in range(MOST_STEPS):
            miss, spread = misses(theta @ self._rows)
            miss *= weights
            spread *= weights
            gradient = miss @ self._rows.T - self.l2 * theta
            curvature = (spread @ self._products.T).reshape(-1, size, size) + self.l2 * np.eye(size)
            step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
            # A step that moves no margin by 1 cannot lower ℓ, and one that moves none by 1e-4 leaves about 1e-8.
            reach = np.abs(step) @ np.abs(self._rows).max(axis=1)
            if (long := reach > 1).any():
                step[long] = self._halved(weights[long], theta[long], step[long])
            answer[active] = theta = theta + step
            going = reach > 1e-4
            if not going.any():
                break
            if not going.all():
                active, theta, weights = active[going], theta[going], weights[going]
        return answer

    def _halved(self, weights: Array, theta: Array, step: Array) -> Array:
        def value(weights: Array, theta: Array) -> Array:
            return np.vecdot(weights, log_sigmoid(theta @ self._rows)) - self.l2 / 2 * np.vecdot(theta, theta)

        floor, falling = value(weights, theta) * (1 + ROUNDING), np.arange(len(theta))
        for _ in range(MOST_HALVINGS):
            falling = falling[value(weights[falling], theta[falling] + step[falling]) < floor[falling]]
            if len(falling) == 0:
                break
            step[falling] /= 2
        return step
