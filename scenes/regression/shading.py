"""The shaded regions of a map over two features, for one τ or along its slider."""

import numpy as np

from core import LIMITS, costs
from core.arrays import Array
from scenes.figures import maps
from scenes.live import Frames
from scenes.live.scene import FEWEST_FRAMES
from scenes.regression.fit import LocalFit
from scenes.regression.queries import query_axes
from scenes.work import remembered

FITTING_SHARE = 0.5  # of a slider's budget


@remembered()
def regions(fit: LocalFit, bands: dict[str, tuple[float, float]], taus: Array) -> Frames:
    x, y = (each.axis for each in query_axes(fit).values())
    return maps.region_frames("fit", _heights(fit, taus), x, y, bands, {})


def frame_seconds(fit: LocalFit) -> float:
    """Along the slider, where a costly map is shared between neighbouring frames."""
    affordable, frames = _affordable_maps(fit), len(fit.tau_stops())
    share = min(affordable / frames, 1) if affordable >= FEWEST_FRAMES else 1
    return share * map_seconds(fit) + fit.model.passes_cost() + 2 * costs.outlines()


def map_seconds(fit: LocalFit) -> float:
    return fit.model.cost(len(_grid(fit)))


def _affordable_maps(fit: LocalFit) -> int:
    return int(FITTING_SHARE * LIMITS.sweep_seconds / map_seconds(fit))


def _grid(fit: LocalFit) -> Array:
    x, y = (each.axis for each in query_axes(fit).values())
    return maps.grid(x, y, next((count for count in (41, 31) if fit.model.cost(count**2) < 0.05), 21))


def _heights(fit: LocalFit, taus: Array) -> Array:
    """The fit on the grid, (taus, points). If the budget allows too few, the rest are blends of their neighbours."""
    most = _affordable_maps(fit)
    if len(taus) <= most or most < FEWEST_FRAMES:
        return fit.one_model.curves(_grid(fit), taus)
    fitted = taus[np.linspace(0, len(taus) - 1, most).round().astype(int)]
    shares = np.column_stack([np.interp(np.log(taus), np.log(fitted), one) for one in np.eye(most)])
    return shares @ fit.one_model.curves(_grid(fit), fitted)
