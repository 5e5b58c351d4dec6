"""Locally weighted regression against statsmodels and KernSmooth. Every run starts from the raw arrays."""

from collections.abc import Callable, Iterator

import numpy as np
from fastlowess import Lowess
from r2py_kernsmooth import locpoly
from statsmodels.nonparametric.kernel_regression import KernelReg

from benchmarks.harness import Case
from core.arrays import Array
from core.regression import LocalRegression, Loess

QUERIES = 401
KINDS: dict[str, Callable[[np.random.Generator, int], Array]] = {
    "uniform x": lambda rng, m: rng.uniform(0, 10, m),
    "log-normal x": lambda rng, m: rng.lognormal(0, 1, m),
    "clustered x": lambda rng, m: rng.choice([0, 2, 3, 7, 10], m) + rng.normal(0, 0.1, m),
    "tied x": lambda rng, m: rng.integers(0, 51, m) / 5,
    "timestamps": lambda rng, m: 1.7e9 + rng.uniform(0, 3e7, m).round(),
    "one far outlier": lambda rng, m: np.r_[rng.uniform(0, 10, m - 1), 1e6],
}


def rows(kind: str, m: int) -> tuple[Array, Array, float, float]:
    """x in no order, a noisy wave y, and the ends of x without its largest value."""
    rng = np.random.default_rng(0)
    x = KINDS[kind](rng, m)
    low, high = np.sort(x)[[0, -2]]
    return x, np.sin(10 * (x - low) / (high - low)) + rng.normal(0, 0.3, m), low, high


def one_curve(kind: str) -> Case:
    """The queries follow the data, because `KernelReg` has no answer where its weights underflow."""
    x, y, low, high = rows(kind, 100_000)
    at, tau = np.quantile(x, np.linspace(0.001, 0.999, QUERIES)), (high - low) / 50
    return Case(
        f"LWR curve, 100,000 rows, {kind}",
        lambda: LocalRegression(x, y).predict(at, tau),
        {"KernelReg": lambda: KernelReg(y, x, "c", bw=[tau], rng=0).fit(at)[0]},
        lambda ours, theirs: np.abs(ours - theirs).max() < 1e-8 * y.std(),
    )


def many_curves(kind: str) -> Case:
    """`locpoly` bins x on its grid, so the grid leaves the outlier out. It is approximate and fails in gaps, so only
    the median difference is checked.
    """
    x, y, low, high = rows(kind, 1_000_000)
    at, taus = np.linspace(low, high, QUERIES), (high - low) * np.geomspace(1 / 200, 1, 64)

    def binned() -> Array:
        return np.array([locpoly(x, y, bandwidth=tau, gridsize=QUERIES, range_x=(low, high))["y"] for tau in taus])

    return Case(
        f"LWR, 64 values of τ, 1,000,000 rows, {kind}",
        lambda: LocalRegression(x, y).curves(at, taus),
        {"locpoly": binned},
        lambda ours, theirs: np.nanmedian(np.abs(ours - theirs)) < 0.05 * y.std(),
    )


def choosing_tau(m: int) -> Case:
    """The peer always has 1,000 rows. Its τ must do no better than ours on our rows."""
    x, y, *_ = rows("uniform x", m)
    judge = LocalRegression(x, y)
    return Case(
        f"Choosing τ, {m:,} rows",
        lambda: LocalRegression(x, y).choose_tau(),
        {"KernelReg, 1,000 rows": lambda: abs(KernelReg(y[:1000], x[:1000], "c", bw="cv_ls", rng=0).bw[0])},
        lambda ours, theirs: judge.loo_error(ours) <= judge.loo_error(theirs) * (1 + 1e-8),
    )


def against_fastlpr(m: int, n: int) -> Case:
    """The peer scores 20 values on a grid, by an approximate rule. Its τ must do no better than ours."""
    from fastlpr import cv_fastlpr  # It prints a banner, so only this part imports it.

    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    y = np.sin(2 * X[:, 0]) * (X[:, 1] if n > 1 else 1) + rng.normal(0, 0.3, m)
    judge, taus = LocalRegression(X, y), np.tile(np.geomspace(0.03, 1, 20)[:, None], n).tolist()
    return Case(
        f"Choosing τ, {m:,} rows of {n}",
        lambda: LocalRegression(X, y).choose_tau(),
        {"fastlpr": lambda: float(np.ravel(cv_fastlpr(X, y, taus, {"order": 1}).h)[0])},
        lambda ours, theirs: judge.loo_error(ours) <= judge.loo_error(theirs) * (1 + 1e-8),
    )


def robust_span(kind: str) -> Case:
    x, y, *_ = rows(kind, 20_000)
    x, y = np.sort(x), (y + 5 * (np.arange(len(y)) % 25 == 0))[np.argsort(x)]
    peer = Lowess(fraction=0.3, iterations=3, delta=0.0, boundary_policy="noboundary", scaling_method="mar")
    return Case(
        f"Span 0.3, three robust passes, 20,000 rows, {kind}",
        lambda: Loess(x, y, robust=3).predict(x, 0.3),
        {"fastlowess": lambda: np.asarray(peer.fit(x, y).y)},
        lambda ours, theirs: np.abs(ours - theirs).max() < 1e-6 * y.std(),
    )


def cases() -> Iterator[Case]:
    yield from map(one_curve, KINDS)
    yield from map(many_curves, KINDS)
    yield from map(robust_span, ("uniform x", "log-normal x", "clustered x"))
    yield from map(choosing_tau, (1_000, 100_000))
    for m, n in ((1_000, 1), (100_000, 1), (2_000, 2), (10_000, 2)):
        yield against_fastlpr(m, n)
