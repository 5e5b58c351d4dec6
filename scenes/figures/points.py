"""The rows themselves."""

from core.arrays import Array
from scenes.figures.style import CLASS_MARKERS, Layer, dots


def marker_size(count: int) -> float:
    return 7 if count <= 300 else 5 if count <= 1_000 else 4


def class_points(x: Array, y: Array, labels: Array, names: tuple[str, str], shrink: float = 0) -> list[Layer]:
    size = marker_size(len(labels)) - shrink
    return [
        dots(colour, f"{colour}/0.85", name, x[labels == label], y[labels == label], size + label, symbol, hover=True)
        for label, ((colour, symbol), name) in enumerate(zip(CLASS_MARKERS, names, strict=True))
    ]
