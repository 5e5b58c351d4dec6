"""Rings round the rows that robust passes have discounted."""

import numpy as np

from core.arrays import Array
from scenes.figures.style import Layer, dots
from scenes.live import Frames
from scenes.live.scene import padded
from scenes.regression.fit import LocalFit

MARKED_BELOW = 0.5  # of a row's weight


def layers(fit: LocalFit) -> list[Layer]:
    return [dots("discounted", "ink/0.8", "Discounted", size=12, symbol="circle-open")] if fit.robust else []


def frames(fit: LocalFit, taus: Array, rows: np.ndarray, x: Array, y: Array) -> Frames:
    """These training `rows` are drawn at x and at y, which may differ from frame to frame."""
    if not fit.robust:
        return {}
    marked = [fit.model.robustness(tau)[rows] < MARKED_BELOW for tau in taus.tolist()]
    heights = np.broadcast_to(y, (len(taus), len(rows)))
    return {
        "fit.discounted.x": padded([x[some] for some in marked]),
        "fit.discounted.y": padded([each[some] for each, some in zip(heights, marked, strict=True)]),
    }
