"""The local model that the settings describe, and what every view of it shares."""

from dataclasses import dataclass

import numpy as np

from core import LIMITS, LeastSquares, LocalRegression, least_squares
from core.arrays import Array
from core.regression import Errors, Search
from ui.data.prepared import Data
from ui.figures.points import drawn_rows
from ui.scene import Slider, stops
from ui.state.view import View
from ui.text import number
from ui.views.wording import redundancy_note
from ui.work import CACHE, Key, remember, run


@dataclass(frozen=True, eq=False)
class LocalFit:
    """`search` is None while finding the best τ is past the work budget. `drawn` are the rows on the chart."""

    key: Key
    data: Data
    model: LocalRegression
    line: LeastSquares
    search: Search | None
    tau: float
    drawn: np.ndarray

    @classmethod
    def of(cls, view: View, data: Data) -> "LocalFit":
        X, y, degree = data.train.X, data.train.y, view["degree"]
        standardise = view["standardise"] and X.shape[1] > 1
        key = (*data.key, "local", degree, standardise)
        model = remember(key, lambda: LocalRegression(X, y, degree, standardise), "Sorting the rows")
        line = remember(
            (*data.key, "line"), lambda: least_squares(X, y), "Fitting the line", 2e-9 * X.size * X.shape[1]
        )
        drawn = remember((*data.key, "drawn"), lambda: drawn_rows(np.column_stack([X[:, :2], y])))

        seconds = model.search_cost()
        automatic = seconds <= LIMITS.work_seconds
        search = CACHE.get((*key, "search"))
        if search is None and (automatic or (view.go_on and seconds <= LIMITS.requested_seconds)):
            search = remember((*key, "search"), model.search, "Finding the best τ", seconds)
        # The opening τ must not depend on who clicked what, or a link would not reproduce it.
        start = search.start if search and automatic else model.useful_tau
        return cls(key, data, model, line, search, view.or_else("tau", rounded(start)), drawn)

    @property
    def unit(self) -> str:
        if self.model.standardise:
            return "standard deviations"
        return "days" if all(self.data.train.dates) else "units of x"

    def bandwidth(self, seconds: float) -> Slider:
        marks = ((self.search.best, "best"),) if self.search and not self.search.edge else ()
        taus = remember((*self.key, "taus"), lambda: stops.logarithmic(*self.model.tau_range))
        return Slider("tau", "Bandwidth τ", taus, self.tau, seconds, hint=f"in {self.unit}", marks=marks)

    def errors(self, taus: Array) -> list[Errors] | None:
        """None if that would hold up the chart. The Scores tab has them all the same."""
        return self.model.errors_over(taus) if self.model.errors_cost(taus) <= 0.7 * LIMITS.sweep_seconds else None

    def predict(self, X: Array, tau: float) -> Array:
        return run(lambda: self.model.predict(X, tau), "Predicting", self.model.cost(len(X)))

    def held_out_error(self, part: str, tau: float) -> float:
        rows = self.data.held[part]
        return remember((*self.key, part, tau), lambda: float(np.mean((rows.y - self.predict(rows.X, tau)) ** 2)))

    @property
    def notes(self) -> list[str]:
        names = [self.data.train.features[j] for j in self.model.redundant]
        return [*self.data.notes, *redundancy_note(names)]


def rounded(tau: float) -> float:
    return float(number(tau, 4))
