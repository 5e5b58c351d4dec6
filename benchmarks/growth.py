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
    X, y = core.CLASSES["overlapping"](1_000, seed=9)
    problem, times = core.LogisticProblem(X, y), []
    for alpha, start in ((1e-4 / 1_000, None), (1e-4, np.ones(3))):
        theta = core.gradient_ascent(problem, alpha, 1_000, start).thetas[-1]
        times.append(seconds(partial(core.diagnose, X, y, theta, 1_000, 1e-4)))
    unknown = seconds(partial(core.diagnose, X, y, [1.2345, 2.3456, 3.4567], 1_000, 1e-4))
    print(
        f"\n`diagnose`, 1,000 rows and steps: {milliseconds(max(times))} for one mistake, {milliseconds(unknown)} for none."
    )
