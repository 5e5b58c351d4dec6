"""The home page's chart, and its one-click examples."""

from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np

from core import CURVES, LocalRegression
from core.arrays import Array
from scenes.figures.style import Axis, dots, figure, line
from scenes.live import Scene, Slider, stops
from scenes.settings import Settings
from scenes.work import remembered


class Example(NamedTuple):
    title: str
    notice: str
    page: str
    settings: dict[str, str | list[str]]

    @property
    def query(self) -> str:
        return urlencode(self.settings, doseq=True)


WELCOME = (
    "Watch locally weighted regression, logistic regression, gradient ascent and Newton's method at work. "
    "The fit follows the sliders as you drag."
)
EXAMPLES = [
    Example("τ too small", "The curve follows the noise, and predicts badly.", "local_regression", {"tau": "0.04"}),
    Example("τ too large", "The curve becomes the straight line.", "local_regression", {"tau": "5"}),
    Example(
        "α too small", "After 1,000 steps, ℓ is still far from the top.", "logistic_regression", {"alpha": "0.00002"}
    ),
    Example(
        "α too large", "Each step goes past the top, so ℓ goes up and down.", "logistic_regression", {"alpha": "0.25"}
    ),
    Example(
        "A zigzag that scaling removes",
        "Ascent jumps from side to side of a ridge, until you standardise.",
        "ascent_vs_newton",
        {"shape": "stretched", "standardise": "0", "alpha": "0.004", "iterations": "30"},
    ),
    Example(
        "Momentum calms the zigzag",
        "At the same α, steps from side to side cancel, and steps along the ridge add up.",
        "ascent_vs_newton",
        {
            "shape": "stretched",
            "standardise": "0",
            "alpha": "0.004",
            "iterations": "400",
            "momentum": "0.4",
            "racers": ["ascent", "momentum"],
        },
    ),
    Example(
        "A cloud that shrinks",
        "Stochastic steps jump around the top, less and less as α decays.",
        "ascent_vs_newton",
        {
            "racers": ["stochastic", "newton"],
            "row_alpha": "2",
            "batch_decay": "0.3",
            "iterations": "5000",
            "axis": "passes",
        },
    ),
    Example(
        "Separated classes",
        "ℓ has no maximum, until a penalty gives it one.",
        "logistic_regression",
        {"shape": "separable"},
    ),
    Example(
        "Newton going too far",
        "From a far start, full steps overshoot. Halving them fixes that.",
        "ascent_vs_newton",
        {"start": "typed", "start_theta": "-9, 4, -1", "halving": "0"},
    ),
    Example(
        "Six steps against thousands",
        "Raw features make ascent slow, but not Newton's method.",
        "ascent_vs_newton",
        {"standardise": "0", "noise": "0.4", "iterations": "20000"},
    ),
]


def _rows() -> tuple[Array, Array]:
    return CURVES["chirp"](160, 0.25, 1)


@remembered()
def _model() -> LocalRegression:
    return LocalRegression(*_rows())


def home_scene(settings: Settings) -> Scene:
    (X, y), model, at = _rows(), _model(), np.linspace(0, 10, 301)
    layers = [dots("rows", "ink/0.45", None, X[:, 0], y, 6), line("curve", "curve", x=at, width=3)]
    return Scene(
        name="home",
        settings=settings,
        figures={"fit": figure("Locally weighted regression", layers, Axis("x", 0, 10), Axis.around("y", y))},
        sliders=[Slider.of(settings, "tau", stops.logarithmic(0.03, 10), hint="drag it")],
        frames=lambda tau: {"fit.curve.y": model.curves(at, tau)},
        layout="small",
    )
