"""The local model that the settings describe, and what every view of it shares."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core import LIMITS, LeastSquares, LocalRegression, costs, least_squares, polynomial_names
from core.arrays import Array
from core.lazy import cached_property
from core.polynomial import Term, all_terms
from core.regression import Errors, Search
from scenes.data.parts import Data
from scenes.live import stops
from scenes.settings import Settings
from scenes.text import typable
from scenes.wording import redundancy_note
from scenes.work import Keyed, OverBudget, current_worker, is_remembered, remembered, run

THROUGH_EVERY_ROW = (
    "The fit has as many terms as rows, so it passes through them all, and its training error means nothing."
)


@remembered("Fitting the line", lambda data: costs.least_squares(*data.train.X.shape))
def line_through(data: Data) -> LeastSquares:
    return least_squares(data.train.X, data.train.y, data.train.weights)


@dataclass(frozen=True)
class LocalFit(Keyed):
    data: Data
    degree: int
    standardise: bool

    @classmethod
    def of(cls, settings: Settings, data: Data) -> "LocalFit":
        return cls(data, settings["degree"], settings["standardise"] and len(data.train.features) > 1)

    @cached_property
    @remembered("Sorting the rows")
    def model(self) -> LocalRegression:
        train = self.data.train
        return LocalRegression(train.X, train.y, self.degree, self.standardise, weights=train.weights)

    @property
    def line(self) -> LeastSquares:
        return line_through(self.data)

    @cached_property
    def search(self) -> Search | None:
        """None while finding the best τ is past the work budget."""
        if is_remembered(LocalFit._search, self) or self.model.search_cost() <= LIMITS.requested_seconds:
            with suppress(OverBudget):
                return self._search()
        return None

    @remembered("Finding the best τ", lambda self: self.model.search_cost())
    def _search(self) -> Search:
        return self.model.search()

    @property
    def opening_tau(self) -> float:
        """It must not depend on who clicked what, or a link would not reproduce it."""
        search = self.search if self.model.search_cost() <= LIMITS.work_seconds else None
        return rounded(search.start if search else self.model.useful_tau)

    @remembered()
    def tau_stops(self) -> Array:
        return stops.logarithmic(*self.model.tau_range)

    @property
    def unit(self) -> str:
        if self.standardise:
            return "standard deviations"
        return "days" if all(self.data.train.dates) else "units of x"

    def errors(self, taus: Array) -> list[Errors] | None:
        """None if that would hold up the chart. The Scores tab has them all the same."""
        allowed = LIMITS.requested_seconds / 2 if current_worker().asked else 0.7 * LIMITS.sweep_seconds
        return self.model.errors_over(taus) if self.model.errors_cost(taus) <= allowed else None

    def predict(self, X: Array, tau: float) -> Array:
        return run(lambda: self.model.predict(X, tau), "Predicting", self.model.cost(len(X)))

    @remembered("Predicting", lambda self, part, tau: self.model.cost(len(self.data.held[part].y)))
    def held_out_error(self, part: str, tau: float) -> float:
        rows = self.data.held[part]
        return float(np.average((rows.y - self.model.predict(rows.X, tau)) ** 2, weights=rows.weights))

    @property
    def terms(self) -> list[Term]:
        """Those of the local polynomial that are fitted."""
        one, *others = all_terms(len(self.data.train.features), self.degree)
        dropped = self.model.redundant_terms
        return [
            one,
            *(term for j, term in enumerate(others) if j not in dropped and not set(term) & set(self.model.redundant)),
        ]

    @property
    def notes(self) -> list[str]:
        names = [self.data.train.features[j] for j in self.model.redundant]
        if self.degree == 2:
            terms = polynomial_names(self.data.train.features, 2)
            names += [terms[j] for j in self.model.redundant_terms]
        crowded = len(self.terms) >= len(self.data.train.y)
        return [*self.data.parts().notes, *[THROUGH_EVERY_ROW] * crowded, *redundancy_note(names)]


def rounded(tau: float) -> float:
    return float(typable(tau, 4))
