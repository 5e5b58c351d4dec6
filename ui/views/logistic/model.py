"""The logistic problem that the settings describe."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core import FeatureMap, LogisticFit, LogisticProblem, Scaling, logits, polynomial_names
from core.arrays import Array
from core.datasets.polynomial import polynomial_terms
from core.logistic import step_seconds
from core.tables.wording import listed
from ui.data.prepared import Data
from ui.figures.classes import ClassPicture
from ui.state.view import View
from ui.text import number
from ui.views.wording import redundancy_note
from ui.work import Key, remember

MAP_CELLS = 70


@dataclass(frozen=True, eq=False)
class Model:
    """Optimisers see θ as fitted, in standardised units by default. `features` maps it to the data's units and back."""

    data: Data
    degree: int
    standardise: bool
    l2: float
    halving: bool
    tolerance: float
    start_from: int | tuple[float, ...] | None  # a seed, a θ in the data's units, or None for zero

    @classmethod
    def of(cls, view: View, data: Data) -> "Model":
        hand = view["hand"]
        start = {"random": view["start_seed"], "typed": view["start_theta"] or None}.get(
            "zero" if hand else view["start"]
        )
        standardise, halving = (view[key] and not hand for key in ("standardise", "halving"))
        return cls(data, view["degree"], standardise, view["l2"], halving, view["tolerance"], start)

    def with_penalty(self, l2: float) -> "Model":
        return self if l2 == self.l2 else replace(self, l2=l2)

    @property
    def features_key(self) -> Key:
        return (*self.data.key, "logistic", self.degree, self.standardise, self.l2 > 0)

    @property
    def settings_key(self) -> Key:
        """Everything but the size of the penalty, which is a slider."""
        return (*self.features_key, self.halving, self.tolerance, self.start_from)

    @cached_property
    def features(self) -> FeatureMap:
        X = self.data.train.X
        seconds = step_seconds(len(X), len(polynomial_terms(X.shape[1], self.degree)), newton=True)
        learn = lambda: FeatureMap.learn(X, self.degree, self.standardise, keep_all=self.l2 > 0)  # noqa: E731
        return remember(self.features_key, learn, "Preparing the features", seconds)

    @cached_property
    def problem(self) -> LogisticProblem:
        def solve() -> LogisticProblem:
            problem = LogisticProblem(self.features.apply(self.data.train.X), self.data.train.y, self.l2)
            # Working these out now lets the cache weigh them, and the progress bar cover them.
            _ = problem.curvatures, problem.safe_alpha, problem.fast, problem.basis
            return problem

        seconds = 8 * step_seconds(len(self.data.train.y), len(self.features.kept), newton=True)
        return remember((*self.features_key, self.l2), solve, "Finding the maximum", seconds)

    @property
    def best(self) -> LogisticFit:
        """In the data's units."""
        return self.features.fit_in_data_units(self.problem.best)

    @cached_property
    def all_names(self) -> list[str]:
        return polynomial_names(self.data.train.features, self.degree)

    @property
    def names(self) -> list[str]:
        return [self.all_names[j] for j in self.features.kept]

    @property
    def misfit(self) -> bool:
        """Whether a typed start has the wrong length, as it will after a change of degree."""
        return isinstance(self.start_from, tuple) and len(self.start_from) != self.problem.n + 1

    @cached_property
    def start(self) -> Array:
        size = self.problem.n + 1
        if self.start_from is None or self.misfit:
            return np.zeros(size)
        if isinstance(self.start_from, tuple):
            return self.features.from_data_units(np.array(self.start_from))
        # Drawn in standardised units whatever is being fitted, or a wide feature would saturate every h.
        standardised = Scaling.of(self.problem.X[:, 1:])
        return standardised.to_data_units(np.random.RandomState(self.start_from).standard_normal(size) * 3 / size**0.5)

    @property
    def usual_alpha(self) -> float:
        return float(f"{self.problem.safe_alpha / 2:.2g}")

    @property
    def ceiling(self) -> float:
        """The maximum of ℓ or, under separation, the value that it approaches."""
        return 0.0 if self.problem.best.outcome == "separated" else self.problem.best.log_likelihood

    @property
    def symbol(self) -> str:
        return "Penalised ℓ" if self.l2 else "ℓ"

    @property
    def picture(self) -> ClassPicture:
        cells = 2 if self.degree == 1 else MAP_CELLS
        return remember((*self.data.key, "picture", cells), lambda: ClassPicture.of(self.data.train, cells))

    def logits(self, X: Array, theta: Array) -> Array:
        return logits(self.features.apply(X), theta)

    @property
    def separating(self) -> str:
        names = [self.names[j] for j in self.problem.best.separating]
        return listed(names) + (" together" if len(names) > 1 and self.problem.best.outcome == "separated" else "")

    @property
    def notes(self) -> list[str]:
        fitted = {name for j, name in enumerate(self.names) if j not in self.problem.best.redundant}
        units = "standardised" if self.standardise else "raw"
        notes = [*self.data.notes, *redundancy_note([name for name in self.all_names if name not in fitted])]
        notes.append(f"Fitted on {units} features{', with θ shown in the data’s units' if self.standardise else ''}.")
        if self.l2:
            notes.append(f"The penalty (λ/2) Σ θⱼ² is on the {units} features, and leaves the intercept free.")
        if self.misfit:
            notes.append(f"The start is zero, because the typed θ does not have {self.problem.n + 1} numbers.")
        notes.append(f"A method stops within {number(self.tolerance)} standard errors of the maximum.")
        return notes + self.picture.notes
