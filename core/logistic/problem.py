"""The logistic model's log-likelihood and its two derivatives. Every fit in this folder runs on these three methods."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, labelled_rows, not_negative
from ..blocks import cached_blocks
from ..design import Design
from ..errors import DataError
from ..lazy import cached_property
from ..progress import each
from .rows import Rows
from .sigmoids import summed_log_sigmoid

ONE = np.array(1.0)  # NumPy would convert a Python float anew at every step


def _log_likelihood(rows: Rows, theta: Array) -> Array:
    """For a row of either class, y log h + (1 − y) log(1 − h) is log g(t), where t is its margin."""
    return summed_log_sigmoid(rows.margins(theta), rows.weights)


def _gradient(rows: Rows, theta: Array) -> Array:
    """For a row of either class, (y − h) x is |y − h| a, where a is its signed x."""
    miss = ONE / (ONE + rows.odds(theta))  # |y − h|
    return rows.sum(miss)


def _hessian(rows: Rows, theta: Array) -> Array:
    odds = rows.odds(theta)
    miss = ONE / (ONE + odds)
    return -rows.sum_of_squares(odds * miss * miss)  # h (1 − h)


class LogisticProblem:
    """Maximise ℓ(θ) for h(x) = g(θᵀx). X is (m, n) with no column of ones, y is 0/1, and θ has the intercept first.

    `l2` is λ in the penalty (λ/2) Σ θⱼ², which leaves the intercept free. A row of weight 3 counts as three rows, and
    with `weights`, y may be a share of that many trials. Each formula takes one θ or a stack of them, (k, n + 1).
    """

    rows: Rows
    penalty: Array | None  # the matrix P in θᵀPθ / 2, which is λI but for the intercept
    _design = Design(0)

    def __init__(self, X: ArrayLike, y: ArrayLike, l2: float = 0.0, weights: ArrayLike | None = None) -> None:
        self._design, X = Design.learn(X)
        self.rows = Rows.of(*labelled_rows(X, y, weights))
        self.penalty = penalty_matrix(l2, self.rows.size)

    @classmethod
    def on(cls, rows: Rows, penalty: Array | None) -> Self:
        """The problem on rows that are already checked and laid out."""
        problem = cls.__new__(cls)
        problem.rows, problem.penalty = rows, penalty
        return problem

    def part(self, which: np.ndarray) -> "LogisticProblem":
        """The problem of some rows, with their share of the penalty."""
        rows = self.rows.take(which)
        return self.on(rows, None if self.penalty is None else self.penalty * (rows.total_weight / self._total_weight))

    @cached_property
    def _total_weight(self) -> float:
        return self.rows.total_weight

    def log_likelihood(self, theta: ArrayLike) -> Array:
        """ℓ(θ) = Σ w (y log h + (1 − y) log(1 − h)) − θᵀPθ / 2."""
        theta = self.checked(theta)
        return self.rows.add_up(_log_likelihood, theta) - self.penalty_at(theta)

    def gradient(self, theta: ArrayLike) -> Array:
        """∇ℓ = Σ w (y − h) x − Pθ, shape (n + 1,)."""
        theta = self.checked(theta)
        total = self.rows.add_up(_gradient, theta)
        return total if self.penalty is None else total - theta.dot(self.penalty)

    def hessian(self, theta: ArrayLike) -> Array:
        """H = −Σ w h (1 − h) x xᵀ − P, shape (n + 1, n + 1)."""
        theta = self.checked(theta)
        total = self.rows.add_up(_hessian, theta, width=self.rows.size)
        return total if self.penalty is None else total - self.penalty

    def penalty_at(self, theta: Array) -> Array:
        return np.zeros(theta.shape[:-1]) if self.penalty is None else np.vecdot(theta @ self.penalty, theta) / 2

    def log_likelihoods(self, thetas: Array) -> Array:
        """ℓ at any number of θ, (..., n + 1), a few at a time and with progress."""
        return self._at_many(self.log_likelihood, thetas, ())

    def gradients(self, thetas: Array) -> Array:
        """∇ℓ in the same way."""
        return self._at_many(self.gradient, thetas, (self.rows.size,))

    def _at_many(self, formula: Callable[[Array], Array], thetas: Array, shape: tuple[int, ...]) -> Array:
        flat = thetas.reshape(-1, self.rows.size)
        values = np.empty((len(flat), *shape))
        for some in each(cached_blocks(len(flat), self.rows.count, least=8)):
            values[some] = formula(flat[some])
        return values.reshape(thetas.shape[:-1] + shape)

    def check_classes(self) -> None:
        signs = self.rows.signs()
        if abs(signs.sum()) == len(signs):
            raise DataError(f"y is {int(signs[0] > 0)} in every row. Logistic regression needs rows of both classes.")

    def checked(self, theta: ArrayLike) -> Array:
        """An array is checked for its shape alone, since this runs at every step of every rule."""
        array = theta if type(theta) is np.ndarray else finite(theta, "θ")
        if not (0 < array.ndim < 3 and array.shape[-1] == self.rows.size):
            raise DataError(f"θ needs {self.rows.size} numbers, the intercept first, but it has shape {array.shape}.")
        return array

    @property
    def design(self) -> Design:
        return self._design.or_numbered(self.n)

    @property
    def n(self) -> int:
        return self.rows.size - 1

    @cached_property
    def safe_alpha(self) -> float:
        """Ascent is stable from any start below 2/L, where L = λmax(XᵀX)/4 + λ bounds the curvature of ℓ."""
        unpenalised = LogisticProblem.on(self.rows, None).hessian(np.zeros(self.n + 1))  # h (1 − h) is at most ¼
        l2 = 0.0 if self.penalty is None else self.penalty.max()
        return float(2 / (np.linalg.eigvalsh(-unpenalised)[-1] + l2))


def penalty_matrix(l2: float, size: int) -> Array | None:
    if not (l2 := not_negative(l2, "l2")):
        return None
    return np.diag(np.r_[0.0, np.full(size - 1, l2)])
