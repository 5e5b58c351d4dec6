"""The logistic fit, gradient ascent and the local decision map, against their peers."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from fastlr import fastlr
from firthmodels import FirthLogisticRegression
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression

import core
from benchmarks.harness import Case
from core.arrays import Array
from scenes.live.stops import STEPS

SHAPES = ((100, 2), (10_000, 10), (1_000_000, 2), (1_000_000, 20), (20_000, 300))
DRAWN = STEPS[STEPS <= 1_000].astype(int)
ACCURACY = 1e-6  # of the largest coefficient


def rows(m: int, n: int) -> tuple[Array, Array]:
    """Standardised and uncorrelated, which suits the first-order peers best."""
    random = np.random.RandomState(m + n)
    X = random.standard_normal((m, n))
    z = 0.3 + X @ random.standard_normal(n) * 1.5 / np.sqrt(n)
    return X, (random.uniform(size=m) < core.sigmoid(z)).astype(float)


def same_theta(ours: Array, theirs: Array) -> bool:
    return bool(np.abs(ours - theirs).max() <= ACCURACY * np.abs(ours).max())


def _ours(X: Array, y: Array) -> Array:
    return core.fit_logistic(X, y).theta


def _scikit(solver: str, X: Array, y: Array, tolerance: float) -> Array:
    model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=1000).fit(X, y)
    return np.r_[model.intercept_, model.coef_[0]]


def _statsmodels(X: Array, y: Array, tolerance: float) -> Array:
    return sm.Logit(y, np.column_stack([np.ones(len(y)), X]), check_rank=False).fit(disp=0, tol=tolerance).params


def _glum(X: Array, y: Array, tolerance: float) -> Array:
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance).fit(X, y)
    return np.r_[model.intercept_, model.coef_]


def _fastlr(X: Array, y: Array, tolerance: float) -> Array:
    return fastlr(np.column_stack([np.ones(len(y)), X]), y, tol=tolerance).coefficients


PEERS: dict[str, Callable[[Array, Array, float], Array]] = {
    "scikit-learn newton-cholesky": partial(_scikit, "newton-cholesky"),
    "scikit-learn lbfgs": partial(_scikit, "lbfgs"),
    "statsmodels": _statsmodels,
    "glum": _glum,
    "fastlr": _fastlr,
}


def firth_case(m: int, n: int) -> Case:
    X, y = rows(m, n)

    def peer() -> Array:
        model = FirthLogisticRegression(backend="numba").fit(X, y)
        return np.r_[model.intercept_, model.coef_]

    return Case(
        f"Firth's fit, {m:,} x {n}",
        lambda: core.fit_logistic(X, y, firth=True).theta,
        {"firthmodels with numba": peer},
        lambda ours, theirs: bool(np.abs(ours - theirs).max() < 1e-4),
    )


def fit_cases() -> Iterator[Case]:
    for m, n in SHAPES:
        X, y = rows(m, n)
        answer, peers = _ours(X, y), {}
        for name, peer in PEERS.items():
            # Each peer gets the loosest tolerance at which it is accurate enough.
            tolerances = (10.0**-k for k in range(3, 11))
            loosest = next((each for each in tolerances if same_theta(answer, peer(X, y, each))), 1e-10)
            peers[name] = partial(peer, X, y, loosest)
        yield Case(f"`fit_logistic`, {m:,} x {n}", partial(_ours, X, y), dict(peers), same_theta)


def _textbook(X: Array, y: Array, alpha: float, steps: int) -> Array:
    X = np.column_stack([np.ones(len(y)), X])
    theta, values = np.zeros(X.shape[1]), []
    for _ in range(steps + 1):
        h = 1 / (1 + np.exp(-X @ theta))
        values.append(np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)))
        theta = theta + alpha * X.T @ (y - h)
    return np.array(values)[DRAWN]


def _ascent(X: Array, y: Array, alpha: float, steps: int) -> Array:
    problem = core.LogisticProblem(X, y)
    return problem.log_likelihoods(core.gradient_ascent(problem, alpha, steps).thetas[DRAWN])


def ascent_cases() -> Iterator[Case]:
    """α is small, so neither side can stop early. Fitscope evaluates ℓ afterwards, at the steps that a page draws."""
    for m in (100, 1_000, 100_000):
        arguments = (*rows(m, 2), 0.01 / m, 1_000)
        peers = {"textbook loop": partial(_textbook, *arguments)}
        name = f"`gradient_ascent`, 1,000 steps, {m:,} rows"
        yield Case(name, partial(_ascent, *arguments), dict(peers), partial(np.allclose, rtol=1e-10))


def _single_fits(X: Array, y: Array, at: Array, tau: float, l2: float) -> Array:
    """Plain weighted Newton steps from zero, for one query after another."""
    A, Q = (np.column_stack([np.ones(len(v)), (v - X.mean(axis=0)) / X.std(axis=0)]) for v in (X, at))
    logits, penalty = [], l2 * np.eye(A.shape[1])
    for q in Q:
        w, theta = np.exp(-((A - q) ** 2).sum(axis=1) / (2 * tau**2)), np.zeros(A.shape[1])
        for _ in range(50):
            h = (1 + np.tanh(A @ theta / 2)) / 2
            step = np.linalg.solve((A.T * (w * h * (1 - h))) @ A + penalty, A.T @ (w * (y - h)) - l2 * theta)
            theta += step
            if np.abs(step).max() < 1e-5:
                break
        logits.append(theta @ q)
    return np.array(logits)


def cases() -> Iterator[Case]:
    warnings.simplefilter("ignore")  # The peers warn at the loose tolerances that are tried first.
    yield from fit_cases()
    yield from (firth_case(2_000, 10), firth_case(100_000, 20))
    yield from ascent_cases()
    X, y = core.CLASSES["moons"](70, 0.35, 2)
    at = np.stack(np.meshgrid(np.linspace(-2, 2, 200), np.linspace(-1.5, 1.5, 200)), axis=-1).reshape(-1, 2)
    yield Case(
        "Local logistic map, 200 x 200, 70 rows",
        lambda: core.LocalLogistic(X, y, 1e-3).logits(at, 0.5),
        {"loop of single fits": lambda: _single_fits(X, y, at, 0.5, 1e-3)},
        partial(np.allclose, atol=1e-6),
    )
