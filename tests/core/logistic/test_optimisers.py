import numpy as np
import pytest
from numpy.testing import assert_allclose

import core

X12, Y12 = np.arange(1.0, 13), np.array([0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 1.0])


def textbook(X, y, l2, steps, update):
    X, theta, thetas = np.c_[np.ones(len(y)), X], np.zeros(X.shape[1] + 1), []
    penalty = l2 * np.diag([0.0] + [1.0] * (len(theta) - 1))
    for _ in range(steps + 1):
        thetas.append(theta)
        h = 1 / (1 + np.exp(-X @ theta))
        theta = theta + update(X.T @ (y - h) - penalty @ theta, -(X.T * h * (1 - h)) @ X - penalty)
    return thetas


@pytest.mark.parametrize("l2", [0, 1.5])
def test_iterates_equal_the_textbook_updates(rows, l2):
    X, y = rows()
    problem = core.LogisticProblem(X, y, l2)
    ascent = core.gradient_ascent(problem, alpha=1e-4, iterations=300)
    assert_allclose(ascent.thetas, textbook(X, y, l2, 300, lambda gradient, _: 1e-4 * gradient), rtol=1e-10)
    assert_allclose(ascent.log_likelihoods[17], problem.log_likelihood(ascent.thetas[17]))
    newton = core.newton(problem, iterations=3)
    assert_allclose(newton.thetas, textbook(X, y, l2, 3, lambda gradient, H: -np.linalg.solve(H, gradient)), 1e-10)
    assert_allclose(newton.gradients[1], problem.gradient(newton.thetas[1]), rtol=1e-9)
    assert ascent.outcome == newton.outcome == "unfinished"


def test_both_methods_stop_at_the_first_step_within_the_tolerance(rows):
    problem = core.LogisticProblem(*rows())
    covariance = np.linalg.inv(-problem.hessian(problem.best.theta))
    ascent = core.gradient_ascent(problem, problem.safe_alpha / 2, iterations=100_000, tolerance=1e-4)
    for trace in (ascent, core.newton(problem, tolerance=1e-4)):
        before, last = (np.sqrt(g @ covariance @ g) for g in map(problem.gradient, trace.thetas[-2:]))
        assert (trace.outcome, trace.stopped) == ("converged", True)
        assert last <= 1e-4 < before


def test_instability_is_judged_from_the_end_of_the_trace():
    random = np.random.RandomState(0)
    X = random.uniform(size=(100, 2))
    problem = core.LogisticProblem(X, X.sum(axis=1) + 0.1 * random.standard_normal(100) > 1)
    bold = core.gradient_ascent(problem, 0.1, iterations=50_000)
    assert bold.alpha > problem.safe_alpha
    assert (np.diff(bold.log_likelihoods) < -1e-6).any()
    assert bold.outcome == "converged"
    for factor in (1.2, 10, 1e3, 1e6):
        for steps in range(3000, 3010):
            assert core.gradient_ascent(problem, factor * problem.largest_alpha, steps).outcome == "unstable"


def test_ascent_that_overflows_is_unstable_and_stays_finite(rows):
    trace = core.gradient_ascent(core.LogisticProblem(*rows(), l2=50), alpha=10)
    assert trace.outcome == "unstable"
    assert np.isfinite(trace.log_likelihoods).all()


@pytest.mark.parametrize("start", [[1, 1], [-40, 9], [500, -900]])
def test_halving_rescues_newton_from_far_starts(start):
    problem = core.LogisticProblem(X12, Y12)
    assert core.newton(problem, start=start, step_halving=False).outcome == "diverged"
    trace = core.newton(problem, start=start)
    assert trace.outcome == "converged"
    assert trace.halvings.any()
    assert (np.diff(trace.log_likelihoods) > -1e-11).all()
    assert_allclose(trace.thetas[-1], [-2.1443982193964097, 0.3299074183686784], rtol=1e-5)


def test_newton_copes_with_unix_times_and_redundant_columns():
    plain = core.newton(core.LogisticProblem(X12, Y12))
    trace = core.newton(core.LogisticProblem(np.c_[X12 + 1.7e9, 2 * X12], Y12))
    assert trace.outcome == "converged"
    assert_allclose(trace.thetas[:, 1], plain.thetas[:, 1], rtol=1e-9)


def test_separated_classes_never_converge():
    problem = core.LogisticProblem(X12, X12 > 6)
    assert core.newton(problem).outcome == core.gradient_ascent(problem, 0.01).outcome == "separated"
    assert core.newton(problem, start=[1, 1], step_halving=False).outcome == "diverged"


def test_many_alphas_at_once_equal_one_at_a_time(rows):
    problem = core.LogisticProblem(*rows(), l2=1)
    alphas = problem.safe_alpha * np.array([0.001, 0.5, 0.95, 1.001 * problem.largest_alpha / problem.safe_alpha, 1e4])
    together = core.gradient_ascents(problem, alphas, keep=[1, 10, 2000])
    for alpha, batched in zip(alphas, together, strict=True):
        alone = core.gradient_ascent(problem, alpha, 2000)
        assert (batched.outcome, batched.last_step) == (alone.outcome, alone.last_step)
        assert_allclose(batched.thetas[batched.rows([1, 10])], alone.thetas[[1, 10]], rtol=1e-6)
    assert {trace.outcome for trace in together} == {"unfinished", "converged", "unstable"}


def test_a_trace_can_be_extended(rows):
    problem = core.LogisticProblem(*rows())
    first = core.gradient_ascent(problem, 1e-4, 10)
    joined = first.followed_by(core.gradient_ascent(problem, 1e-4, 5, start=first.thetas[-1]))
    assert (joined.thetas == core.gradient_ascent(problem, 1e-4, 15).thetas).all()
    assert joined.steps.tolist() == list(range(16))


@pytest.mark.parametrize(("alpha", "iterations"), [(0, 5), (np.nan, 5), (0.1, -1), (0.1, 2.5), (0.1, 100_001)])
def test_bad_settings_are_refused(alpha, iterations):
    with pytest.raises(core.DataError, match=r"alpha|iterations"):
        core.gradient_ascent(core.LogisticProblem(X12, Y12), alpha, iterations)
