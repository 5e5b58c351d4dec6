"""Where the query point can stand, and what is said of its prediction."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from scenes.data.parts import Data
from scenes.figures.style import Axis
from scenes.live import stops
from scenes.regression.fit import LocalFit
from scenes.text import numbers
from scenes.wording import FAR
from scenes.work import remembered


class QueryAxis(NamedTuple):
    axis: Axis
    stops: Array


@remembered()
def query_axes(data: Data) -> dict[str, QueryAxis]:
    """By setting. With more than two features there is no query point."""
    train, n = data.train, len(data.train.features)
    X, margin = train.X[data.drawn()], 0.04 if n == 1 else 0.06
    axes = [Axis.around(train.features[j], X[:, j], train.dates[j], margin) for j in range(n if n <= 2 else 0)]
    each = (QueryAxis(axis, stops.linear(axis.low, axis.high)) for axis in axes)
    return dict(zip(("query", "query2"), each, strict=False))


def predictions(fit: LocalFit, values: Array, queries: Array, taus: Array, digits: int) -> list[str]:
    """As text, for several queries at one τ or the other way round."""
    near = np.ravel(fit.model.near(queries, taus)).tolist()
    return [text if close else f"{text} ({FAR})" for text, close in zip(numbers(values, digits), near, strict=True)]
