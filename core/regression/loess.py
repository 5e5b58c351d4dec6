"""Local regression on a span of nearest neighbours, as in R's `lowess` and `loess`."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, bandwidths, matrix, positive
from ..errors import DataError
from .fast.windows import Windows
from .local import LocalRegression
from .neighbours import Neighbours
from .points import Points
from .robust import TrainingRows
from .scores import Errors
from .smoother import Smoother

NEAR = 0.5  # of a window's radius
SMALLEST_SPAN = 1e-3  # that is searched
USEFUL_SPAN = 0.3


class Loess(LocalRegression):
    """Row i weighs (1 − (dᵢ/h)³)³, where h is the distance from the query to its ⌊span · m⌋-th nearest row.

    The window is narrow where rows are dense and wide where they are few. Every method of `LocalRegression` works,
    with a span from 0 to 1 in the place of τ. Several features are standardised, unless `standardise` is False.
    """

    TITLE = "Loess"
    _smoother: Neighbours

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        degree: int = 1,
        robust: int = 0,
        weights: ArrayLike | None = None,
        standardise: bool = True,
    ) -> None:
        super().__init__(x, y, degree, standardise and matrix(x).shape[1] > 1, weights=weights, robust=robust)
        fewest = (len(self._smoother.terms) + 3) / max(self._smoother.rows.weight, self.distinct)
        self.tau_range = (min(max(fewest, SMALLEST_SPAN), 0.5), 1.0)

    def predict(self, at: ArrayLike, span: float) -> Array:
        """The prediction at each query, (q,)."""
        return self.curves(at, positive(span, "The span"))[0]

    def choose_span(self) -> float:
        """The span with the least leave-one-out error."""
        return self.choose_tau()

    @property
    def useful_tau(self) -> float:
        return max(USEFUL_SPAN, self.tau_range[0])

    def widths(self, at: ArrayLike, taus: ArrayLike) -> Array:
        at, spans = self._queries(at), self._taus(taus)
        return np.array([self._smoother.radius(at, np.full(len(at), span)) for span in spans])

    def near(self, at: ArrayLike, taus: ArrayLike) -> NDArray[np.bool_]:
        """Whether any row lies in the inner half of each query's window."""
        return self.distances(at) <= NEAR * self.widths(at, taus).reshape(*np.shape(taus), -1)

    def errors_cost(self, taus: ArrayLike) -> float:
        return super().errors_cost(taus) * (self.robust + 2) / (self.robust + 1)

    def mean_errors(self, taus: Array) -> Array:
        if self.robust:
            return super().mean_errors(taus)
        both = super().mean_errors(np.r_[taus, self._tau_without_a_row(taus)])
        return np.array([both[0, : len(taus)], both[1, len(taus) :], both[2, : len(taus)]])

    def _new_errors(self, taus: Array) -> list[Errors]:
        errors = super()._new_errors(taus)
        if self.robust:
            return errors
        left_out = super().mean_errors(self._tau_without_a_row(taus))[1].tolist()
        return [replace(each, loo=loo) for each, loo in zip(errors, left_out, strict=True)]

    def _tau_without_a_row(self, taus: Array) -> Array:
        return self._smoother.span_without_a_row(self._taus(taus))

    def _taus(self, taus: ArrayLike) -> Array:
        spans = bandwidths(taus)
        if (spans > 1).any():
            raise DataError(f"The span is a share of the rows, so it must be at most 1, not {spans.max():g}.")
        return spans

    def _engine(self, X: Array, y: Array, weights: Array | None) -> Smoother:
        if X.shape[1] == 1:
            return Windows(X, y, self.degree, weights)
        return Neighbours(X, y, self.degree, self._unit, weights)

    def _refit(self, rows: TrainingRows) -> Smoother:
        return self._smoother.discounted(Points.of(*rows))
