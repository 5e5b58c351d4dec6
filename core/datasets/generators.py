"""Seeded data sets. Links store only a generator's key, size, noise and seed, so what each one draws must never change.

`RandomState` is used because NumPy keeps its stream frozen.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from ..arrays import Array, not_negative
from ..errors import DataError
from ..limits import LIMITS

FEWEST_ROWS = 4


@dataclass(frozen=True)
class Generator:
    """`truth`, where it is known, takes X and the noise, and gives the mean of y or the log of its odds."""

    title: str
    draw: Callable[[RandomState, int, float], tuple[Array, Array]]
    truth: Callable[[Array, float], Array] | None = None

    def __call__(self, rows: int = 200, noise: float = 0.3, seed: int = 0) -> tuple[Array, Array]:
        """X, (rows, n), and y, (rows,). `noise` runs from 0, clean, to about 1, hard."""
        if not FEWEST_ROWS <= rows <= LIMITS.generated_rows:
            raise DataError(f"A generator makes {FEWEST_ROWS} to {LIMITS.generated_rows:,} rows, not {rows:,}.")
        return self.draw(RandomState(seed), rows, not_negative(noise, "noise"))


def _curve(
    title: str, mean: Callable[[Array], Array], spread: Callable[[Array], Array] = np.ones_like, gap: float = 0.0
) -> Generator:
    """y = mean(x) + noise · spread(x) · ε for x in [0, 10], less a `gap` in the middle."""

    def draw(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
        x = random.uniform(0, 10 - gap, rows)
        x += gap * (x > (10 - gap) / 2)
        return x[:, None], mean(x) + noise * spread(x) * random.standard_normal(rows)

    return Generator(title, draw, lambda X, noise: mean(X[:, 0]))


def _labels(rows: int, every: int = 2) -> Array:
    return (np.arange(rows) % every == 1).astype(float)


CENTRES = np.array([[2.0, 2.4], [4.0, 3.6]])  # of the two classes' clouds


def _spread(noise: float) -> float:
    return 0.1 + 2.6 * noise


def _clouds(random: RandomState, y: Array, noise: float) -> Array:
    return CENTRES[y.astype(int)] + _spread(noise) * random.standard_normal((len(y), 2))


def _log_odds(X: Array, noise: float, prior_odds: float = 1.0) -> Array:
    """Of two Gaussian clouds with the same spread, by Bayes' rule. X may have the first feature alone."""
    to_zero, to_one = (((X - centre[: X.shape[1]]) ** 2).sum(axis=1) for centre in CENTRES)
    return (to_zero - to_one) / (2 * _spread(noise) ** 2) + np.log(prior_odds)


def _overlapping(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
    y = _labels(rows)
    return _clouds(random, y, noise), y


def _imbalanced(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
    y = _labels(rows, every=10)
    return _clouds(random, y, noise), y


def _one_feature(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
    X, y = _overlapping(random, rows, noise)
    return X[:, :1].copy(), y


def _stretched(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
    """Centred, with one feature on six times the scale of the other, so that ℓ has a narrow ridge."""
    X, y = _overlapping(random, rows, noise)
    return (X - 3.0) * [1.0, 6.0], y


def _separable(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
    y = _labels(rows)
    across = (2 * y - 1) * (0.25 + (0.1 + 3 * noise) * np.abs(random.standard_normal(rows)))
    along = random.standard_normal(rows)
    return np.column_stack([3 + 0.8 * across - 0.6 * along, 3 + 0.6 * across + 0.8 * along]), y


def _ring(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
    y = _labels(rows)
    angle = random.uniform(0, 2 * np.pi, rows)
    radius = np.where(y == 1, 0.45 * np.sqrt(random.uniform(size=rows)), 0.9)
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return X + 0.7 * noise * random.standard_normal((rows, 2)), y


def _moons(random: RandomState, rows: int, noise: float) -> tuple[Array, Array]:
    y = _labels(rows)
    angle = random.uniform(0, np.pi, rows)
    X = (1 - 2 * y)[:, None] * np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return X + 0.8 * noise * random.standard_normal((rows, 2)), y


CURVES = {
    "sine": _curve("Sine", lambda x: np.sin(x) + 0.15 * x),
    "line": _curve("Line", lambda x: 1 + 0.4 * x),
    "step": _curve("Step", lambda x: 2.0 * (x > 5)),
    "chirp": _curve("Changing frequency", lambda x: np.sin(x**2 / 5)),
    "uneven": _curve("Uneven noise", np.sin, spread=lambda x: 0.1 + 0.3 * x),
    "gap": _curve("Gap", lambda x: np.sin(x) + 0.15 * x, gap=3.5),
}
CLASSES = {
    "overlapping": Generator("Overlapping", _overlapping, _log_odds),
    "separable": Generator("Separable", _separable, lambda X, noise: 1e3 * ((X - 3) @ [0.8, 0.6])),
    "stretched": Generator("Stretched", _stretched, lambda X, noise: _log_odds(X / np.array([1.0, 6.0]) + 3.0, noise)),
    "imbalanced": Generator("Imbalanced", _imbalanced, lambda X, noise: _log_odds(X, noise, 1 / 9)),
    "one_feature": Generator("One feature", _one_feature, _log_odds),
    "ring": Generator("Ring", _ring),
    "moons": Generator("Moons", _moons),
}
