"""How time and memory grow from 100,000 to 1,000,000 rows."""

from collections.abc import Callable
from functools import partial

import numpy as np

import core
from benchmarks.harness import milliseconds, peak_megabytes, seconds
from core.arrays import Array

Rows = tuple[Array, Array]


def _curve(X: Array, y: Array) -> Array:
    return core.LocalRegression(X, y).predict(np.linspace(0, 10, 401), 0.2)


def _flagged(m: int) -> Rows:
    """A rare flag that only class 1 has."""
    X, y = core.CLASSES["overlapping"](m)
    return np.column_stack([X, y * (np.arange(m) % 101 == 1)]), y


WORK: dict[str, tuple[Callable[[int], Rows], Callable[[Array, Array], object]]] = {
    "LWR curve": (core.CURVES["sine"], _curve),
    "`fit_logistic`": (core.CLASSES["overlapping"], core.fit_logistic),
    "`fit_logistic`, separated": (core.CLASSES["separable"], core.fit_logistic),
    "`fit_logistic`, quasi-separated": (_flagged, core.fit_logistic),
}


def main() -> None:
    print("| Work | 100,000 rows | 1,000,000 rows | Extra memory / data, at 1,000,000 |\n|---|---|---|---|")
    for name, (make, fit) in WORK.items():
        small, large = make(100_000), make(1_000_000)
        times = " | ".join(milliseconds(seconds(partial(fit, *rows))) for rows in (small, large))
        share = peak_megabytes(partial(fit, *large)) * 1e6 / sum(part.nbytes for part in large)
        print(f"| {name} | {times} | {share:.1f} |", flush=True)
    _diagnoses()


def _diagnoses() -> None:
    X, y = core.CLASSES["overlapping"](1_000, seed=9)
    mean_form = core.gradient_ascent(core.LogisticProblem(X, y), 1e-4 / 1_000, 1_000).thetas[-1]
    print("\n| `diagnose`, 1,000 rows and steps | Time |\n|---|---|")
    for name, theta in (("One mistake", mean_form), ("No known mistake", np.array([1.2345, 2.3456, 3.4567]))):
        print(f"| {name} | {milliseconds(seconds(partial(core.diagnose, X, y, theta, 1_000, 1e-4)))} |")
