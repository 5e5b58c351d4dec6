"""Where a slider can stop: enough places for a new frame at each refresh of a drag, on values that read well."""

import math

import numpy as np

from core import LIMITS
from core.arrays import Array
from core.datasets.transforms import Transform

COUNT = 241


def logarithmic(low: float, high: float, count: int = COUNT) -> Array:
    return np.unique([float(f"{value:.3g}") for value in np.geomspace(low, high, count).tolist()])


def linear(low: float, high: float, count: int = COUNT) -> Array:
    places = -math.floor(math.log10((high - low) / count))
    return np.unique([round(value, places) for value in np.linspace(low, high, count).tolist()])


def along(low: float, high: float, transform: Transform) -> Array:
    """In the data's units, and evenly spaced on an axis from `low` to `high` that has them transformed."""
    if transform is Transform.none:
        return linear(low, high)
    values = np.unique(transform.undo(np.linspace(low, high, COUNT)))
    gaps = np.gradient(values).tolist()
    return np.unique(
        [round(value, -math.floor(math.log10(gap))) or value for value, gap in zip(values.tolist(), gaps, strict=True)]
    )


def nearest(stops: Array, value: float) -> float:
    return float(stops[np.abs(stops - value).argmin()])


def steps_to(last: int) -> Array:
    """Every step up to 40, and then up to 200 more."""
    return np.union1d(np.arange(min(last, 40) + 1.0), np.geomspace(min(last, 40), last, COUNT - 41).round())


def _steps() -> Array:
    """Every step up to 40, then 60 to each power of ten."""
    spaced = np.array([float(f"{10 ** (k / 60):.3g}") for k in range(96, 301)]).round()
    every = np.r_[np.arange(41.0), spaced, LIMITS.iterations]
    return np.unique(every[every <= LIMITS.iterations])


STEPS = _steps()
