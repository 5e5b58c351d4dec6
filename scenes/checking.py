"""Check my numbers: the boxes that a student fills in, and a scene with the cause and both sets of numbers."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from core import DataError, Diagnosis, Task, costs, diagnose, diagnose_local, polynomial_features, polynomial_names
from core.arrays import Array
from core.diagnosis import read_printed
from core.polynomial import Term
from scenes.controls import Control
from scenes.data.parts import Data
from scenes.figures.style import Axis, dots, figure, line, marked
from scenes.live import Frames, Scene, Text, table
from scenes.live.scene import Figure
from scenes.logistic.model import extra_terms
from scenes.regression.fit import LocalFit
from scenes.settings import Settings
from scenes.settings.kinds import TINY, Setting, real, whole
from scenes.state.events import Asked
from scenes.state.state import State
from scenes.text import theta_name, typable
from scenes.work import Keyed, remembered

PREFIX = "\tcheck "  # The boxes share the state's texts with those of Predict, and no column's name starts with a tab.
MOST_STEPS = 100_000
METHODS = {"ascent": "Gradient ascent", "newton": "Newton's method"}
ONLY_THE_LECTURES = (
    "The usual mistakes are replayed on the lecture's fit: one curve with a fixed τ, and no robust passes. "
    "Choose that under Model."
)
ABOUT = {
    Task.regression: "Paste your program's predictions, and the points where you made them. Fitscope fits the same "
    "training rows with local lines, and then tries the usual mistakes.",
    Task.classification: "Paste θ after some step, or a list of θ with one step on each line. Fitscope runs the same "
    "training rows from zero, with raw features, and then tries the usual mistakes.",
}


@dataclass(frozen=True)
class Pasted(Keyed):
    """What follows from a student's own numbers is remembered for them alone."""

    text: str

    private: ClassVar[bool] = True


class Checked(NamedTuple):
    found: Diagnosis
    figures: dict[str, Figure]
    used: str  # the settings that the numbers were checked with, in words


def _typed(state: State, name: str) -> str:
    return state.asked.get((state.scope, PREFIX + name), "").strip()


def _method(state: State) -> str:
    """Until the student says, it is the one that the page was set to."""
    return _typed(state, "method") or ("newton" if state.settings["method"] == "newton" else "ascent")


def check_controls(state: State) -> list[Control]:
    def box(kind: str, name: str, label: str, example: str = "", **more: object) -> Control:
        fields = {"value": _typed(state, name), "example": example, "event": lambda text: Asked(PREFIX + name, text)}
        return Control(kind, f"check_{name}", label, **fields | more)  # type: ignore[arg-type]

    if state.scope == Task.regression:
        return [
            box("lines", "numbers", "Your predictions, as your program prints them", "[0.8414 0.9093 0.1411]"),
            box("lines", "at", "At these values of x", "[1 2 3]"),
            box("text", "tau", "Your τ", "The slider's"),
        ]
    method = _method(state)
    return [
        box("lines", "numbers", "Your θ, as your program prints it", "[-0.13558  0.14986  0.03335]"),
        box("segments", "method", "Your method", value=method, options=METHODS),
        *[box("text", "alpha", "Your α", "The slider's")] * (method == "ascent"),
        box("text", "step", "After how many steps", "The slider's, or as in your list"),
    ]


def _number(state: State, name: str, setting: Setting) -> float | None:
    try:
        return setting.parse([_typed(state, name)])
    except ValueError as needed:
        raise DataError(f"{setting.label} needs {needed}.") from None


def check_scene(state: State, settings: Settings, data: Data) -> Scene | None:
    """None until there is something to check. Raises DataError if the boxes cannot be used as they are."""
    if not (numbers := Pasted(_typed(state, "numbers"))).text:
        return None
    if data.train.weights is not None:
        raise DataError("The usual mistakes are replayed on rows without weights, so choose data that have none.")
    check = _check_predictions if data.task == Task.regression else _check_theta
    found, figures, used = check(state, settings, data, numbers)
    lines = [["Yours is like", "Ours has"], *([mistake.wrong, mistake.right] for mistake in found.mistakes)]
    frame: Frames = {
        "cause": [found.sentence],
        "cause_tone": ["warning" if found.causes else "good"],
        "code": [table(lines)],
    }
    return Scene(
        name="check",
        settings=settings,
        data=data,
        also=(numbers, frame),
        figures=figures,
        sliders=[],
        frames=lambda: frame,
        texts=[Text("sentence", "cause"), *[Text("table", "code", "The lines that differ")] * bool(found.mistakes)],
        notes=[f"This is for {len(data.train.y):,} training rows, with {used}."],
        layout="check",
    )


def _check_predictions(state: State, settings: Settings, data: Data, numbers: Pasted) -> Checked:
    fit = LocalFit.of(settings, data)
    if fit.by_span or fit.robust or fit.by_group:
        raise DataError(ONLY_THE_LECTURES)
    tau = _number(state, "tau", real("Your τ", None, TINY)) or settings["tau"]
    at = _queries(_typed(state, "at"), len(data.train.features))
    found = _local(data, at, numbers, tau)
    used = f"τ = {typable(tau)}"
    if data.roles.logs or data.roles.roots:
        used += ". Your x and your predictions are taken to be transformed too"
    return Checked(found, _curve_figures(data, at, found), used)


def _check_theta(state: State, settings: Settings, data: Data, numbers: Pasted) -> Checked:
    alpha, l2, mean = None, settings["l2"], settings["form"] == "mean"
    if _method(state) == "ascent":
        alpha = _number(state, "alpha", real("Your α", None, TINY)) or settings["alpha"]
    step = _number(state, "step", whole("The number of steps", None, 0, MOST_STEPS))
    terms = settings["degree"], extra_terms(settings, data)
    after = partial(_logistic, data, terms, l2, numbers, alpha=alpha, mean=mean)
    try:
        found = after(None if step is None else int(step))
    except DataError:  # One θ that is not the maximum may be that of the step on the slider.
        if step is not None or (found := after(settings["iterations"] or 0)).causes == ("unknown",):
            raise
    used = f"α = {typable(alpha)} on the {'mean loss' if mean else 'summed ℓ'}" if alpha else "Newton's method"
    if l2:
        used += f" and λ = {typable(l2)}"
    return Checked(found, _path_figures(["intercept", *polynomial_names(data.train.features, *terms)], found), used)


def _queries(text: str, n: int) -> Array:
    if not text:
        raise DataError("Also give the values of x at which you made these predictions.")
    values = read_printed(text).values
    if len(values) % n:
        raise DataError(f"Each x needs {n} numbers, one for each feature, and there are {len(values):,} in all.")
    return values.reshape(-1, n)


@remembered(
    "Replaying mistakes",
    lambda data, at, numbers, tau: 4 * costs.plain_fits(len(data.train.y), at.shape[1], 2, len(at)),
)
def _local(data: Data, at: Array, numbers: Pasted, tau: float) -> Diagnosis:
    return diagnose_local(data.train.X, data.train.y, at, numbers.text, tau)


@remembered("Replaying mistakes")
def _logistic(
    data: Data,
    terms: tuple[int, tuple[Term, ...]],
    l2: float,
    numbers: Pasted,
    step: int | None,
    alpha: float | None,
    mean: bool,
) -> Diagnosis:
    return diagnose(polynomial_features(data.train.X, *terms), data.train.y, numbers.text, step, alpha, l2, mean)


def _finite(values: Array) -> Array:
    return values[np.abs(values) < 1e100]


def _pair(
    title: str,
    x: Axis,
    ours: tuple[Array, Array],
    theirs: tuple[Array, Array] | None,
    typed: tuple[Array, Array],
    up: str,
) -> Figure:
    layers = [marked(line("ours", "ascent", "Ours", *ours, width=2.5))]
    layers += [marked(line("theirs", "query", "With that cause", *theirs, dash="dash"))] if theirs else []
    layers.append(dots("typed", "query", "Yours", *typed, size=9, symbol="x"))
    return figure(title, layers, x, Axis.around(up, _finite(np.r_[ours[1], typed[1], 0 if not theirs else theirs[1]])))


def _path_figures(names: list[str], found: Diagnosis) -> dict[str, Figure]:
    """The intercept and the first slopes, each against the step."""

    def thinned(thetas: Array, j: int) -> tuple[Array, Array]:
        steps = np.unique(np.linspace(0, len(thetas) - 1, 400).round().astype(int))
        return steps.astype(float), thetas[steps, j]

    x, replayed = Axis.around("Step", [0, max(found.steps[-1], 1)]), found.replayed if found.causes else None
    return {
        f"theta{j}": _pair(
            f"{theta_name(j)}: {name}",
            x,
            thinned(found.true, j),
            None if replayed is None else thinned(replayed, j),
            (found.steps[-400:], found.typed[-400:, j]),
            theta_name(j),
        )
        for j, name in enumerate(names[:3])
    }


def _curve_figures(data: Data, at: Array, found: Diagnosis) -> dict[str, Figure]:
    alone = at.shape[1] == 1
    places = at[:, 0] if alone else np.arange(1.0, len(at) + 1)
    order, x = np.argsort(places), Axis.around(data.train.features[0] if alone else "Query", places)
    chart = _pair("Predictions", x, (places[order], found.true[order]), None, (places, found.typed), data.train.target)
    chart["data"].insert(1, dots("right", "ascent", None, places, found.true, size=7))
    return {"predictions": chart}
