"""Firth's penalty, ½ log det(−H). It keeps θ finite under separation, and removes most of a small sample's bias."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .problem import LogisticProblem
from .rows import Rows


class Information(NamedTuple):
    """What the three formulas share at one θ. It has no `whitening` if every h has rounded to 0 or 1."""

    theta: Array
    log_root: float  # ½ log det(−H)
    whitening: Array | None  # R with RRᵀ = (−H)⁻¹


class FirthProblem(LogisticProblem):
    """Maximise ℓ(θ) + ½ log det(−H), one θ at a time. It needs columns that are not redundant, and has no λ.

    With each row's leverage d = w h (1 − h) xᵀ(−H)⁻¹x, that is as if the row had d/2 more of each class.
    """

    _last: Information | None = None

    def log_likelihood(self, theta: ArrayLike) -> Array:
        return super().log_likelihood(theta) + self.information(self.checked(theta)).log_root

    def gradient(self, theta: ArrayLike) -> Array:
        """Σ (w (y − h) + d (½ − h)) x."""

        def formula(rows: Rows, theta: Array) -> Array:
            miss, added = self._added(rows, theta)
            return rows.sum(miss + added * (miss - 0.5))

        return self.rows.add_up(formula, self.checked(theta), width=self.rows.size)

    def hessian(self, theta: ArrayLike) -> Array:
        """−Σ (w + d) h (1 − h) x xᵀ, which leaves out that d changes with θ. It gives the standard errors too."""

        def formula(rows: Rows, theta: Array) -> Array:
            miss, added = self._added(rows, theta)
            return -rows.sum_of_squares((1 + added) * rows.odds(theta) * miss * miss)

        return self.rows.add_up(formula, self.checked(theta), width=self.rows.size)

    def information(self, theta: Array) -> Information:
        if (last := self._last) is None or last.theta is not theta:
            try:
                factor = np.linalg.cholesky(-super().hessian(theta), upper=True)
                last = Information(theta, float(np.log(factor.diagonal()).sum()), np.linalg.inv(factor))
            except np.linalg.LinAlgError:
                last = Information(theta, -np.inf, None)
            self._last = last
        return last

    def hold_information(self, theta: Array) -> None:
        """Use the last (−H)⁻¹ for the leverages at this θ too, which is close enough to make no difference."""
        if self._last is not None:
            self._last = self._last._replace(theta=theta)

    def _added(self, rows: Rows, theta: Array) -> tuple[Array, Array]:
        """For some of the rows, |y − h| and d / w."""
        odds, whitening = rows.odds(theta), self.information(theta).whitening
        miss = 1 / (1 + odds)
        return miss, odds * miss * miss * (np.nan if whitening is None else rows.squared_lengths(whitening))
