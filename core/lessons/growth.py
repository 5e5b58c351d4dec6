"""A line and a local fit on a growing training set."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Array
from ..datasets.generators import CURVES
from ..regression import LocalRegression, least_squares

FEWEST, MOST = 10, 1_000
NOISE = 0.3
PLACES = np.linspace(0, 10, 101)


@cache
def stream() -> tuple[Array, Array]:
    """The rows, in the order in which they arrive."""
    X, y = CURVES["sine"](MOST, NOISE, seed=3)
    return X[:, 0], y


@cache
def fresh_rows() -> tuple[Array, Array]:
    X, y = CURVES["sine"](400, NOISE, seed=4)
    return X[:, 0], y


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
    tau, line = 0.9 * rows**-0.2, least_squares(x, y)
    curve, tested = np.split(LocalRegression(x, y).predict(np.r_[PLACES, test_x], tau), [len(PLACES)])
    line_error, curve_error = (float(np.mean((test_y - guess) ** 2)) for guess in (line.predict(test_x), tested))
    return Grown(rows, tau, line.theta, line.predict(PLACES), curve, line_error, curve_error)
