"""The local model that the settings describe, and what every view of it shares."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core import LIMITS, LeastSquares, LocalRegression, Loess, costs, least_squares, polynomial_names
from core.arrays import Array
from core.datasets.transforms import Transform
from core.lazy import cached_property
from core.polynomial import Term, all_terms
from core.regression import Search
from core.regression.groups import GroupedRegression
from core.wording import counted
from scenes.data.parts import Data
from scenes.live import stops
from scenes.regression import groups
from scenes.settings import Settings
from scenes.text import number, typable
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
    by_span: bool = False  # If so, every τ here is a span.
    robust: int = 0
    by_group: bool = False

    @classmethod
    def of(cls, settings: Settings, data: Data) -> "LocalFit":
        by_group = settings["groups"] and groups.has_categories(data.train) and not groups.why_not_by_group(data)
        standardise = settings["standardise"] and len(data.train.features) > 1 and not by_group
        return cls(data, settings["degree"], standardise, settings["window"] == "span", settings["robust"], by_group)

    @property
    def setting(self) -> str:
        return "span" if self.by_span else "tau"

    @property
    def symbol(self) -> str:
        return "span" if self.by_span else "τ"

    def stated(self, tau: float) -> str:
        """For the middle of a sentence."""
        return f"a span of {number(tau)}" if self.by_span else f"τ = {number(tau)}"

    def compared(self, settings: Settings) -> tuple[float, ...]:
        return settings["spans" if self.by_span else "taus"]

    @property
    def passes(self) -> str:
        return f"{self.robust} robust pass{'es' * (self.robust > 1)}"

    @property
    def error_kind(self) -> str:
        return "absolute" if self.robust else "squared"

    @property
    def columns(self) -> list[int]:
        """Those of X along which distances are measured."""
        return groups.numeric_columns(self.data.train) if self.by_group else list(range(len(self.data.train.features)))

    @property
    def y_transform(self) -> Transform:
        return self.data.train.outcome.encoding.transform

    @cached_property
    @remembered("Sorting the rows")
    def model(self) -> LocalRegression | GroupedRegression:
        train = self.data.train
        if self.by_group:
            return GroupedRegression(train.X, train.y, train.weights, self.columns[0], self._model_of)
        return self._model_of(train.X, train.y, train.weights)

    @property
    def one_model(self) -> LocalRegression:
        """The model or, where each group has its own, the first group's."""
        return self.model.models[0] if isinstance(self.model, GroupedRegression) else self.model

    def _model_of(self, X: Array, y: Array, weights: Array | None) -> LocalRegression:
        if self.by_span:
            return Loess(X, y, self.degree, self.robust, weights, self.standardise)
        return LocalRegression(X, y, self.degree, self.standardise, weights=weights, robust=self.robust)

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
        train = self.data.train
        if self.by_span:
            return "as a share of the rows"
        if self.standardise:
            return "in standard deviations"
        if all(train.dates[j] for j in self.columns):
            return "in days"
        return f"in units of {train.column_encodings[self.columns[0]].transform.named('x')}"

    def errors(self, taus: Array) -> Array | None:
        """The model's `mean_errors`, or None if they would hold up the chart. The Scores tab has them all the same."""
        allowed = LIMITS.requested_seconds / 2 if current_worker().asked else 0.7 * LIMITS.sweep_seconds
        return self._errors(taus) if self.model.errors_cost(taus) <= allowed else None

    @remembered()
    def _errors(self, taus: Array) -> Array:
        return self.model.mean_errors(taus)

    def predict(self, X: Array, tau: float) -> Array:
        return run(lambda: self.model.predict(X, tau), "Predicting", self.model.cost(len(X)) + self.model.passes_cost())

    @remembered("Predicting", lambda self, part, tau: self.model.cost(len(self.data.held[part].y)))
    def held_out_error(self, part: str, tau: float) -> float:
        rows = self.data.held[part]
        misses = np.abs(rows.y - self.model.predict(rows.X, tau))
        known = ~np.isnan(misses)  # A group may have no curve.
        weights = None if rows.weights is None else rows.weights[known]
        return float(np.average(misses[known] ** (1 if self.robust else 2), weights=weights)) if known.any() else np.nan

    @property
    def terms(self) -> list[Term]:
        """Those of the local polynomial that are fitted."""
        one, *others = all_terms(len(self.columns), self.degree)
        dropped, redundant = self.one_model.redundant_terms, set(self.one_model.redundant)
        return [one, *(term for j, term in enumerate(others) if j not in dropped and not set(term) & redundant)]

    @property
    def notes(self) -> list[str]:
        train, model, notes = self.data.train, self.model, list(self.data.parts().notes)
        if isinstance(model, GroupedRegression):
            lacking = groups.group_count(self.data) - len(model.models)
            notes += [f"There is no curve for {counted(lacking, 'group')} with a single value of x."] * bool(lacking)
        else:
            names = [train.features[j] for j in model.redundant]
            if self.degree == 2:
                names += [polynomial_names(train.features, 2)[j] for j in model.redundant_terms]
            notes += [*[THROUGH_EVERY_ROW] * (len(self.terms) >= len(train.y)), *redundancy_note(names)]
        if self.search and self.search.estimated.any():
            notes.append(
                f"Up to τ = {number(self.search.taus[self.search.estimated].max())}, the chart of errors is estimated "
                "from a sample of the rows. The best τ and the read-outs use them all."
            )
        if self.y_transform is not Transform.none:
            fitted = self.y_transform.named("y")
            notes.append(f"The fit and its errors are those of {fitted}. Predictions are taken back to y's own units.")
        if self.robust:
            notes.append(
                f"A ring marks each row that lost over half of its weight in {self.passes}. "
                "Errors are mean absolute ones, as outliers would decide a mean of squares."
            )
        return notes


def rounded(tau: float) -> float:
    return float(typable(tau, 4))
