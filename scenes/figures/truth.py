"""What generated data were made from, drawn over a chart of them."""

from typing import Any

import numpy as np

from core import sigmoid
from scenes.data.parts import Data
from scenes.figures import maps
from scenes.figures.style import Axis, line


def with_truth(chart: dict[str, Any], data: Data) -> dict[str, Any]:
    """The true curve or, for two features, the boundary where the two classes are equally likely."""
    if not (truth := data.source.truth()):
        return chart
    x, y = (Axis("", *chart["layout"][axis]["range"]) for axis in ("xaxis", "yaxis"))
    if len(data.train.features) == 2:
        edge = maps.straight_frames("chart", truth(maps.grid(x, y, 2))[None], x, y)
        across, up = edge["chart.boundary.x"][0], edge["chart.boundary.y"][0]
    else:
        across = np.linspace(x.low, x.high, 401)
        up = sigmoid(truth(across[:, None])) if data.train.classes else truth(across[:, None])
    return chart | {"data": [*chart["data"], line("truth", "ink/0.3", "Truth", across, up, 6)]}
