"""The bias and the variance of locally weighted regression, exactly, and why it suits few features."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Array
from ..polynomial import all_terms
from ..regression import LocalRegression, weights
from ..regression.formula import local_fits

ROWS, NOISE, REFITS = 60, 0.4, 30
PLACES = np.linspace(0, 10, 81)
MOST_FEATURES, CLOUD_ROWS, CLOUD_TAU = 12, 1_000, 0.5
CARRIES_WEIGHT = 0.01


def truth(x: Array) -> Array:
    return np.sin(1.3 * x) + 0.1 * x


@cache
def samples() -> tuple[Array, Array]:
    """The same x, (m,), with new noise in y each time, (REFITS, m)."""
    random = np.random.RandomState(4)
    x = (np.arange(ROWS) + random.uniform(size=ROWS)) * 10 / ROWS
    return x, truth(x) + NOISE * random.standard_normal((REFITS, ROWS))


@dataclass(frozen=True, eq=False)
class Refits:
    """At PLACES: a fit to each sample, and the mean fit over all possible noise. The two numbers are averaged there."""

    curves: Array
    mean: Array
    bias_squared: float
    variance: float


def refits(tau: float) -> Refits:
    """A prediction is Σ lᵢ yᵢ, so its mean is Σ lᵢ f(xᵢ) and its variance is σ² Σ lᵢ²."""
    x, ys = samples()
    shares = local_fits(x[:, None], ys[0], PLACES[:, None], np.full(len(PLACES), tau), all_terms(1, 1)).shares
    mean = shares @ truth(x)
    variance = NOISE**2 * (shares**2).sum(axis=1)
    return Refits(ys @ shares.T, mean, float(np.mean((mean - truth(PLACES)) ** 2)), float(variance.mean()))


@cache
def chosen_tau() -> float:
    """By leave-one-out on the first sample, which knows nothing of the truth."""
    x, ys = samples()
    return LocalRegression(x, ys[0]).search().best


@cache
def cloud() -> Array:
    """Rows of standardised features that have nothing to do with each other."""
    return np.random.RandomState(1).standard_normal((CLOUD_ROWS, MOST_FEATURES))


def cloud_weights(features: int) -> Array:
    """For a query in the very middle, where rows are thickest."""
    return weights(cloud()[:, :features], np.zeros(features), CLOUD_TAU)
