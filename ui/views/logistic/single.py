"""One method: its fit beside its climb up ℓ."""

import numpy as np

from core import LIMITS
from core.arrays import Array
from ui.figures.style import Axis, figure, line, method_dot, method_line, twice
from ui.scene import Frames, Scene, Text
from ui.scene.model import Figure
from ui.state.view import View
from ui.text import number, numbers, percent, vector
from ui.views.logistic.model import Model
from ui.views.logistic.runs import Moment, Walk, trace_of, walk
from ui.views.logistic.sliders import climbing_scene
from ui.views.logistic.verdicts import verdict
from ui.work import remember

STEP_ZERO = 0.5  # where step 0 stands on a log axis
STEP_AXIS = Axis(
    "Step", 0.42, 1.2 * LIMITS.iterations, log=True,
    ticks={STEP_ZERO: "0", 1: "1", 10: "10", 100: "100", 1e3: "1k", 1e4: "10k", 1e5: "100k"},
)  # fmt: skip


def current_walk(view: View, model: Model, method: str) -> Walk:
    alpha = view.or_else("alpha", model.usual_alpha) if method == "ascent" else None
    trace_of(model, alpha, view["iterations"], view.go_on)
    return walk(model, None if alpha is None else np.array([alpha]), np.array([float(view["iterations"])]))


def single_scene(view: View, model: Model, drawing: bool) -> Scene:
    method = view["method"]

    def draw(model: Model, alphas: Array, steps: Array) -> Frames:
        return _frames(walk(model, alphas if method == "ascent" else None, steps), method)

    return climbing_scene(
        view, model, [method], draw, 0.0,
        name="logistic",
        key=(),
        figures={
            "fit": model.picture.figure("The fit", method, model.data.title, clicks=drawing),
            "likelihood": _likelihood_figure(model, method),
        },
        texts=[
            Text("sentence", "verdict"),
            Text("readout", "theta", "θ"),
            Text("readout", "likelihood", model.symbol),
            Text("readout", "loss", "Mean loss, −ℓ/m"),
            Text("readout", "accuracy", "Accuracy"),
            Text("readout", "gradient", "‖∇ℓ‖"),
            Text("formula", "formula"),
        ],
        actions=verdict(model, current_walk(view, model, method).moments[0])[2],
        notes=[],
        layout="wide-narrow",
    )  # fmt: skip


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
    sums = "∇ℓ = Σ (y − h(x)) x" + (" − λθ" if model.l2 else "")
    step = f"Step {trace.steps[row] + 1:,}{' would be' if moment.over else ''}{', on standardised features' if model.standardise else ''}"
    if alpha is not None:
        return (
            f"θ ← θ + α ∇ℓ,  {sums}.  On the mean form, the same step has α × m = {number(alpha * model.problem.m, 4)}.\n"
            f"{step}: {vector(theta, most=4)} + {number(alpha)} × {vector(gradient, most=4)} = {vector(theta + alpha * gradient, most=4)}"
        )
    rule = f"θ ← θ − H⁻¹∇ℓ,  {sums},  H = −Σ h(1 − h) x xᵀ{' − λI' if model.l2 else ''}\n"
    if row + 1 == len(trace.thetas):
        return f"{rule}No step follows step {trace.last_step:,}, where ∇ℓ = {vector(gradient, 3, most=4)}"
    after, halvings = trace.thetas[row + 1], int(trace.halvings[row + 1])
    full, share = (theta - after) * 2.0**halvings, f"(½)^{halvings} × " if halvings else ""
    return f"{rule}{step}{', halved' if halvings else ''}: {vector(theta, most=4)} − {share}{vector(full, most=4)} = {vector(after, most=4)}"
