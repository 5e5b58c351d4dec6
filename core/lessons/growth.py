"""A line and a local fit on a growing training set."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Array
from ..regression import LocalRegression, least_squares

FEWEST, MOST = 10, 1_000
NOISE = 0.3
PLACES = np.linspace(0, 10, 101)


def _truth(x: Array) -> Array:
    return np.sin(x**2 / 7)


def _rows(count: int, seed: int) -> tuple[Array, Array]:
    """Steps of the golden ratio keep x evenly spread however many rows have arrived."""
    random = np.random.RandomState(seed)
    x = 10 * ((random.uniform() + np.arange(count) * (5**0.5 - 1) / 2) % 1)
    return x, _truth(x) + NOISE * random.standard_normal(count)


@cache
def stream() -> tuple[Array, Array]:
    """The rows, in the order in which they arrive."""
    return _rows(MOST, seed=3)


@cache
def fresh_rows() -> tuple[Array, Array]:
    return _rows(400, seed=5)


def error_of_the_truth() -> float:
    """On the fresh rows, whose noise is near NOISE² but not exactly that."""
    x, y = fresh_rows()
    return float(np.mean((y - _truth(x)) ** 2))


@dataclass(frozen=True, eq=False)
class Grown:
    """Both models after `rows` rows: their predictions at PLACES, and their mean squared errors on fresh rows."""

    rows: int
    tau: float
    theta: Array
    line: Array
    curve: Array
    line_error: float
    curve_error: float


def grow(rows: int) -> Grown:
    """τ shrinks as rows^(−1/5), the rate that keeps bias and noise in balance."""
    (x, y), (test_x, test_y) = (values[:rows] for values in stream()), fresh_rows()
    tau, line = rows**-0.2, least_squares(x, y)
    curve, tested = np.split(LocalRegression(x, y).predict(np.r_[PLACES, test_x], tau), [len(PLACES)])
    line_error, curve_error = (float(np.mean((test_y - guess) ** 2)) for guess in (line.predict(test_x), tested))
    return Grown(rows, tau, line.theta, line.predict(PLACES), curve, line_error, curve_error)
