"""Locally weighted regression: a fresh weighted fit for every query."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import progress
from ..arrays import Array, bandwidths, positive, queries, training_rows, weighed_rows
from ..blocks import blocks
from ..collinearity import independent_terms
from ..errors import DataError
from ..named_columns import column_names
from ..polynomial import Term, all_terms
from ..scaling import Scaling
from . import scores, search
from .fast.curve import Curve
from .fast.surface import Surface
from .formula import Kernel, gaussian
from .plain import Plain
from .scores import Errors
from .search import Search
from .smoother import Fits, Smoother, pair_blocks

NEAR = 3.0  # in units of τ
Z_95 = 1.959963984540054
REMEMBERED_ERRORS = 1024
MOST_TERMS = 300  # Each query has a matrix of its own, terms by terms.


def _engine(X: Array, y: Array, degree: int, unit: Array, kernel: Kernel, weights: Array | None) -> Smoother:
    if kernel is not gaussian:
        return Plain(X, y, degree, unit, kernel, weights)
    return Curve(X, y, degree, unit[0], weights) if len(unit) == 1 else Surface(X, y, degree, unit, weights)


class LocalRegression:
    """For each query q, minimise Σ wᵢ (yᵢ − θᵀxᵢ)² with wᵢ = exp(−‖xᵢ − q‖² / (2τ²)), and predict θᵀq.

    `x` is (m,) or (m, n), and queries `at` are (q,) or (q, n) to match. The local polynomial has `degree` 0, 1 or 2.
    τ is in the units of x, or in standard deviations with `standardise`. Constant and collinear features are listed in
    `redundant` and take no part. Other terms that the rows cannot determine are listed in `redundant_terms`, as indices
    into `polynomial_names`. `tau_range` runs from a curve through nearly every point to the global fit.

    `weights` are frequencies: a row of weight 3 is three rows, also in the errors, the bands and the choice of τ.

    Another `kernel`, a function from ‖xᵢ − q‖ / τ to wᵢ, runs on the plain engine, which costs rows times queries.
    Data frames are matched by column name. The model keeps its own copy of the data, and threads may share it.
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        degree: int = 1,
        standardise: bool = False,
        kernel: Kernel = gaussian,
        weights: ArrayLike | None = None,
    ) -> None:
        every_x, y = training_rows(x, y)
        X, y, counts = weighed_rows(every_x, y, weights)
        # Rows of weight zero take no part in any fit, but they still have fitted values.
        self._weightless = np.flatnonzero(np.asarray(weights) == 0) if len(X) < len(every_x) else np.arange(0)
        self._weightless_x = every_x[self._weightless]
        m, n = X.shape
        if degree not in (0, 1, 2):
            raise DataError(f"The degree must be 0, 1 or 2, not {degree}.")
        if m < 2:
            raise DataError("A local fit needs at least two rows.")
        self.degree, self.standardise, self._n, self._names = int(degree), standardise, n, column_names(x)
        if math.comb(n + self.degree, n) > MOST_TERMS:
            raise DataError(f"Degree {degree} in {n:,} features has over {MOST_TERMS} terms. Use fewer features.")
        self._kept = [0] if n == 1 else [j for (j,) in independent_terms(X, all_terms(n, 1))[1:]]
        self.redundant = tuple(j for j in range(n) if j not in self._kept)
        X = X[:, self._kept] if self.redundant else X
        unit = Scaling.of(X, counts).scale if standardise else np.ones(X.shape[1])
        if not self._kept or not (span := math.hypot(*np.ptp(X, axis=0) / unit)):
            raise DataError("x is the same in every row, so there is no curve to fit. Choose a column that varies.")
        self._smoother = _engine(X, y, self.degree, unit, kernel, counts)
        self.tau_range = (0.3 * self._smoother.spacing, 8 * span)
        self._unit = unit
        self._errors: dict[float, Errors] = {}
        self._search: Search | None = None

    @property
    def redundant_terms(self) -> tuple[int, ...]:
        """Such as the square of a feature with two values. Terms that hold a `redundant` feature are not listed."""
        fitted, terms = set(self._fitted_terms()), all_terms(self._n, self.degree)[1:]
        return tuple(j for j, term in enumerate(terms) if term not in fitted and set(term).isdisjoint(self.redundant))

    def predict(self, at: ArrayLike, tau: float) -> Array:
        """The prediction at each query, (q,)."""
        return self.curves(at, positive(tau, "τ"))[0]

    def curves(self, at: ArrayLike, taus: ArrayLike) -> Array:
        """`predict` for each τ, (taus, q)."""
        at, taus = self._queries(at), self._taus(taus)
        values = np.empty((len(taus), len(at)))
        for some, part in progress.each(pair_blocks(len(taus), len(at), self._smoother.batch)):
            values[some, part] = self._smoother.curves(at[part], taus[some])
        return values + self._smoother.points.y_mean

    def local_fits(self, at: ArrayLike, tau: float) -> Array:
        """Each query's θ, (q, terms), in powers of d = x − query in the data's units: 1, dⱼ, then dⱼdₖ for j ≤ k."""
        return self._coefficients(self._queries(at), self._taus(positive(tau, "τ")))

    def local_fits_over(self, query: ArrayLike, taus: ArrayLike) -> Array:
        """`local_fits` at one query for each τ, (taus, terms)."""
        at = self._queries(query)
        if len(at) != 1:
            raise DataError(f"Give one query, not {len(at):,}.")
        return self._coefficients(at, self._taus(taus))

    def fitted(self, tau: float) -> Array:
        """The prediction at each training row, (m,), in the caller's order."""
        taus, points = self._taus(positive(tau, "τ")), self._smoother.points
        values = points.in_row_order(
            (part, self._smoother.at_points(part, taus)[0, 0] + points.y_mean) for part in self._batches(len(points.x))
        )
        if len(self._weightless) == 0:
            return values
        places = self._weightless - np.arange(len(self._weightless))
        return np.insert(values, places, self.predict(self._weightless_x, tau))

    def distances(self, at: ArrayLike) -> Array:
        """From each query to the nearest row, in the units of τ, (q,)."""
        at = self._queries(at)
        distances = np.empty(len(at))
        for part in self._batches(len(at)):
            distances[part] = self._smoother.distance(at[part])
        return distances

    def near(self, at: ArrayLike, taus: ArrayLike) -> NDArray[np.bool_]:
        """Whether any row lies within 3τ of each query: (q,) for one τ, and (taus, q) for several."""
        return self.distances(at) <= NEAR * bandwidths(taus).reshape(*np.shape(taus), 1)

    def band(self, at: ArrayLike, tau: float) -> Array:
        """Half the width of the 95% pointwise band, 1.96 σ ‖l‖ for the prediction Σ lᵢ yᵢ, (q,).

        It assumes independent noise of constant variance, and ignores the fit's bias.
        """
        return self.bands(at, positive(tau, "τ"))[0]

    def bands(self, at: ArrayLike, taus: ArrayLike) -> Array:
        """`band` for each τ, (taus, q). Each τ needs its `errors`, which is a pass over the rows."""
        at, taus = self._queries(at), self._taus(taus)
        sigma = np.array([errors.sigma for errors in self.errors_over(taus)])
        variance = np.empty(len(taus) * len(at))
        for part, fits in self._fits(at, taus, variance=True):
            variance[part] = fits.variance
        return Z_95 * sigma[:, None] * np.sqrt(variance.reshape(len(taus), len(at)))

    def errors(self, tau: float) -> Errors:
        """Training and leave-one-out error, effective degrees of freedom and the noise's σ."""
        return self.errors_over(positive(tau, "τ"))[0]

    def errors_over(self, taus: ArrayLike) -> list[Errors]:
        """`errors` for each τ."""
        wanted, known = self._taus(taus).tolist(), self._errors
        if new := sorted(set(wanted) - known.keys()):
            known = known | dict(zip(new, scores.errors(self._smoother, np.array(new)), strict=True))
            # The memo is replaced whole and never changed, so another thread cannot see it half done.
            self._errors = dict(list(known.items())[-REMEMBERED_ERRORS:])
        return [known[tau] for tau in wanted]

    def loo_error(self, tau: float) -> float:
        """The mean squared error of predicting each row from all the others. Rows tied with it in x stay in.

        With weights, one unit of a row's weight is left out, or all of it if it is less.
        """
        return self.errors(tau).loo

    def search(self) -> Search:
        """The errors across `tau_range`, and the τ with the least leave-one-out error."""
        if self._search is None:
            points = self._smoother.points
            self._search = search.search(
                partial(scores.mean_squares, self._smoother),
                search.grid(self.tau_range, len(points.x)),
                fallback=self.useful_tau,
                floor=(1e-12 * points.y_deviation) ** 2,
            )
        return self._search

    @property
    def useful_tau(self) -> float:
        """A τ that shows the shape of the bulk of the data, found without fitting."""
        x, (low, high) = self._smoother.points.x, self.tau_range
        first, last = np.quantile(x[:: len(x) // 1000 + 1], [0.1, 0.9], axis=0)
        return min(max(math.hypot(*(last - first) / self._unit) / 20, 4 * low), high)

    def choose_tau(self) -> float:
        """The τ in `tau_range` with the least leave-one-out error."""
        return self.search().best

    def cost(self, queries: int) -> float:
        """Rough seconds for one `predict` at this many queries."""
        return self._smoother.seconds(queries)

    def errors_cost(self, taus: ArrayLike) -> float:
        """Rough seconds for `errors`, `fitted` or `band` at each of `taus`, in all."""
        return sum(map(self._smoother.seconds_at_points, self._taus(taus).tolist()))

    def search_cost(self) -> float:
        """Rough seconds for `search`, when it has not run yet."""
        closing_in = [self.useful_tau] * (2 * search.HALVINGS + search.PARABOLAS)
        return self.errors_cost([*search.grid(self.tau_range, len(self._smoother.points.x)), *closing_in])

    @property
    def nbytes(self) -> int:
        """The memory that the model holds."""
        return self._smoother.nbytes + self._weightless.nbytes + self._weightless_x.nbytes

    def _queries(self, at: ArrayLike) -> Array:
        return queries(at, self._n, self._names)[:, self._kept]

    def _taus(self, taus: ArrayLike) -> Array:
        """The fit has reached its limit long before these bounds, which keep τ² within a float's range."""
        return np.clip(bandwidths(taus), 1e-20 * self.tau_range[0], 1e20 * self.tau_range[1])

    def _batches(self, length: int) -> Iterator[slice]:
        return progress.each(blocks(length, self._smoother.batch))

    def _fits(self, at: Array, taus: Array, variance: bool = False) -> Iterator[tuple[slice, Fits]]:
        """Every τ with every query, a batch at a time."""
        for part in self._batches(len(taus) * len(at)):
            tau, query = np.divmod(np.arange(part.start, part.stop), len(at))
            yield part, self._smoother.fit(at[query], taus[tau], variance)

    def _fitted_terms(self) -> list[Term]:
        """The engine's terms, with the features numbered as the caller has them."""
        return [tuple(self._kept[j] for j in term) for term in self._smoother.terms]

    def _coefficients(self, at: Array, taus: Array) -> Array:
        column = {term: j for j, term in enumerate(all_terms(self._n, self.degree))}
        fitted = [column[term] for term in self._fitted_terms()]
        theta = np.zeros((len(taus) * len(at), len(column)))
        for part, fits in self._fits(at, taus):
            theta[part, fitted] = fits.theta
        theta[:, 0] += self._smoother.points.y_mean
        return theta
