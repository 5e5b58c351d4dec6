"""A separate local regression for each group of rows, all with one τ."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, bandwidths
from ..errors import DataError
from ..printing import Printout
from .local import LocalRegression
from .scores import Errors
from .tuning import Tuned


class GroupedRegression(Tuned):
    """Column `across` of X, (m, n), is x. Rows that agree in all the other columns form a group.

    `keys`, (groups, n − 1), has those columns' values for each of the `models`, which `make` builds from x, y and the
    weights. A group with a single value of x has no curve, and its predictions are NaN.
    """

    def __init__(
        self,
        X: Array,
        y: Array,
        weights: Array | None,
        across: int,
        make: Callable[[Array, Array, Array | None], LocalRegression],
    ) -> None:
        self.across, self._m = across, len(y)
        keys, group = np.unique(np.delete(X, across, axis=1), axis=0, return_inverse=True)
        members = [np.flatnonzero(group == k) for k in range(len(keys))]
        in_level_order = np.lexsort(keys.T).tolist()
        fitted = [k for k in in_level_order if np.ptp(X[members[k], across]) > 0]
        if not fitted:
            raise DataError("x is the same throughout each group, so there is no curve to fit.")
        self.keys, self.members = keys[fitted], [members[k] for k in fitted]
        self.models = [
            make(X[rows, across], y[rows], None if weights is None else weights[rows]) for rows in self.members
        ]
        self._sizes = [len(rows) if weights is None else weights[rows].sum() for rows in self.members]
        lows, highs = zip(*(model.tau_range for model in self.models), strict=True)
        distinct = sum(model.distinct for model in self.models)
        super().__init__((min(lows), max(highs)), distinct, max(model.rounding for model in self.models))

    def printout(self) -> Printout:
        columns = {"Group": range(1, len(self.models) + 1), "Rows": list(map(len, self.members))}
        return Printout(f"{self.models[0].printout().title}, for each group", columns, self.verdict)

    def predict(self, X: Array, tau: float) -> Array:
        return self._by_group(X, np.nan, lambda model, x: model.predict(x, tau))

    def band(self, X: Array, tau: float) -> Array:
        return self._by_group(X, np.nan, lambda model, x: model.band(x, tau))

    def near(self, X: Array, tau: float) -> NDArray[np.bool_]:
        return self._by_group(X, False, lambda model, x: model.near(x, tau))

    def robustness(self, tau: float) -> Array:
        factors = np.ones(self._m)
        for model, rows in zip(self.models, self.members, strict=True):
            factors[rows] = model.robustness(tau)
        return factors

    def rows_of(self, X: Array) -> Iterator[NDArray[np.intp]]:
        """For each model, the rows of X that belong to its group."""
        others = np.delete(X, self.across, axis=1)
        return (np.flatnonzero((others == key).all(axis=1)) for key in self.keys)

    def _by_group(self, X: Array, blank: float, compute: Callable[[LocalRegression, Array], np.ndarray]) -> np.ndarray:
        values = np.full(len(X), blank)
        for model, rows in zip(self.models, self.rows_of(X), strict=True):
            if len(rows):
                values[rows] = compute(model, X[rows, self.across])
        return values

    @property
    def useful_tau(self) -> float:
        return float(np.average([model.useful_tau for model in self.models], weights=self._sizes))

    def mean_errors(self, taus: Array) -> Array:
        each = np.array([model.mean_errors(taus) for model in self.models])
        return np.vstack([np.average(each[:, :2], axis=0, weights=self._sizes), each[:, 2].sum(axis=0)])

    def _new_errors(self, taus: Array) -> list[Errors]:
        """Each group has a σ of its own, so the whole has none."""
        return [Errors(training, loo, freedom, np.nan) for training, loo, freedom in self.mean_errors(taus).T.tolist()]

    def cost(self, queries: int) -> float:
        return sum(model.cost(queries // len(self.models) + 1) for model in self.models)

    def errors_cost(self, taus: ArrayLike) -> float:
        return sum(model.errors_cost(bandwidths(taus)) for model in self.models)

    def passes_cost(self) -> float:
        return sum(model.passes_cost() for model in self.models)

    @property
    def nbytes(self) -> int:
        return sum(model.nbytes + rows.nbytes for model, rows in zip(self.models, self.members, strict=True))
