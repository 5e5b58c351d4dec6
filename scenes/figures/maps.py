"""Maps over two features, as stacked translucent regions. Unlike a heat map, these move without a full redraw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator

from core import logit
from core.arrays import Array
from scenes.figures.style import Axis, Layer, area, line
from scenes.live.scene import Frames, padded

# Each region is where one class has at least this probability.
SHADES = logit([0.5, 0.75, 0.9])
_REGIONS = [
    (f"{side}{k}", side, sign, z) for side, sign in (("negative", -1), ("positive", 1)) for k, z in enumerate(SHADES)
]
BEYOND = 4  # charts away. Other data may be shown on wider axes while Noise is dragged.
SHADING_NOTE = "The shading gets darker where the probability of a class passes 0.5, 0.75 and 0.9."


def probability_layers(colour: str, dash: str = "solid", named: bool = True) -> list[Layer]:
    regions = [area(uid, f"{side}/0.075") for uid, side, _, _ in _REGIONS]
    return [*regions, line("boundary", colour, "Boundary, h = ½" if named else None, width=2.5, dash=dash)]


def grid(x: Axis, y: Axis, count: int) -> Array:
    """count² points over the chart, row by row."""
    xs, ys = np.meshgrid(np.linspace(x.low, x.high, count), np.linspace(y.low, y.high, count))
    return np.column_stack([xs.ravel(), ys.ravel()])


def straight_frames(name: str, z: Array, x: Axis, y: Axis) -> Frames:
    """For a linear model, from θᵀx at the four points of grid(x, y, 2), (frames, 4). Each region is a half-plane."""
    middle, slope = z.mean(axis=1), np.column_stack([z[:, 1] - z[:, 0], z[:, 2] - z[:, 0]])
    steepness = np.hypot(*slope.T)
    normal = np.where(steepness[:, None] > 0, slope / np.maximum(steepness, 1e-300)[:, None], [1.0, 0.0])
    along = normal[:, ::-1] * [-1, 1]

    def corners(uid: str, level: float, forwards: Sequence[float], sideways: Sequence[float]) -> Frames:
        # In units of the chart's width and height, from its middle.
        reach = np.clip((level - middle) / np.maximum(steepness, 1e-100), -BEYOND, BEYOND)
        depth = reach[:, None] + forwards
        points = depth[..., None] * normal[:, None] + np.array(sideways)[:, None] * along[:, None]
        points[(steepness == 0) & (middle == level)] = np.nan
        return _placed(
            name, uid, x.ends.mean() + x.span * points[..., 0], y.ends.mean() + y.span * points[..., 1], x, y
        )

    frames = corners("boundary", 0.0, [0, 0], [-BEYOND, BEYOND])
    for uid, _, sign, level in _REGIONS:
        frames |= corners(uid, sign * level, [0, 0, *[2 * BEYOND * sign] * 2], [-BEYOND, BEYOND, BEYOND, -BEYOND])
    return frames


def curved_frames(name: str, z: Array, x: Axis, y: Axis) -> Frames:
    """For any model, from θᵀx on a square grid, (frames, count²)."""
    bands = {uid: (level, np.inf) if sign > 0 else (-np.inf, -level - 1e-12) for uid, _, sign, level in _REGIONS}
    return region_frames(name, z, x, y, bands, {"boundary": 0.0})


def region_frames(
    name: str, z: Array, x: Axis, y: Axis, bands: dict[str, tuple[float, float]], lines: dict[str, float]
) -> Frames:
    """The outline of each band of values, and each contour line, for z on a square grid, (frames, count²)."""
    count = round(z.shape[1] ** 0.5)
    xs, ys = np.meshgrid(np.linspace(x.low, x.high, count), np.linspace(y.low, y.high, count))
    shapes: dict[str, list[Array]] = {uid: [] for uid in bands | lines}
    for k, values in enumerate(z):
        if k and (values == z[k - 1]).all():
            for shape in shapes.values():
                shape.append(shape[-1])
            continue
        contours = contour_generator(
            xs, ys, values.reshape(count, count), fill_type="ChunkCombinedOffset", line_type="ChunkCombinedOffset"
        )
        for uid, (low, high) in bands.items():
            shapes[uid].append(outline(contours.filled(low, high)))
        for uid, level in lines.items():
            shapes[uid].append(outline(contours.lines(level)))
    frames: Frames = {}
    for uid, shape in shapes.items():
        frames |= _placed(name, uid, padded([s[:, 0] for s in shape]), padded([s[:, 1] for s in shape]), x, y)
    return frames


def outline(found: Any) -> Array:
    """contourpy's separate pieces as one list of points, (points, 2), with NaN between them."""
    (points,), (offsets,) = found
    return np.empty((0, 2)) if points is None else np.insert(points, offsets[1:-1].astype(int), np.nan, axis=0)


def _placed(name: str, uid: str, xs: Array, ys: Array, x: Axis, y: Axis) -> Frames:
    return {f"{name}.{uid}.x": x.plot(xs), f"{name}.{uid}.y": y.plot(ys)}
