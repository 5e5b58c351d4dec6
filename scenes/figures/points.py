"""The rows themselves."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.column import label
from scenes.data.parts import Data
from scenes.figures.style import CLASS_MARKERS, Layer, dots
from scenes.text import for_plotly, number, shortened

SMALLEST, LARGEST = 4.0, 22.0  # markers of weighted rows, in pixels
MOST_SPELLED = 4  # features
WEIGHT_NOTE = "The area of a point shows its weight."


class Looks(NamedTuple):
    """What sets each drawn row apart: its number in its table and, where the data have them, its weight and label.

    Where an axis is transformed, a place on it is not the row's value, so `values` spells those out.
    """

    numbers: np.ndarray
    weights: Array | None = None
    labels: list[str] | None = None
    values: list[str] | None = None

    @classmethod
    def of(cls, data: Data, rows: np.ndarray) -> "Looks":
        weights, numbers = data.train.weights, data.parts().rows["training"].numbers[rows]
        return cls(numbers, None if weights is None else weights[rows], data.labels(numbers), _values(data, rows))

    def notes(self) -> list[str]:
        return [WEIGHT_NOTE] * (self.weights is not None)

    def applied(self, layer: Layer, which: np.ndarray | slice = slice(None), share: Array | float = 1.0) -> Layer:
        """To a layer of markers for some of the rows, each of which stands for that `share` of its row's weight."""
        lines = [] if self.labels is None else [[for_plotly(shortened(text)) for text in self.labels]]
        if self.weights is not None:
            weights = self.weights * share
            sizes = np.maximum(LARGEST * np.sqrt(weights / self.weights.max()), SMALLEST)
            scale = min(1.0, 2 * marker_size(len(sizes)) / np.median(sizes))  # Equal weights need no large points.
            layer = layer | {"marker": layer["marker"] | {"size": np.maximum(scale * sizes[which], SMALLEST)}}
            lines.append([f"weight {number(weight)}" for weight in weights.tolist()])
        numbers = self.numbers[which]
        # A row that was drawn has a negative number, which would mean nothing to the visitor.
        rows = numbers if (numbers > 0).all() else [k if k > 0 else "that you drew" for k in numbers.tolist()]
        lines += [self.values] if self.values else []
        place = "" if self.values else "<br>(%{x}, %{y})"
        hover = "Row %{customdata}" + "<br>%{text}" * bool(lines) + f"{place}<extra></extra>"
        layer = layer | {"customdata": rows, "hoverinfo": "all", "hovertemplate": hover}
        if lines:
            texts = np.array(["<br>".join(parts) for parts in zip(*lines, strict=True)], dtype=object)
            layer["text"] = texts[which].tolist()
        return layer


def _values(data: Data, rows: np.ndarray) -> list[str] | None:
    roles = data.roles
    if not (roles.logs or roles.roots):
        return None
    table = data.parts().rows["training"].table.part([*roles.features[:MOST_SPELLED], roles.target], rows)
    cells = [
        [f"{shortened(name, 20)} = {label(cell)}" for cell in column.cells()] for name, column in table.columns.items()
    ]
    return ["<br>".join(map(for_plotly, row)) for row in zip(*cells, strict=True)]


def marker_size(count: int) -> float:
    return 7 if count <= 300 else 5 if count <= 1_000 else 4


def class_members(labels: Array, in_both: bool) -> list[np.ndarray]:
    """Which rows each class's layer draws. A share goes with its larger class or, with `in_both`, with each."""
    return [labels < 1, labels > 0] if in_both else [labels < 0.5, labels >= 0.5]


def class_points(
    x: Array, y: Array, labels: Array, names: tuple[str, str], looks: Looks, in_both: bool = False, shrink: float = 0
) -> list[Layer]:
    size, layers = marker_size(len(labels)) - shrink, []
    for k, which in enumerate(class_members(labels, in_both)):
        colour, symbol = CLASS_MARKERS[k]
        layer = dots(colour, f"{colour}/0.85", names[k], x[which], y[which], size + k, symbol)
        layers.append(looks.applied(layer, which, np.abs(1 - k - labels) if in_both else 1.0))
    return layers
