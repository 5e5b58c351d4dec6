"""ℓ over two coefficients, as contours or a surface, with the paths of both methods on it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from contourpy import contour_generator

from core import newton
from core.arrays import Array
from core.logistic.slices import Slice
from ui.figures.maps import grid, outline
from ui.figures.style import METHODS, Axis, dots, figure, line, method_dot, method_line
from ui.scene import Frames
from ui.scene.model import Figure
from ui.text import for_plotly, theta_name
from ui.views.logistic.model import Model
from ui.views.logistic.runs import Walk
from ui.work import remember

T = TypeVar("T")

LEVELS = np.array([0.002, 0.008, 0.025, 0.06, 0.13, 0.27, 0.5, 1, 2, 4])  # of the climb from θ = 0 to the top
SURFACE_CELLS = 36
ASPECT = 2.4  # of the chart, so that a round hill looks round


def chosen_axes(model: Model, across: int, up: int) -> tuple[int, int]:
    n = model.problem.n
    return (across, up) if across != up and max(across, up) <= n else (1, 2) if n > 1 else (0, 1)


@dataclass(frozen=True, eq=False)
class Landscape:
    model: Model
    axes: tuple[int, int]

    @cached_property
    def slice(self) -> Slice:
        """Through the maximum or, under separation, through an early Newton iterate."""
        problem = self.model.problem
        if problem.best.has_maximum:
            return Slice(problem, problem.best.theta, self.axes)
        early = remember((*self.model.features_key, "early"), lambda: newton(problem, iterations=4).thetas[-1])
        return Slice(problem, early, self.axes)

    @cached_property
    def units(self) -> Array:
        """Slopes are shown in the data's units. That only relabels the axes, so the hill keeps its fitted shape."""
        return self.model.features.to_data.diagonal()[list(self.axes)] if self.model.degree == 1 else np.ones(2)

    @cached_property
    def window(self) -> Array:
        """The lower and upper corner, around zero, the centre and the start. Only a start far outside moves them."""
        centre, start = self.slice.centre[list(self.axes)], self.model.start[list(self.axes)]
        errors = np.linalg.norm(self.model.problem.best.whitening[list(self.axes)], axis=1)
        half = np.maximum(0.95 * np.abs(centre), 2 * errors)
        if 1 / 10 < half[0] / half[1] < 10 * ASPECT:
            half = max(half[0] / ASPECT, half[1]) * np.array([ASPECT, 1])
        middle = 0.7 * centre
        half *= max(1, 1.1 * (np.abs(start - middle) / half).max()) if (np.abs(start - middle) > half).any() else 1
        return np.stack([middle - half, middle + half])

    def _axis(self, k: int) -> Axis:
        j, model = self.axes[k], self.model
        what = model.names[j - 1] if j else "θᵀx at the means" if model.standardise else "intercept"
        standardised = ", standardised" if model.standardise and model.degree > 1 else ""
        return Axis(f"{theta_name(j)}: {what}{standardised}", *(self.window[:, k] * self.units[k]).tolist())

    def theta_at(self, x: float, y: float) -> Array:
        """The θ, in the data's units, under a click on the chart."""
        return self.model.features.to_data_units(self.slice.thetas(np.array([x, y]) / self.units))

    def notes(self, surface: bool) -> list[str]:
        through = "the maximum" if self.model.problem.best.has_maximum else "Newton's fourth step"
        notes = [f"ℓ is shown on a slice through {through}, and the paths are projected onto it."] * (
            self.model.problem.n > 1
        )
        notes += ["The shape of ℓ is drawn from a sample of the rows."] * self.slice.sampled
        return notes + ["Click the contours to start there."] * (not surface)

    def contour_figure(self) -> Figure:
        traces = [line("contours", "ink/0.28", width=1), dots("top", "ink", size=11, symbol="star")]
        for method in METHODS:
            traces += [method_line(method), method_dot(method)]
        traces[-2] |= {"mode": "lines+markers", "marker": {"size": 6, "symbol": "diamond", "color": "@newton"}}
        title = f"Paths over the contours of {'penalised ℓ' if self.model.l2 else 'ℓ'}"
        return figure(title, traces, self._axis(0), self._axis(1), clicks=True, about=self.model.data.title)

    def surface_figure(self) -> Figure:
        x, y = self._axis(0), self._axis(1)
        heights = self._remembered("surface", lambda: self.slice.values(grid(x, y, SURFACE_CELLS) / self.units))
        floor = max(float(heights.min()), self.model.ceiling - 3 * self._climb)
        traces = [
            {
                "type": "surface",
                "x": np.linspace(x.low, x.high, SURFACE_CELLS),
                "y": np.linspace(y.low, y.high, SURFACE_CELLS),
                "z": heights.reshape(SURFACE_CELLS, -1),
                "colorscale": [[0, "@plain/1"], [1, "@paper/1"]],
                "cmin": floor,
                "cmax": self.model.ceiling + self._climb,
                "opacity": 0.85,
                "showscale": False,
                "hoverinfo": "skip",
            }
        ]
        for method in METHODS:
            path = method_line(method) | {"type": "scatter3d", "mode": "lines+markers", "marker": {"size": 2.5}}
            traces.append(path | {"line": method_line(method)["line"] | {"width": 5}})
        drawn = figure("Paths over the surface of ℓ", traces, x, y, about=self.model.data.title)
        ranges = [x.ends.tolist(), y.ends.tolist(), [floor, self.model.ceiling + 0.1 * self._climb]]
        titles = [theta_name(self.axes[0]), theta_name(self.axes[1]), "ℓ"]
        scene: dict = {
            f"{letter}axis": {
                "title": {"text": for_plotly(title)},
                "range": ends,
                "gridcolor": "@ink/0.15",
                "nticks": 5,
            }
            for letter, title, ends in zip("xyz", titles, ranges, strict=True)
        }
        scene |= {
            "aspectratio": {"x": 1.5, "y": 1.2, "z": 0.6},
            "camera": {"eye": {"x": -0.8, "y": -1.55, "z": 0.6}, "center": {"z": -0.25}},
        }
        layout = {key: value for key, value in drawn["layout"].items() if key not in ("xaxis", "yaxis")}
        return {"data": traces, "layout": layout | {"scene": scene, "margin": {"l": 0, "r": 0, "t": 0, "b": 0}}}

    def frames(self, walks: dict[str, Walk], surface: bool) -> Frames:
        frames: Frames = {} if surface else dict(self._remembered("contours", self._contours))
        for method, path in walks.items():
            points = path.along("thetas")[..., self.axes]
            for k, letter in enumerate("xy"):
                frames[f"paths.{method}.{letter}"] = path.curve(points[..., k] * self.units[k])
                if not surface:
                    frames[f"paths.{method}_now.{letter}"] = path.now(points[..., k] * self.units[k])
            if surface:
                frames[f"paths.{method}.z"] = path.curve(self.slice.values(points) + 0.02 * self._climb)
        return frames

    @property
    def _climb(self) -> float:
        return max(self.model.ceiling + self.model.problem.m * np.log(2), 1.0)

    def _remembered(self, name: str, compute: Callable[[], T]) -> T:
        return remember((*self.model.features_key, self.model.l2, name, self.axes, self.window.tobytes()), compute)

    def _contours(self) -> Frames:
        (left, bottom), (right, top) = self.window
        points = self.slice.rings(np.array([[left, bottom], [left, top], [right, bottom], [right, top]]))
        # The root of the gap is nearly a cone, which straight-line interpolation follows well.
        depth = np.sqrt(np.maximum(self.model.ceiling - self.slice.values(points), 0))
        xs, ys = np.moveaxis(points * self.units, -1, 0)
        contours = contour_generator(xs, ys, depth, line_type="ChunkCombinedOffset")
        lines = np.vstack(
            [np.vstack([outline(contours.lines(level)), [np.nan] * 2]) for level in np.sqrt(LEVELS * self._climb)]
        )
        top = self.slice.centre[list(self.axes)] * self.units * (1 if self.model.problem.best.has_maximum else np.nan)
        return {
            f"paths.{uid}.{letter}": values[None, ..., k]
            for uid, values in (("contours", lines), ("top", top))
            for k, letter in enumerate("xy")
        }
