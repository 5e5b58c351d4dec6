"""A movable line, with its error and its log-likelihood."""

import numpy as np

from core.arrays import Array
from core.lessons.noise import NOISES, Noise, noisy_line
from scenes.figures.style import Axis, area, dots, figure, line, marked, segments, twice
from scenes.live import Action, Frames, Line, Scene, Slider, Text, stops
from scenes.settings import Settings
from scenes.text import number, numbers

X, Y = Axis("x", -3.4, 3.9), Axis("y", -2.5, 6.5)
SLOPE = Axis("Slope θ₁", -0.5, 1.9)
BELLS_AT = np.array([-2.5, 0.0, 2.5])
SPREAD = np.r_[-3, np.linspace(-3, 3, 25), 3]  # in units of σ, with the ends doubled to close the shape
_NUMBERS = r"${} = −#0 \log #1 − \frac{\query{#2}}{#3} = \query{#4}$"
LIKELIHOODS = {  # by the power of the noise
    2: Line(r"$ℓ = −m \log(\sqrt{2π} σ) − \frac{\sum (y − θ^T x)^2}{2σ^2}$ " + _NUMBERS),
    1: Line(r"$ℓ = −m \log(\sqrt{2} σ) − \frac{\sum |y − θ^T x|}{σ / \sqrt{2}}$ " + _NUMBERS),
}


def least_squares_scene(settings: Settings) -> Scene:
    noise, (x, y) = NOISES[settings["noise"]], noisy_line()
    squared, best, slopes = noise.power == 2, noise.best_line(x, y), np.linspace(SLOPE.low, SLOPE.high, 61)
    name = "Squared error" if squared else "Absolute error"
    least = float(noise.error(x, y, best[:1], best[1:])[0])

    def frames(slope: Array, intercept: Array, sigma: Array) -> Frames:
        def height(at: Array) -> Array:
            return intercept[:, None] + slope[:, None] * at

        error, along = noise.error(x, y, intercept, slope), noise.error(x, y, intercept[:, None], slopes)
        value, peak = noise.log_likelihood(error, len(x), sigma), twice(noise.best_slope(x, y, intercept))
        residuals = sigma[:, None] * SPREAD
        bell = 1.3 * noise.density(residuals, sigma[:, None]) * np.r_[0, np.ones(len(SPREAD) - 2), 0]
        return {
            "fit.line.y": height(X.ends),
            "fit.residuals.y": segments(y, height(x)),
            "fit.bells.x": segments(*(BELLS_AT + bell.T[..., None])),
            "fit.bells.y": segments(*(height(BELLS_AT) + residuals.T[..., None])),
            "error.curve.y": along,
            "likelihood.curve.y": noise.log_likelihood(along, len(x), sigma[:, None]),
            **{f"{chart}.best.x": peak for chart in ("error", "likelihood")},
            **{f"{chart}.now.x": slope for chart in ("error", "likelihood")},
            "error.now.y": error,
            "likelihood.now.y": value,
            "error": numbers(error),
            "likelihood": numbers(value),
            "verdict": [_sentence(name, each, least) for each in error],
            "formula": [
                _formula(noise, len(x), *each) for each in zip(*np.broadcast_arrays(error, value, sigma), strict=True)
            ],
        }

    def profile(title: str, axis: Axis) -> dict:
        layers = [
            line("best", "plain", y=axis.ends, width=1.5, dash="dot"),
            marked(line("curve", "curve", x=slopes)),
            dots("now", "query"),
        ]
        return figure(f"{title} by slope", layers, SLOPE, axis)

    layers = [
        area("bells", "query/0.3", f"{settings['noise'].capitalize()} noise"),
        line("residuals", "plain", "Residuals", x=segments(x, x), width=1),
        line("line", "curve", "θᵀx", x=X.ends, width=2.5),
        dots("rows", "ink/0.8", None, x, y, 7),
    ]
    solve = "Solve the normal equation" if squared else "Find the least absolute error"
    return Scene(
        name="least_squares",
        settings=settings,
        figures={
            "fit": figure("A line, and the noise around it", layers, X, Y),
            "error": profile(name, Axis("Error", 0, 150 if squared else 55)),
            "likelihood": profile("Log-likelihood", Axis("ℓ", -110, -15)),
        },
        sliders=[
            Slider.of(settings, "slope", stops.linear(SLOPE.low, SLOPE.high)),
            Slider.of(settings, "intercept", stops.linear(0.5, 3.5)),
            Slider.of(settings, "sigma", stops.logarithmic(0.4, 4)),
        ],
        frames=frames,
        texts=[
            Text("sentence", "verdict"),
            Text("readout", "error", name, "query"),
            Text("readout", "likelihood", "ℓ", "query"),
            Text("formula", "formula", lines=[LIKELIHOODS[noise.power]]),
        ],
        actions=[Action(solve, {"intercept": float(f"{best[0]:.8g}"), "slope": float(f"{best[1]:.8g}")})],
        layout="lesson",
    )


def _sentence(name: str, error: float, least: float) -> str:
    if error < least * (1 + 1e-6):
        return f"This is the best line. The same θ gives the least {name.lower()} and the greatest ℓ."
    return f"The {name.lower()} is {number(error - least)} above that of the best line."


def _formula(noise: Noise, m: int, error: float, value: float, sigma: Array) -> str:
    return LIKELIHOODS[noise.power](str(m), *numbers(np.r_[noise.height(sigma), error, noise.width(sigma), value]))
