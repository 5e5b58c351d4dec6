"""Which method and which step the logistic pages open on, unless the visitor has chosen."""

import math

import numpy as np

from core import LIMITS, costs
from scenes.data.parts import Data
from scenes.data.sources import Generated
from scenes.live.stops import STEPS
from scenes.logistic.model import Model
from scenes.logistic.sliders import PENALTIES
from scenes.logistic.traces import Climber
from scenes.methods import ASCENT, NEWTON, Method
from scenes.settings import Settings

USUAL_STEPS = min(1_000, LIMITS.iterations)
LATEST_ARRIVAL = 50  # for a Newton's method that never ends
OPENING_SECONDS = 0.5  # that ascent may take. It does not follow the host's budget, so that links agree between hosts.


def when_newton_arrives(model: Model) -> int:
    """Ascent is then still on its way, which is the point of the comparison.

    With a penalty it goes by the weakest on the slider, which needs the most steps, so that dragging λ leaves it alone.
    """
    weakest = model.with_penalty(min(model.l2, float(PENALTIES[0])))
    trace = Climber.of(weakest, NEWTON, {}).trace_for_the_view(LATEST_ARRIVAL)
    return max(min(trace.last_step, LATEST_ARRIVAL), 1)


def way_to_the_maximum(settings: Settings, data: Data) -> tuple[Method, int]:
    """Real data open at the maximum: by ascent if that is quick, and else by Newton's method.

    This goes by the default model, so that changing the model does not also change the method.
    """
    if isinstance(data.source, Generated) or None not in (settings["method"], settings["iterations"]):
        return ASCENT, USUAL_STEPS
    model = Model.of(Settings.defaults(settings.scope), data)
    needed = _steps_of_ascent(model) if model.has_maximum else 0
    if needed <= LIMITS.iterations and needed * costs.ascent_step(*model.features.shape) <= OPENING_SECONDS:
        return ASCENT, max(USUAL_STEPS, int(STEPS[np.searchsorted(STEPS, needed)]))
    return (NEWTON if settings["alpha"] is None else ASCENT), USUAL_STEPS


def _steps_of_ascent(model: Model) -> float:
    """Each step shrinks the distance by at least about α times the least curvature."""
    least, most = model.terrain.curvatures
    distance = float(np.linalg.norm(model.terrain.best.theta)) * math.sqrt(most)  # in standard errors, at most
    return math.log(max(distance / model.tolerance, 1)) / (model.usual_alpha * least)
