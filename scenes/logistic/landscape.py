"""ℓ over two coefficients, as contours or a surface, with the paths of the methods on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from core.arrays import Array
from core.lazy import cached_property
from core.logistic import TOLERANCE, Newton, Run, begin, resume
from core.logistic.slices import Slice
from scenes.figures.maps import grid, outline
from scenes.figures.style import Axis, dots, figure, line, method_dot, method_line, method_steps
from scenes.live import Frames
from scenes.live.scene import Figure
from scenes.logistic.model import Features, Model
from scenes.logistic.paths import Path
from scenes.methods import Method
from scenes.settings import Settings
from scenes.text import for_plotly, theta_name
from scenes.work import Keyed, remembered

LEVELS = np.array([0.002, 0.008, 0.025, 0.06, 0.13, 0.27, 0.5, 1, 2, 4])  # of the climb from θ = 0 to the top
SURFACE_CELLS = 36
ASPECT = 2.8  # of the chart, so that a round hill looks round


@remembered("Climbing ℓ")
def _centre(features: Features, l2: float) -> Array:
    """The maximum or, under separation, an early Newton iterate."""
    terrain = features.terrain(l2)
    if terrain.best.has_maximum:
        return terrain.best.theta
    return resume(begin(Run(terrain, Newton(), TOLERANCE)), 4).thetas[-1]


@dataclass(frozen=True)
class Landscape(Keyed):
    model: Model
    axes: tuple[int, int]

    @classmethod
    def of(cls, model: Model, settings: Settings) -> "Landscape":
        n, across, up = model.problem.n, settings["across"], settings["up"]
        if across != up and max(across, up) <= n:
            return cls(model, (across, up))
        return cls(model, (1, 2) if n > 1 else (0, 1))

    @cached_property
    def slice(self) -> Slice:
        return Slice(self.model.problem, _centre(self.model.features, self.model.l2), self.axes)

    @property
    def standardised(self) -> bool:
        """Whether the axes are. The terms of a polynomial mix on the way to the data's units, so theirs stay so."""
        return self.model.features.standardise and self.model.features.curved

    @cached_property
    def units(self) -> Array:
        """Slopes are shown in the data's units. That only relabels the axes, so the hill keeps its fitted shape."""
        return np.ones(2) if self.standardised else self.model.map.to_data.diagonal()[list(self.axes)]

    @cached_property
    def window(self) -> Array:
        """The lower and upper corner, around zero, the centre and the start. Only a start far outside moves them."""
        centre, start = self.slice.centre[list(self.axes)], self.model.start[list(self.axes)]
        errors = np.linalg.norm(self.model.terrain.best.whitening[list(self.axes)], axis=1)
        half = np.maximum(0.95 * np.abs(centre), 2 * errors)
        if 1 / 10 < half[0] / half[1] < 10 * ASPECT:
            half = max(half[0] / ASPECT, half[1]) * np.array([ASPECT, 1])
        middle = 0.7 * centre
        if (np.abs(start - middle) > half).any():
            half *= 1.1 * (np.abs(start - middle) / half).max()
        return np.stack([middle - half, middle + half])

    def _axis(self, k: int) -> Axis:
        j, model = self.axes[k], self.model
        what = model.names[j - 1] if j else "θᵀx at the means" if model.features.standardise else "intercept"
        standardised = ", standardised" * self.standardised
        return Axis(f"{theta_name(j)}: {what}{standardised}", *(self.window[:, k] * self.units[k]).tolist())

    def theta_at(self, x: float, y: float) -> Array:
        """The θ under a click on the chart, standardised if the axes are and else in the data's units."""
        theta = self.slice.thetas(np.array([x, y]) / self.units)
        return theta if self.standardised else self.model.map.to_data_units(theta)

    def notes(self, surface: bool) -> list[str]:
        through = "the maximum" if self.model.has_maximum else "the θ that four Newton steps from zero reach"
        notes = []
        if self.model.problem.n > 1:
            notes.append(f"ℓ is shown on a slice through {through}, and the paths are projected onto it.")
        if self.slice.sampled:
            notes.append("The shape of ℓ is drawn from a sample of the rows.")
        if not surface:
            notes.append("Click the contours to start every method there.")
        return notes

    def contour_figure(self, methods: Sequence[Method]) -> Figure:
        layers = [line("contours", "ink/0.28", width=1), dots("top", "ink", size=11, symbol="star")]
        for method in methods:
            layers += [method_steps(method), method_dot(method)]
        title = f"Paths over the contours of {'penalised ℓ' if self.model.l2 else 'ℓ'}"
        return figure(title, layers, self._axis(0), self._axis(1), clicks=True, about=self.model.data.title)

    def surface_figure(self, methods: Sequence[Method]) -> Figure:
        x, y = self._axis(0), self._axis(1)
        heights = self._heights()
        floor = max(float(heights.min()), self.model.ceiling - 3 * self._rise)
        layers = [
            {
                "type": "surface",
                "x": np.linspace(x.low, x.high, SURFACE_CELLS),
                "y": np.linspace(y.low, y.high, SURFACE_CELLS),
                "z": heights.reshape(SURFACE_CELLS, -1),
                "colorscale": [[0, "@plain/1"], [1, "@paper/1"]],
                "cmin": floor,
                "cmax": self.model.ceiling + self._rise,
                "opacity": 0.85,
                "showscale": False,
                "hoverinfo": "skip",
            }
        ]
        for method in methods:
            path = method_line(method) | {"type": "scatter3d", "mode": "lines+markers", "marker": {"size": 2.5}}
            layers.append(path | {"line": method_line(method)["line"] | {"width": 5}})
        drawn = figure("Paths over the surface of ℓ", layers, x, y, about=self.model.data.title)
        ranges = [x.ends.tolist(), y.ends.tolist(), [floor, self.model.ceiling + 0.1 * self._rise]]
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
        return {"data": layers, "layout": layout | {"scene": scene, "margin": {"l": 0, "r": 0, "t": 0, "b": 0}}}

    def frames(self, paths: dict[str, Path], surface: bool) -> Frames:
        frames: Frames = {} if surface else dict(self._contours())
        for method, path in paths.items():
            points = path.along("thetas")[..., self.axes]
            for k, letter in enumerate("xy"):
                frames[f"paths.{method}.{letter}"] = path.curve(points[..., k] * self.units[k])
                if not surface:
                    frames[f"paths.{method}_now.{letter}"] = path.now(points[..., k] * self.units[k])
            if surface:
                frames[f"paths.{method}.z"] = path.curve(self.slice.values(points) + 0.02 * self._rise)
        return frames

    @property
    def _rise(self) -> float:
        return max(self.model.ceiling + self.model.m * np.log(2), 1.0)

    @remembered("Drawing ℓ")
    def _heights(self) -> Array:
        return self.slice.values(grid(self._axis(0), self._axis(1), SURFACE_CELLS) / self.units)

    @remembered("Drawing ℓ")
    def _contours(self) -> Frames:
        (left, bottom), (right, top) = self.window
        points = self.slice.rings(np.array([[left, bottom], [left, top], [right, bottom], [right, top]]))
        # The root of the gap is nearly a cone, which straight-line interpolation follows well.
        depth = np.sqrt(np.maximum(self.model.ceiling - self.slice.values(points), 0))
        xs, ys = np.moveaxis(points * self.units, -1, 0)
        contours = contour_generator(xs, ys, depth, line_type="ChunkCombinedOffset")
        lines = np.vstack(
            [np.vstack([outline(contours.lines(level)), [np.nan] * 2]) for level in np.sqrt(LEVELS * self._rise)]
        )
        top = self.slice.centre[list(self.axes)] * self.units * (1 if self.model.has_maximum else np.nan)
        return {
            f"paths.{uid}.{letter}": values[None, ..., k]
            for uid, values in (("contours", lines), ("top", top))
            for k, letter in enumerate("xy")
        }
