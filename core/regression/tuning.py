"""What every model with a bandwidth shares: its errors at any τ, and the search for the best."""

from abc import abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, bandwidths, positive
from ..printing import Printable
from . import search
from .scores import Errors
from .search import Scan, Search

REMEMBERED_ERRORS = 1024


class Tuned(Printable):
    """The model has `distinct` values of x. Errors below `rounding` mean that the fit is exact."""

    def __init__(self, tau_range: tuple[float, float], distinct: int, rounding: float) -> None:
        self.tau_range, self.distinct, self.rounding = tau_range, distinct, rounding
        self._errors: dict[float, Errors] = {}
        self._search: Search | None = None

    @property
    @abstractmethod
    def useful_tau(self) -> float:
        """A τ that shows the shape of the bulk of the data, found without fitting."""

    @abstractmethod
    def errors_cost(self, taus: ArrayLike) -> float:
        """Rough seconds for `errors`, `fitted` or `band` at each of `taus`, in all."""

    @abstractmethod
    def mean_errors(self, taus: Array) -> Array:
        """The training error, the leave-one-out error and the degrees of freedom, (3, taus). σ costs as much again."""

    @abstractmethod
    def _new_errors(self, taus: Array) -> list[Errors]: ...

    @property
    def verdict(self) -> str:
        """It starts no search, as that can take long."""
        if self._search is None:
            return "The bandwidth has not been chosen yet."
        edge = f", the {self._search.edge} end of its range" * bool(self._search.edge)
        return f"Leave-one-out error is least at a bandwidth of {self._search.best:.4g}{edge}."

    def errors(self, tau: float) -> Errors:
        """Training and leave-one-out error, effective degrees of freedom and the noise's σ."""
        return self.errors_over(positive(tau, "τ"))[0]

    def errors_over(self, taus: ArrayLike) -> list[Errors]:
        """`errors` for each τ."""
        wanted, known = bandwidths(taus).tolist(), self._errors
        if new := sorted(set(wanted) - known.keys()):
            known = known | dict(zip(new, self._new_errors(bandwidths(new)), strict=True))
            # The memo is replaced whole and never changed, so another thread cannot see it half done.
            self._errors = dict(list(known.items())[-REMEMBERED_ERRORS:])
        return [known[tau] for tau in wanted]

    def loo_error(self, tau: float) -> float:
        """The mean squared error of predicting each row from all the others. Rows tied with it in x stay in.

        With weights, one unit of a row's weight is left out, or all of it if it is less. With robust passes it is the
        mean absolute error.
        """
        return self.errors(tau).loo

    def search(self) -> Search:
        """The errors across `tau_range`, and the τ with the least leave-one-out error."""
        if self._search is None:
            first = search.grid(self.tau_range, self.distinct)
            self._search = search.search(self._scan, self._score, first, self.distinct, self.useful_tau, self.rounding)
        return self._search

    def _score(self, taus: Array) -> Array:
        return self.mean_errors(taus)[:2]

    def _scan(self, taus: Array) -> Scan:
        training, loo = self._score(taus)
        return Scan(training, loo, np.zeros(len(taus), dtype=bool))

    def _scan_cost(self, taus: Array) -> float:
        return self.errors_cost(taus)

    def choose_tau(self) -> float:
        """The τ in `tau_range` with the least leave-one-out error."""
        return self.search().best

    def search_cost(self) -> float:
        """Rough seconds for `search`, when it has not run yet."""
        closing_in = [self.useful_tau] * (2 * search.HALVINGS + search.PARABOLAS)
        return self._scan_cost(search.grid(self.tau_range, self.distinct)) + self.errors_cost(closing_in)
