"""How good a τ is: the chart of error against τ, the read-outs and the sentence."""

import numpy as np

from core import LIMITS
from core.arrays import Array
from scenes.figures.style import Axis, dots, figure, line, marked, twice
from scenes.live import Action, Frames, Slider, Text
from scenes.live.scene import Figure
from scenes.regression.fit import LocalFit, rounded
from scenes.settings import Settings
from scenes.text import duration, number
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
    return Slider.of(settings, "tau", fit.tau_stops(), seconds=seconds, hint=f"in {fit.unit}", marks=marks)


def error_figures(fit: LocalFit) -> dict[str, Figure]:
    if not (search := fit.search):
        return {}
    # Tiny τ can extrapolate wildly, so the top of the axis follows the straight line's error.
    top = 3 * max(search.loo[-1], search.training.max(), 1e-300)
    y = Axis("Mean squared error", max(search.loo.min() / 4, top * 1e-12), top, log=True)
    x = Axis(f"τ, in {fit.unit}", *fit.model.tau_range, log=True)
    layers = [
        marked(line("training", "plain", "Training", search.taus, np.maximum(search.training, y.low / 10), dash="dot")),
        marked(line("loo", "curve", "Leave-one-out", search.taus, np.maximum(search.loo, y.low))),
        dots("best", "curve", "Best", [search.best], [max(search.loo.min(), y.low)], size=13, symbol="star")
        | {"cliponaxis": False},
        line("now", "ink/0.6", y=y.ends, width=1.5),
    ]
    return {"errors": figure("Error against τ", layers, x, y, about=fit.data.title)}


def error_frames(fit: LocalFit, taus: Array, digits: int) -> Frames:
    errors, waiting = fit.errors(taus), "not computed" if current_worker().asked else "…"
    frames: Frames = {
        name: [number(getattr(each, field), digits) for each in errors] if errors else [waiting] * len(taus)
        for name, field in [("training", "training"), ("loo", "loo"), ("freedom", "degrees_of_freedom")]
    }
    frames["verdict"], frames["verdict_tone"] = map(list, zip(*_verdicts(fit, taus), strict=True))
    return frames | ({"errors.now.x": twice(taus)} if fit.search else {})


def _verdicts(fit: LocalFit, taus: Array) -> list[tuple[str, str]]:
    if not (search := fit.search):
        seconds = fit.model.search_cost()
        wait = (
            f"about {duration(seconds)}" if seconds > LIMITS.work_seconds else f"over {duration(LIMITS.work_seconds)}"
        )
        return [(f"Finding the best τ would take {wait} on these data, so it has not been done.", "plain")] * len(taus)
    best = number(search.best)
    if search.edge == "low":
        alike = "neighbouring rows are alike, as in a time series"
        if fit.data.train.weights is not None:
            alike = "rows are repeated, and a weight counts as that many copies of its row"
        cause = f"Leave-one-out error is lowest at the smallest τ. That happens when {alike}."
        return [(f"{cause} Choose τ by the scale of the pattern that you want to see.", "plain")] * len(taus)
    if search.edge == "high":
        return [("Leave-one-out error is lowest at the largest τ: one fit to all the rows does best.", "plain")] * len(
            taus
        )
    ratios = np.interp(np.log(taus), np.log(search.taus), search.loo) / search.loo.min()
    return [
        (f"τ is about right: leave-one-out error is lowest at τ = {best}.", "good")
        if ratio <= NEAR_BEST
        else (
            f"τ is too small: the fit follows the noise, and predicts new rows worse than τ = {best} does.",
            "warning",
        )
        if tau < search.best
        else (f"τ is too large: the fit misses real bends, and predicts worse than τ = {best} does.", "warning")
        for tau, ratio in zip(taus, ratios, strict=True)
    ]


def actions(fit: LocalFit) -> list[Action]:
    if fit.search:
        return [Action("Use the best τ", {"tau": rounded(fit.search.best)})]
    return [Action("Find the best τ")] if fit.model.search_cost() <= LIMITS.requested_seconds else []
