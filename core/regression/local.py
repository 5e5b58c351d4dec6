"""Locally weighted regression: a fresh weighted fit for every query."""

import math
from collections.abc import Iterator
from dataclasses import astuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import progress
from ..arrays import Array, bandwidths, positive, queries, training_rows, weighed_rows
from ..blocks import blocks
from ..collinearity import independent_terms
from ..design import Design
from ..errors import DataError
from ..named_columns import column_names
from ..polynomial import Term, all_terms, count_terms
from ..printing import Printout, redundancy
from ..scaling import Scaling
from . import robust as robust_passes
from . import scores
from .fast import screening
from .fast.crowded import FEWEST_POINTS, CrowdedSurface
from .fast.curve import Curve
from .fast.surface import Surface
from .formula import Kernel, gaussian
from .plain import Plain
from .robust import MOST_PASSES, RobustFit, TrainingRows
from .scores import Errors
from .search import Scan
from .smoother import Fits, Smoother, pair_blocks
from .tuning import Tuned

NEAR = 3.0  # in units of τ
Z_95 = 1.959963984540054
REMEMBERED_ROWS = 400_000  # in robust fits, of which each τ has its own
MOST_TERMS = 300  # Each query has a matrix of its own, terms by terms.


class LocalRegression(Tuned):
    """For each query q, minimise Σ wᵢ (yᵢ − θᵀxᵢ)² with wᵢ = exp(−‖xᵢ − q‖² / (2τ²)), and predict θᵀq.

    `x` is (m,) or (m, n), and queries `at` are (q,) or (q, n) to match. The local polynomial has `degree` 0, 1 or 2.
    τ is in the units of x, or in standard deviations with `standardise`. Constant and collinear features are listed in
    `redundant` and take no part. Other terms that the rows cannot determine are listed in `redundant_terms`, as indices
    into `polynomial_names`. `tau_range` runs from a curve through nearly every point to the global fit.

    `weights` are frequencies: a row of weight 3 is three rows, also in the errors, the bands and the choice of τ.

    Each of `robust` passes discounts the rows that the fit misses by far, and fits again.
    Another `kernel`, a function from ‖xᵢ − q‖ / τ to wᵢ, runs on the plain engine, which costs rows times queries.
    Data frames are matched by column name. The model keeps its own copy of the data, and threads may share it.
    """

    TITLE = "Locally weighted regression"

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        degree: int = 1,
        standardise: bool = False,
        kernel: Kernel = gaussian,
        weights: ArrayLike | None = None,
        robust: int = 0,
    ) -> None:
        every_x, y = training_rows(x, y)
        X, y, counts = weighed_rows(every_x, y, weights)
        # Rows of weight zero take no part in any fit, but they still have fitted values.
        self._weightless = np.flatnonzero(np.asarray(weights) == 0) if len(X) < len(every_x) else np.arange(0)
        self._weightless_x = every_x[self._weightless]
        m, n = X.shape
        if degree not in (0, 1, 2):
            raise DataError(f"The degree must be 0, 1 or 2, not {degree}.")
        if robust not in range(MOST_PASSES + 1):
            raise DataError(f"robust is a number of passes from 0 to {MOST_PASSES}, not {robust}.")
        if m < 2:
            raise DataError("A local fit needs at least two rows.")
        self.degree, self.standardise, self._n, self._names = int(degree), standardise, n, column_names(x)
        if 1 + count_terms(n, self.degree) > MOST_TERMS:
            raise DataError(f"Degree {degree} in {n:,} features has over {MOST_TERMS} terms. Use fewer features.")
        self._kept = [0] if n == 1 else [j for (j,) in independent_terms(X, all_terms(n, 1))[1:]]
        self.redundant = tuple(j for j in range(n) if j not in self._kept)
        X = X[:, self._kept] if self.redundant else X
        unit = Scaling.of(X, counts).scale if standardise else np.ones(X.shape[1])
        if not self._kept or not (extent := math.hypot(*np.ptp(X, axis=0) / unit)):
            raise DataError("x is the same in every row, so there is no curve to fit. Choose a column that varies.")
        self.robust, self._unit, self._kernel = int(robust), unit, kernel
        self._smoother = self._engine(X, y, counts)
        points = self._smoother.points
        rounding = (1e-12 * points.y_deviation) ** (1 if robust else 2)
        super().__init__((0.3 * self._smoother.spacing, 8 * extent), len(points.x), rounding)
        self._robust_fits: dict[float, RobustFit] = {}
        self._most_robust_fits = min(max(REMEMBERED_ROWS // m, 2), 256) if robust else 0
        if robust:
            self._rows = TrainingRows(X.copy(), y.copy(), np.ones(m) if counts is None else counts.copy())

    @property
    def redundant_terms(self) -> tuple[int, ...]:
        """Such as the square of a feature with two values. Terms that hold a `redundant` feature are not listed."""
        fitted, terms = set(self._fitted_terms(self._smoother)), all_terms(self._n, self.degree)[1:]
        return tuple(j for j, term in enumerate(terms) if term not in fitted and set(term).isdisjoint(self.redundant))

    def printout(self) -> Printout:
        names, ends = Design(self._n, self._names).terms, np.full((2, self._n), np.nan)
        ends[:, self._kept] = self._smoother.points.x.min(axis=0), self._smoother.points.x.max(axis=0)
        title = f"{self.TITLE} of degree {self.degree}" + f", robust passes: {self.robust}" * bool(self.robust)
        columns = {"Feature": names, "From": ends[0], "To": ends[1]}
        return Printout(title, columns, self.verdict + redundancy(names, self.redundant))

    def checked_tau(self, tau: float) -> float:
        """Raises DataError unless it can be used."""
        return float(self._taus(positive(tau, "τ"))[0])

    def predict(self, at: ArrayLike, tau: float) -> Array:
        """The prediction at each query, (q,)."""
        return self.curves(at, positive(tau, "τ"))[0]

    def curves(self, at: ArrayLike, taus: ArrayLike) -> Array:
        """`predict` for each τ, (taus, q)."""
        at, taus = self._queries(at), self._taus(taus)
        values = np.empty((len(taus), len(at)))
        for which, smoother in self._smoothers(taus):
            for some, part in progress.each(pair_blocks(len(which), len(at), smoother.batch)):
                values[which[some], part] = smoother.curves(at[part], taus[which[some]]) + smoother.points.y_mean
        return values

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
        taus, points = np.array([self.checked_tau(tau)]), self._smoother.points
        if self.robust:
            values, _ = robust_passes.at_rows(self._rows, self._robust_fit(taus[0]), taus[0])
        else:
            runs = ((part, self._smoother.at_points(part, taus)[0, 0]) for part in self._batches(len(points.x)))
            values = points.in_row_order((part, run + points.y_mean) for part, run in runs)
        return self._with_weightless(values, self.predict(self._weightless_x, tau)) if len(self._weightless) else values

    def robustness(self, tau: float) -> Array:
        """What the last robust pass multiplied each training row's weight by, (m,): 1 for a perfect fit, down to 0."""
        tau = self.checked_tau(tau)
        factors = self._robust_fit(tau).robustness if self.robust else np.ones(len(self._smoother.points.order))
        return self._with_weightless(factors, 1.0)

    def widths(self, at: ArrayLike, taus: ArrayLike) -> Array:
        """What the kernel divides distances by at each query, (taus, q). Here that is τ itself."""
        return np.tile(bandwidths(taus)[:, None], len(self._queries(at)))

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
        if self.robust:
            raise DataError("The band assumes weights that do not depend on y, so a robust fit has none.")
        at, taus = self._queries(at), self._taus(taus)
        sigma = np.array([errors.sigma for errors in self.errors_over(taus)])
        variance = np.empty(len(taus) * len(at))
        for part, fits in _fits(self._smoother, at, taus, variance=True):
            variance[part] = fits.variance
        return Z_95 * sigma[:, None] * np.sqrt(variance.reshape(len(taus), len(at)))

    def mean_errors(self, taus: Array) -> Array:
        if self.robust:
            return np.reshape([astuple(each)[:3] for each in self.errors_over(taus)], (-1, 3)).T
        return scores.mean_squares(self._smoother, self._taus(taus))

    @property
    def _screens(self) -> bool:
        return isinstance(self._smoother, Curve | Surface) and not self.robust and screening.applies(self._smoother)

    def _scan(self, taus: Array) -> Scan:
        return screening.scan(self._smoother, taus) if self._screens else super()._scan(taus)

    def _scan_cost(self, taus: Array) -> float:
        return screening.seconds(self._smoother, taus) if self._screens else super()._scan_cost(taus)

    def _new_errors(self, taus: Array) -> list[Errors]:
        taus = self._taus(taus)
        if not self.robust:
            return scores.errors(self._smoother, taus)
        pairs = zip(taus.tolist(), self._tau_without_a_row(taus).tolist(), strict=True)
        return [robust_passes.errors(self._rows, self._robust_fit(pair[0]), *pair) for pair in pairs]

    def _tau_without_a_row(self, taus: Array) -> Array:
        """A fixed τ does not depend on which rows there are."""
        return taus

    @property
    def useful_tau(self) -> float:
        x, (low, high) = self._smoother.points.x, self.tau_range
        first, last = np.quantile(x[:: len(x) // 1000 + 1], [0.1, 0.9], axis=0)
        return min(max(math.hypot(*(last - first) / self._unit) / 20, 4 * low), high)

    def cost(self, queries: int) -> float:
        """Rough seconds for one `predict` at this many queries."""
        return self._smoother.seconds(queries)

    def errors_cost(self, taus: ArrayLike) -> float:
        return (1 + self.robust) * sum(map(self._smoother.seconds_at_points, self._taus(taus).tolist()))

    def passes_cost(self) -> float:
        """Rough seconds for the robust passes, which each new τ needs before anything else."""
        return self.robust and self.robust * (5e-4 + self._smoother.seconds_at_points(self.useful_tau))

    @property
    def nbytes(self) -> int:
        """The memory that the model holds, or may come to."""
        engines = 1 + 2 * self._most_robust_fits
        return engines * self._smoother.nbytes + self._weightless.nbytes + self._weightless_x.nbytes

    def _queries(self, at: ArrayLike) -> Array:
        return queries(at, self._n, self._names)[:, self._kept]

    def _taus(self, taus: ArrayLike) -> Array:
        """The fit has reached its limit long before these bounds, which keep τ² within a float's range."""
        return np.clip(bandwidths(taus), 1e-20 * self.tau_range[0], 1e20 * self.tau_range[1])

    def _batches(self, length: int) -> Iterator[slice]:
        return progress.each(blocks(length, self._smoother.batch))

    def _with_weightless(self, values: Array, theirs: Array | float) -> Array:
        return np.insert(values, self._weightless - np.arange(len(self._weightless)), theirs)

    def _engine(self, X: Array, y: Array, weights: Array | None) -> Smoother:
        if self._kernel is not gaussian:
            return Plain(X, y, self.degree, self._unit, self._kernel, weights)
        if X.shape[1] == 1:
            return Curve(X, y, self.degree, self._unit[0], weights)
        kind = CrowdedSurface if X.shape[1] == 2 and len(X) >= FEWEST_POINTS else Surface
        return kind(X, y, self.degree, self._unit, weights)

    def _refit(self, rows: TrainingRows) -> Smoother:
        return self._engine(*rows)

    def _robust_fit(self, tau: float) -> RobustFit:
        if (fit := self._robust_fits.get(tau)) is None:
            fit = robust_passes.robust_fit(self._rows, self._smoother, self._refit, tau, self.robust)
            self._robust_fits = dict([*self._robust_fits.items(), (tau, fit)][-self._most_robust_fits :])
        return fit

    def _smoothers(self, taus: Array) -> Iterator[tuple[NDArray[np.intp], Smoother]]:
        """Each engine, after the places of the τ that it serves. One serves all, unless there are robust passes."""
        if not self.robust:
            yield np.arange(len(taus)), self._smoother
            return
        for place, tau in enumerate(taus.tolist()):
            with progress.stretch(place / len(taus), (place + 1) / len(taus)):
                fit = self._robust_fit(tau)
            yield np.array([place]), fit.smoother

    def _fitted_terms(self, smoother: Smoother) -> list[Term]:
        """The engine's terms, with the features numbered as the caller has them."""
        return [tuple(self._kept[j] for j in term) for term in smoother.terms]

    def _coefficients(self, at: Array, taus: Array) -> Array:
        column = {term: j for j, term in enumerate(all_terms(self._n, self.degree))}
        thetas = [np.empty((0, len(column)))]
        for which, smoother in self._smoothers(taus):
            fitted = [column[term] for term in self._fitted_terms(smoother)]
            thetas.append(theta := np.zeros((len(which) * len(at), len(column))))
            for part, fits in _fits(smoother, at, taus[which]):
                theta[part, fitted] = fits.theta
            theta[:, 0] += smoother.points.y_mean
        return np.vstack(thetas)


def _fits(smoother: Smoother, at: Array, taus: Array, variance: bool = False) -> Iterator[tuple[slice, Fits]]:
    """Every τ with every query, a batch at a time."""
    for part in progress.each(blocks(len(taus) * len(at), smoother.batch)):
        tau, query = np.divmod(np.arange(part.start, part.stop), len(at))
        yield part, smoother.fit(at[query], taus[tau], variance)
