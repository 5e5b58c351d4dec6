"""Each estimate in `core/costs.py` against the clock."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import core
from benchmarks.harness import milliseconds, seconds
from benchmarks.logistic import rows
from core import costs
from core.lessons import cost as lesson
from core.logistic import Terrain
from core.regression.formula import gaussian
from scenes.figures import maps
from scenes.figures.style import Axis

Work = tuple[str, float, Callable[[], object]]  # what it is, its estimate, and the work itself
SHAPES = ((200, 2), (100_000, 5), (10_000, 200))


def _logistic(m: int, n: int) -> Iterator[Work]:
    X, y = rows(m, n)
    problem, size = core.LogisticProblem(X, y), f"{m:,} x {n}"
    thetas = np.random.RandomState(0).standard_normal((100, n + 1)) / np.sqrt(n)
    ascent, newton, stacked = core.Ascent(1 / m), core.Newton(), core.Ascent(np.full((100, 1), 1 / m))
    here, many = ascent.start(problem, np.zeros(n + 1)), stacked.start(problem, thetas)
    yield f"A step of ascent, {size}", costs.ascent_step(m, n), partial(ascent.step, problem, here)
    yield f"A step with 100 values of α, {size}", costs.ascent_step(m, n, 100), partial(stacked.step, problem, many)
    yield f"A Newton step, {size}", costs.newton_step(m, n), partial(newton.step, problem, here)
    yield f"ℓ at 100 θ, {size}", 100 * costs.log_likelihood(m, n), partial(problem.log_likelihoods, thetas)
    yield f"The features, {size}", costs.feature_map(m, n), partial(core.FeatureMap.learn, X)
    yield f"The maximum, {size}", costs.best_fit(m, n), lambda: Terrain(core.LogisticProblem(X, y)).curvatures
    yield f"Least squares, {size}", costs.least_squares(m, n), partial(core.least_squares, X, y)


def _local(m: int, n: int) -> Iterator[Work]:
    X, noise = rows(m, n)
    y, at, size = np.sin(2 * X[:, 0]) + noise, X[:200] + 0.01, f"{m:,} x {n}"
    model = core.LocalRegression(X, y)
    tau = model.useful_tau
    yield f"200 local fits, {size}", model.cost(200), partial(model.predict, at, 3 * tau)
    yield f"Choosing τ, {size}", model.search_cost(), lambda: core.LocalRegression(X, y).search()
    if m <= 1_000:
        plain = core.LocalRegression(X, y, kernel=lambda u: gaussian(u))
        yield f"200 plain fits, {size}", plain.cost(200), partial(plain.predict, at, tau)


def _others() -> Iterator[Work]:
    X, y = core.CLASSES["moons"](200)
    axis, local = Axis("", -2, 2), core.LocalLogistic(X, y)
    grid = maps.grid(axis, axis, 70)
    yield "A local logistic map, 200 rows", local.cost(len(grid)), partial(local.logits, grid, 0.5)
    z = local.logits(grid, 0.5)[None]
    yield "The outlines of a curved map", costs.outlines(), partial(maps.curved_frames, "fit", z, axis, axis)
    yield "The cost lesson at n = 200", costs.race(lesson.ROWS, 200), partial(lesson.race, 200, 0.3)
    raw = "\n".join(f"{a},{b}" for a, b in np.random.RandomState(0).uniform(size=(500_000, 2)).tolist()).encode()
    yield f"Reading {len(raw) / 1e6:.0f} MB", costs.reading(len(raw)), partial(core.read_table, raw, "data.csv")


def main() -> None:
    print("| Work | Estimate | Clock | Clock / estimate |\n|---|---|---|---|")
    logistic = (work for shape in SHAPES for work in _logistic(*shape))
    local = (work for shape in ((200, 1), (50_000, 1), (1_000, 2), (500, 8)) for work in _local(*shape))
    for what, estimate, work in (*logistic, *local, *_others()):
        clock = seconds(work)
        print(f"| {what} | {milliseconds(estimate)} | {milliseconds(clock)} | {clock / estimate:.2g} |", flush=True)
