"""One method: its fit beside its climb up ℓ."""

from functools import partial

import numpy as np

from core import LIMITS
from core.arrays import Array
from ui.figures.style import Axis, figure, line, method_dot, method_line, twice
from ui.scene import Frames, Scene, Text
from ui.scene.model import Figure
from ui.state.view import View
from ui.text import number, numbers, percent, vector
from ui.views.logistic.model import Model
from ui.views.logistic.runs import Moment, Walk, walk
from ui.views.logistic.sliders import climb
from ui.views.logistic.verdicts import verdict
from ui.work import remember

STEP_ZERO = 0.5  # where step 0 stands on a log axis
STEP_AXIS = Axis(
    "Step", 0.42, 1.2 * LIMITS.iterations, log=True,
    ticks={STEP_ZERO: "0", 1: "1", 10: "10", 100: "100", 1e3: "1k", 1e4: "10k", 1e5: "100k"},
)  # fmt: skip


def single_scene(view: View, model: Model, drawing: bool) -> Scene:
    method = view["method"]

    def draw(model: Model, alphas: Array, steps: Array) -> Frames:
        return _frames(walk(model, alphas if method == "ascent" else None, steps), method)

    key, sliders, frames, moments = climb(view, model, [method], draw)
    return Scene(
        name="logistic",
        key=key,
        sliders=sliders,
        frames=frames,
        figures={
            "fit": model.picture.figure("The fit", method, model.data.title, clicks=drawing),
            "likelihood": _likelihood_figure(model, method),
        },
        texts=[
            Text("sentence", "verdict"),
            Text("readout", "theta", "θ"),
            Text("readout", "likelihood", model.symbol),
            Text("readout", "loss", "Mean loss, −ℓ/m"),
            Text("readout", "accuracy", "Accuracy at h = ½"),
            Text("readout", "gradient", "‖∇ℓ‖"),
            Text("formula", "formula"),
        ],
        actions=verdict(model, moments[method]).actions,
        notes=model.notes,
        layout="wide-narrow",
        main="iterations",
    )


def _likelihood_figure(model: Model, method: str) -> Figure:
    starts = np.stack([model.start, 0 * model.start])
    low = remember((*model.settings_key, model.l2, "low"), lambda: float(model.problem.fast.values(starts).min()))
    # A penalty moves the maximum anywhere between ℓ(0) and 0, and the axis must hold still while it does.
    top = 0.0 if model.l2 else model.ceiling
    rise = max(top - low, 1e-6 * abs(low))
    y = Axis(model.symbol, low - 0.12 * rise, top + 0.08 * rise)
    traces = [
        line(
            "maximum",
            "plain",
            "Maximum" if model.problem.best.has_maximum else None,
            STEP_AXIS.ends,
            width=1.5,
            dash="dot",
        ),
        line("cursor", "ink/0.3", y=y.ends, width=1),
        method_line(method),
        method_dot(method),
    ]
    return figure(f"{'Penalised log' if model.l2 else 'Log'}-likelihood", traces, STEP_AXIS, y, about=model.data.title)


def _frames(path: Walk, method: str) -> Frames:
    model, problem = path.model, path.model.problem
    places, values, gradients = (
        np.maximum(path.along("steps"), STEP_ZERO),
        path.now(path.values),
        path.now(path.along("gradients")),
    )
    sentences, tones, _ = zip(*(verdict(model, moment) for moment in path.moments), strict=True)
    unpenalised = values + np.vecdot(path.thetas * problem.penalty, path.thetas) / 2
    return model.picture.fit_frames("fit", model.features, path.thetas) | {
        f"likelihood.{method}.x": path.curve(places),
        f"likelihood.{method}.y": path.curve(path.values),
        f"likelihood.{method}_now.x": path.now(places),
        f"likelihood.{method}_now.y": values,
        "likelihood.cursor.x": twice(np.maximum(path.steps, STEP_ZERO)),
        "likelihood.maximum.y": twice(model.ceiling if problem.best.has_maximum else np.nan),
        "verdict": list(sentences),
        "verdict_tone": list(tones),
        "theta": [vector(theta, most=5) for theta in model.features.to_data_units(path.thetas)],
        "likelihood": numbers(values, 7),
        "loss": numbers(-unpenalised / problem.m, 5),
        "accuracy": [percent(share) for share in path.accuracies()],
        "gradient": numbers(np.linalg.norm(gradients, axis=1), 3),
        "formula": [update_rule(model, moment) for moment in path.moments],
    }


def update_rule(model: Model, moment: Moment) -> str:
    """The next step, with its numbers filled in."""
    trace, row = moment.trace, moment.row
    theta, gradient, alpha = trace.thetas[row], trace.gradients[row], trace.alpha
    sums, show = "∇ℓ = Σ (y − h(x)) x" + " − λθ" * bool(model.l2), partial(vector, most=4)
    step = f"Step {trace.steps[row] + 1:,}" + " would be" * moment.over + ", standardised" * model.standardise
    if alpha is not None:
        mean_form = f"On the mean form, the same step has α × m = {number(alpha * model.problem.m, 4)}."
        filled = f"{show(theta)} + {number(alpha)} × {show(gradient)} = {show(theta + alpha * gradient)}"
        return f"θ ← θ + α ∇ℓ,  {sums}.  {mean_form}\n{step}: {filled}"
    rule = f"θ ← θ − H⁻¹∇ℓ,  {sums},  H = −Σ h(1 − h) x xᵀ" + " − λI" * bool(model.l2)
    if row + 1 == len(trace.thetas):
        return f"{rule}\nNo step follows step {trace.last_step:,}, where ∇ℓ = {show(gradient)}"
    after, share = trace.thetas[row + 1], 2 ** int(trace.halvings[row + 1])
    halved = f" / {share:,}, halved so that ℓ does not fall," * (share > 1)
    return f"{rule}\n{step}: {show(theta)} − {show((theta - after) * float(share))}{halved} = {show(after)}"
