"""The logistic problem that the settings describe."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core import FeatureMap, LogisticFit, LogisticProblem, Scaling, costs, logits, polynomial_names
from core.arrays import Array
from core.lazy import cached_property
from core.logistic import Terrain
from core.logistic.fit import best_fit
from core.polynomial import Term, feature_terms
from scenes.data.parts import Data
from scenes.settings import Settings
from scenes.text import number
from scenes.wording import redundancy_note
from scenes.work import Keyed, remembered

STANDARDISED = "The fit uses standardised features, whose coefficients are θ̃. θ is the same fit in the data's units."


@dataclass(frozen=True)
class Features(Keyed):
    """What is fitted. A penalty settles redundant terms, so with one they are all kept."""

    data: Data
    degree: int
    standardise: bool
    keep_all: bool
    extra: tuple[Term, ...] = ()

    @property
    def curved(self) -> bool:
        return self.degree > 1 or bool(self.extra)

    @cached_property
    def terms(self) -> list[Term]:
        """Those that are fitted."""
        every = feature_terms(len(self.data.train.features), self.degree, self.extra)
        return [every[j] for j in self.map.kept]

    def _seconds(self) -> float:
        m, n = self.data.train.X.shape
        return costs.feature_map(m, len(feature_terms(n, self.degree, self.extra)))

    @cached_property
    @remembered("Preparing the features", _seconds)
    def map(self) -> FeatureMap:
        train = self.data.train
        return FeatureMap.learn(train.X, self.degree, self.standardise, self.keep_all, train.weights, self.extra)

    @cached_property
    @remembered("Preparing the features")
    def X(self) -> Array:
        return self.map.apply(self.data.train.X)

    @remembered("Preparing the features")
    def X_of(self, part: str) -> Array:
        return self.map.apply(self.data.held[part].X)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.data.train.y), len(self.map.kept)

    @remembered("Finding the maximum", lambda self, l2: costs.best_fit(*self.shape))
    def terrain(self, l2: float) -> Terrain:
        terrain = Terrain(LogisticProblem(self.X, self.data.train.y, l2, self.data.train.weights))
        # Working these out now lets the cache weigh them, and the progress bar cover them.
        _ = terrain.curvatures, terrain.problem.safe_alpha, terrain.good_coordinates
        return terrain

    def refit_seconds(self, firth: bool) -> float:
        return costs.refit(*self.shape, firth)

    @remembered("Finding Firth's fit", lambda self: self.refit_seconds(firth=True))
    def firth_fit(self) -> LogisticFit:
        return best_fit(self.terrain(0.0).problem, firth=True)


def chosen_factors(settings: Settings, data: Data) -> tuple[str, ...]:
    """The two features of the added product or square, or none. A category's square would bring nothing new."""
    names, encodings = settings["term"], {each.name: each for each in data.train.encodings}
    if len(names) != 2 or not set(names) <= encodings.keys():
        return ()
    return () if names[0] == names[1] and encodings[names[0]].levels else names


def extra_terms(settings: Settings, data: Data) -> tuple[Term, ...]:
    """A category brings a product for each of its columns."""
    if not (factors := chosen_factors(settings, data)) or settings["degree"] > 1:
        return ()
    first, second = map(data.train.columns_of, factors)
    return tuple((min(i, j), max(i, j)) for j in second for i in first)


class Start(NamedTuple):
    """A seed for a random start, or a θ, or neither for zero."""

    seed: int | None = None
    theta: tuple[float, ...] = ()
    standardised: bool = False  # or else that θ is in the data's units

    @classmethod
    def of(cls, settings: Settings) -> "Start":
        if settings["hand"] or settings["start"] == "zero":
            return cls()
        if settings["start"] == "random":
            return cls(seed=settings["start_seed"])
        return cls(theta=settings["start_theta"], standardised=settings["start_units"] == "standardised")


@dataclass(frozen=True)
class Model(Keyed):
    """The methods see θ as fitted, in standardised units by default. `map` takes it to the data's units and back."""

    features: Features
    l2: float
    halving: bool
    tolerance: float
    start_from: Start
    norm: int | None = None  # of Δθ, if the stop rule goes by that
    mean: bool = False  # whether α and the read-outs are for the mean loss
    firth: bool = False  # If so, no method runs.

    @classmethod
    def of(cls, settings: Settings, data: Data) -> "Model":
        standardise, halving = (settings[key] and not settings["hand"] for key in ("standardise", "halving"))
        firth, extra = settings["firth"], extra_terms(settings, data)
        l2 = 0.0 if firth else settings["l2"]
        features = Features(data, settings["degree"], standardise or firth, l2 > 0, extra)
        norm, mean = {"l1": 1, "l2": 2}.get(settings["stop"]), settings["form"] == "mean"
        return cls(features, l2, halving, settings["tolerance"], Start.of(settings), norm, mean, firth)

    def with_penalty(self, l2: float) -> "Model":
        return self if l2 == self.l2 else replace(self, l2=l2)

    @property
    def data(self) -> Data:
        return self.features.data

    @property
    def map(self) -> FeatureMap:
        return self.features.map

    @cached_property
    def terrain(self) -> Terrain:
        return self.features.terrain(self.l2)

    @property
    def problem(self) -> LogisticProblem:
        return self.terrain.problem

    @cached_property
    def fit(self) -> LogisticFit:
        """The best one, for the features as they are fitted."""
        return self.features.firth_fit() if self.firth else self.terrain.best

    @property
    def has_maximum(self) -> bool:
        return self.fit.has_maximum

    @property
    def has_errors(self) -> bool:
        return self.fit.outcome == "converged" and not self.l2

    @property
    def best(self) -> LogisticFit:
        """In the data's units."""
        return self.map.fit_in_data_units(self.fit)

    @property
    def m(self) -> float:
        """The rows that ℓ sums over."""
        return self.problem.rows.total_weight

    @cached_property
    def all_names(self) -> list[str]:
        return polynomial_names(self.data.train.features, self.features.degree, self.features.extra)

    @cached_property
    def names(self) -> list[str]:
        return [self.all_names[j] for j in self.map.kept]

    @property
    def misfit(self) -> bool:
        """Whether a typed start has the wrong length, as it will after a change of degree."""
        return len(self.start_from.theta) not in (0, self.problem.n + 1)

    @cached_property
    def start(self) -> Array:
        size, (seed, theta, standardised) = self.problem.n + 1, self.start_from
        if seed is not None:
            # Drawn in standardised units whatever is being fitted, or a wide feature would saturate every h.
            drawn = np.random.RandomState(seed).standard_normal(size) * 3 / size**0.5
            return Scaling.of(self.features.X, self.data.train.weights).to_data_units(drawn)
        if len(theta) != size:
            return np.zeros(size)
        if not standardised:
            return self.map.from_data_units(np.array(theta))
        if self.features.standardise:
            return np.array(theta)
        return replace(self.features, standardise=True).map.to_data_units(np.array(theta))

    @property
    def usual_alpha(self) -> float:
        return float(f"{self.problem.safe_alpha / 2:.2g}")

    def rows_in_a_sum(self, batch: int | None) -> float:
        return self.m if batch is None else min(batch, self.m)

    def as_typed(self, alpha: float, batch: int | None = None) -> float:
        """An α for the summed gradient, in the form that the visitor has chosen."""
        return alpha * (self.rows_in_a_sum(batch) if self.mean else 1)

    def shown(self, value: float) -> float:
        """A value of ℓ, in that form too."""
        return -value / self.m if self.mean else value

    @property
    def shown_symbol(self) -> str:
        return "Penalised " * bool(self.l2) + ("J" if self.mean else "ℓ")

    @property
    def ceiling(self) -> float:
        """The maximum of ℓ or, under separation, the value that it approaches."""
        return 0.0 if self.terrain.best.outcome == "separated" else self.terrain.best.log_likelihood

    @property
    def symbol(self) -> str:
        return "Penalised ℓ" if self.l2 else "ℓ"

    def logits(self, X: Array, theta: Array) -> Array:
        return logits(self.map.apply(X), theta)

    @property
    def data_notes(self) -> list[str]:
        fitted = {name for j, name in enumerate(self.names) if j not in self.fit.redundant}
        return [*self.data.parts().notes, *redundancy_note([name for name in self.all_names if name not in fitted])]

    @property
    def notes(self) -> list[str]:
        notes, standardise = self.data_notes, self.features.standardise
        notes.append(STANDARDISED if standardise else "The fit uses raw features.")
        if self.l2:
            notes.append("The penalty (λ/2) Σ θⱼ² applies to those features, and not to the intercept.")
        if self.misfit:
            notes.append(f"The start is zero, because the typed θ does not have {self.problem.n + 1} numbers.")
        when = f"within {number(self.tolerance)} standard errors of the maximum"
        if self.norm:
            when = f"when ‖Δθ‖{'₁₂'[self.norm - 1]} is below {number(self.tolerance)}"
        notes.append(f"A method stops {when}.")
        return notes
