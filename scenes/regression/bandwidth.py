"""How good a τ is: the chart of error against τ, the read-outs and the sentence."""

import numpy as np

from core import LIMITS
from core.arrays import Array
from scenes.figures.style import Axis, dots, figure, line, marked, twice
from scenes.live import Action, Frames, Slider, Text
from scenes.live.scene import Figure
from scenes.regression.fit import LocalFit, rounded
from scenes.settings import Settings
from scenes.text import duration, numbers
from scenes.work import current_worker

TEXTS = [
    Text("sentence", "verdict"),
    Text("readout", "training", "Training error"),
    Text("readout", "loo", "Leave-one-out error", "curve"),
    Text("readout", "freedom", "Degrees of freedom"),
]
NEAR_BEST = 1.05


def slider(settings: Settings, fit: LocalFit, seconds: float) -> Slider:
    marks = ((fit.search.best, "best"),) if fit.search and not fit.search.edge else ()
    return Slider.of(settings, fit.setting, fit.tau_stops(), seconds=seconds, hint=fit.unit, marks=marks)


def error_figures(fit: LocalFit) -> dict[str, Figure]:
    if not (search := fit.search):
        return {}
    # Tiny τ can extrapolate wildly, so the top of the axis follows the straight line's error.
    top = 3 * max(search.loo[-1], search.training.max(), 1e-300)
    y = Axis(f"Mean {fit.error_kind} error", max(search.loo.min() / 4, top * 1e-12), top, log=True)
    x = Axis(f"{'Span' if fit.by_span else 'τ'}, {fit.unit}", *fit.model.tau_range, log=True)
    layers = [
        marked(line("training", "plain", "Training", search.taus, np.maximum(search.training, y.low / 10), dash="dot")),
        marked(line("loo", "curve", "Leave-one-out", search.taus, np.maximum(search.loo, y.low))),
        dots("best", "curve", "Best", [search.best], [max(search.loo.min(), y.low)], size=13, symbol="star")
        | {"cliponaxis": False},
        line("now", "ink/0.6", y=y.ends, width=1.5),
    ]
    return {"errors": figure(f"Error against {fit.symbol}", layers, x, y, about=fit.data.title)}


def error_frames(fit: LocalFit, taus: Array, digits: int) -> Frames:
    errors, waiting = fit.errors(taus), "not computed" if current_worker().asked else "…"
    frames: Frames = {
        name: [waiting] * len(taus) if errors is None else numbers(errors[row], digits)
        for row, name in enumerate(("training", "loo", "freedom"))
    }
    frames["verdict"], frames["verdict_tone"] = map(list, zip(*_verdicts(fit, taus), strict=True))
    return frames | ({"errors.now.x": twice(taus)} if fit.search else {})


def _verdicts(fit: LocalFit, taus: Array) -> list[tuple[str, str]]:
    if not (search := fit.search) or search.edge:
        return [(_without_a_best(fit), "plain")] * len(taus)
    it, best = "The span" if fit.by_span else "τ", fit.stated(search.best)
    right = f"{it} is about right: leave-one-out error is lowest at {best}.", "good"
    small = f"{it} is too small: the fit follows the noise, and predicts new rows worse than {best} does.", "warning"
    large = f"{it} is too large: the fit misses real bends, and predicts worse than {best} does.", "warning"
    ratios = np.interp(np.log(taus), np.log(search.taus), search.loo) / search.loo.min()
    return [
        right if ratio <= NEAR_BEST else small if tau < search.best else large
        for tau, ratio in zip(taus, ratios, strict=True)
    ]


def _without_a_best(fit: LocalFit) -> str:
    symbol = fit.symbol
    if not fit.search:
        seconds = fit.model.search_cost()
        wait = (
            f"about {duration(seconds)}" if seconds > LIMITS.work_seconds else f"over {duration(LIMITS.work_seconds)}"
        )
        return f"Finding the best {symbol} would take {wait} on these data, so it has not been done."
    if fit.search.edge == "high":
        return f"Leave-one-out error is lowest at the largest {symbol}: one fit to all the rows does best."
    alike = "neighbouring rows are alike, as in a time series"
    if fit.data.train.weights is not None:
        alike = "rows are repeated, and a weight counts as that many copies of its row"
    cause = f"Leave-one-out error is lowest at the smallest {symbol}. That happens when {alike}."
    return f"{cause} Choose {'the span' if fit.by_span else 'τ'} by the scale of the pattern that you want to see."


def actions(fit: LocalFit) -> list[Action]:
    if fit.search:
        return [Action(f"Use the best {fit.symbol}", {fit.setting: rounded(fit.search.best)})]
    return [Action(f"Find the best {fit.symbol}")] if fit.model.search_cost() <= LIMITS.requested_seconds else []
