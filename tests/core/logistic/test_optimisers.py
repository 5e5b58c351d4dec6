from dataclasses import dataclass

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import core
from core.logistic import Iterate, Run, Terrain, ascents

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
    covariance = np.linalg.inv(-problem.hessian(core.fit_logistic(*rows()).theta))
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
    assert bold.run.rule.alpha > problem.safe_alpha
    assert (np.diff(bold.log_likelihoods) < -1e-6).any()
    assert bold.outcome == "converged"
    for factor in (1.2, 10, 1e3, 1e6):
        for steps in range(3000, 3010):
            assert core.gradient_ascent(problem, factor * Terrain(problem).largest_alpha, steps).outcome == "unstable"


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


def test_an_unstable_alpha_is_named_on_separated_classes_too(rows):
    X, y = rows(80, 2)
    X = np.c_[X, y * (np.arange(80) % 4 == 0)]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    problem = core.LogisticProblem(X, y)
    outcomes = set()
    for alpha in problem.safe_alpha * np.array([0.5, 1.2, 4, 20, 1e4]):
        trace = core.gradient_ascent(problem, alpha, 1000)
        still_falls = (np.diff(trace.log_likelihoods[-100:]) < -1e-6).any()
        assert trace.outcome == ("unstable" if still_falls else "quasi_separated")
        assert (
            ascents(Run(Terrain(problem), core.Ascent(np.array([[alpha]])), 1e-6), [1000], np.zeros(4))[0].outcome
            == trace.outcome
        )
        outcomes.add(trace.outcome)
    assert len(outcomes) == 2

    apart = core.LogisticProblem(X, X[:, 0] + X[:, 1] > 0.3)
    assert core.gradient_ascent(apart, 1e4, 2).outcome == "unstable"
    assert core.gradient_ascent(apart, 1e4, 1000).outcome == "separated"  # By then every row is on its own side.


def test_many_alphas_at_once_equal_one_at_a_time(rows):
    problem = core.LogisticProblem(*rows(), l2=1)
    alphas = problem.safe_alpha * np.array(
        [0.001, 0.5, 0.95, 1.001 * Terrain(problem).largest_alpha / problem.safe_alpha, 1e4]
    )
    together = ascents(Run(Terrain(problem), core.Ascent(alphas[:, None]), 1e-6), [1, 10, 2000], np.zeros(4))
    for alpha, batched in zip(alphas, together, strict=True):
        alone = core.gradient_ascent(problem, alpha, 2000)
        assert (batched.outcome, batched.last_step) == (alone.outcome, alone.last_step)
        assert_allclose(batched.thetas[batched.rows([1, 10])], alone.thetas[[1, 10]], rtol=1e-6)
    assert {trace.outcome for trace in together} == {"unfinished", "converged", "unstable"}


@dataclass(frozen=True)
class HeavyBall(core.Rule):
    """A rule that `core` has never heard of, with a state of its own."""

    def step(self, problem, here):
        velocity = here.gradient if here.memory is None else 0.5 * here.memory + here.gradient
        theta = here.theta + 1e-3 * velocity
        return Iterate(theta, problem.gradient(theta), velocity)


@pytest.mark.parametrize("offset", [0, 1e4])
@pytest.mark.parametrize("rule", [core.Ascent(1e-11), core.Newton(), HeavyBall()], ids=repr)
def test_a_resumed_run_equals_an_unbroken_one(rows, rule, offset):
    X, y = rows()
    problem = core.LogisticProblem(X + offset, y)
    first, whole = core.optimise(problem, rule, 2), core.optimise(problem, rule, 15)
    for _ in range(2):
        assert_allclose(core.resume(first, 13).thetas, whole.thetas, rtol=1e-13)
    assert core.resume(first, 13).steps.tolist() == list(range(whole.last_step + 1))


def test_a_new_rule_is_one_class(rows):
    trace = core.optimise(core.LogisticProblem(*rows()), HeavyBall(), 10_000)
    assert trace.outcome == "converged"
    assert_allclose(trace.thetas[-1], core.fit_logistic(*rows()).theta, rtol=1e-4)


@pytest.mark.parametrize("offset", [0, 1.7e9], ids=["as given", "in centred coordinates"])
def test_the_rules_run_on_the_problems_own_formulas(offset):
    class Halved(core.LogisticProblem):
        def gradient(self, theta):
            return super().gradient(theta) / 2

    class Stiff(core.LogisticProblem):
        def hessian(self, theta):
            return super().hessian(theta) * 4

    def first_step(kind, rule):
        return core.optimise(kind(X12 + offset, Y12), rule, 1).thetas[1]

    assert_allclose(first_step(Halved, core.Ascent(0.01)), first_step(core.LogisticProblem, core.Ascent(0.005)))
    for kind, share in ((Halved, 1 / 2), (Stiff, 1 / 4)):
        assert_allclose(first_step(kind, core.Newton()), share * first_step(core.LogisticProblem, core.Newton()))


@pytest.mark.parametrize("step_halving", [True, False])
def test_a_tolerance_below_rounding_stalls_at_the_maximum(rows, step_halving):
    X, y = rows(2_000, 8)
    trace = core.newton(core.LogisticProblem(X, y), 500, step_halving=step_halving, tolerance=0)
    assert (trace.outcome, trace.stopped) == ("stalled", True)
    assert trace.last_step < 50
    assert_allclose(trace.thetas[-1], sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-14).params, rtol=1e-11)


def test_a_library_call_may_run_past_the_apps_cap():
    iterations = core.LIMITS.iterations + 1
    assert core.gradient_ascent(core.LogisticProblem(X12, Y12), 1e-9, iterations).last_step == iterations


@pytest.mark.parametrize(("alpha", "iterations"), [(0, 5), (np.nan, 5), (0.1, -1), (0.1, 2.5)])
def test_bad_settings_are_refused(alpha, iterations):
    with pytest.raises(core.DataError, match=r"alpha|iterations"):
        core.gradient_ascent(core.LogisticProblem(X12, Y12), alpha, iterations)
