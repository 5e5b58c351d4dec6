"""Where the query point can stand, and what is said of its prediction."""

from typing import NamedTuple

import numpy as np

from core import LocalRegression
from core.arrays import Array
from scenes.figures.style import Axis
from scenes.live import stops
from scenes.regression.fit import LocalFit
from scenes.text import numbers
from scenes.wording import FAR
from scenes.work import remembered


class QueryAxis(NamedTuple):
    """The axis has the feature as it is fitted. The `stops`, like the setting, are in the data's units."""

    axis: Axis
    stops: Array

    def nearest(self, place: float) -> float:
        """The stop nearest to a place on the axis."""
        return float(self.stops[np.abs(self.axis.transform.apply(self.stops) - place).argmin()])


@remembered()
def query_axes(fit: LocalFit) -> dict[str, QueryAxis]:
    """By setting. With more than two features there is no query point."""
    train, n = fit.data.train, len(fit.columns)
    X, margin = train.X[fit.data.drawn()], 0.04 if n == 1 else 0.06
    axes = [Axis.of(train, j, X[:, j], margin) for j in fit.columns] if n <= 2 else []
    each = (QueryAxis(axis, stops.along(axis.low, axis.high, axis.transform)) for axis in axes)
    return dict(zip(("query", "query2"), each, strict=False))


def predictions(fit: LocalFit, model: LocalRegression, values: Array, at: Array, taus: Array, digits: int) -> list[str]:
    """As text in the data's units, for several queries at one τ or the other way round."""
    near, texts = np.ravel(model.near(at, taus)).tolist(), numbers(fit.y_transform.undo(values), digits)
    return [text if close else f"{text} ({FAR})" for text, close in zip(texts, near, strict=True)]
