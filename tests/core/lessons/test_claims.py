"""What the lessons say in words."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, stats

import core
from core.lessons import cost
from core.lessons.far_point import LABELS, with_far_point
from core.lessons.growth import MOST, NOISE, grow
from core.lessons.noise import NOISES, noisy_line
from core.lessons.tangent import GOALS, HEADS, TOSSES
from core.logistic import Terrain


@pytest.mark.parametrize("sigma", [0.4, 3.0])
@pytest.mark.parametrize(("name", "law", "scale"), [("gaussian", stats.norm, 1), ("laplace", stats.laplace, 0.5**0.5)])
def test_the_least_error_is_the_greatest_likelihood_whatever_sigma_is(name, law, scale, sigma):
    (x, y), noise = noisy_line(), NOISES[name]

    def oracle(theta):
        return law.logpdf(y - theta[0] - theta[1] * x, scale=scale * sigma).sum()

    best = noise.best_line(x, y)
    assert noise.log_likelihood(noise.error(x, y, *best[:, None]), len(x), sigma) == pytest.approx(oracle(best))
    assert -optimize.minimize(lambda theta: -oracle(theta), [0, 0], method="Nelder-Mead").fun <= oracle(best) + 1e-9
    slope = optimize.minimize_scalar(lambda slope: -oracle([3, slope])).x
    assert noise.best_slope(x, y, np.array([3.0])) == pytest.approx(slope, abs=1e-5)
    assert noise.density(0.7, sigma) == pytest.approx(law.pdf(0.7, scale=scale * sigma))


def test_the_line_stops_improving_and_the_local_fit_sinks_towards_the_noise():
    few, some, many = grow(30), grow(150), grow(MOST)
    assert many.line_error > 0.95 * some.line_error > 4 * NOISE**2
    assert few.curve_error > 1.1 * some.curve_error > 1.1**2 * many.curve_error
    assert many.curve_error < 1.15 * NOISE**2


def test_a_far_point_drags_the_lines_threshold_but_not_the_sigmoids():
    near, far = with_far_point(10), with_far_point(40)
    assert near.line.threshold < near.sigmoid.threshold < far.line.threshold
    assert far.line.threshold > near.line.threshold + 2
    assert far.line.wrong.sum() > near.line.wrong.sum() + 2
    assert far.sigmoid.threshold == pytest.approx(near.sigmoid.threshold, abs=1e-3)
    assert far.terms.sum() == pytest.approx(sm.Logit(LABELS, sm.add_constant(far.x)).fit(disp=0).llf)
    assert -1e-20 < far.terms[-1] < 0


def test_newton_doubles_the_digits_and_ascent_adds_them_steadily():
    goal, start = GOALS["likelihood"], np.array([-1.2])
    digits = goal.correct_digits(goal.newton(start, 5, halving=False)[0])
    assert digits[3] >= 2 and digits[4] >= 2 * digits[3] and digits[5] >= 2 * digits[4]
    assert np.diff(goal.correct_digits(goal.gradient_steps(start, 40)[0])).max() == 1


@pytest.mark.parametrize("start", [-4.0, -2.05, 5.0])
def test_from_a_far_start_the_raw_method_overshoots_and_halving_takes_cores_steps(start):
    goal = GOALS["likelihood"]
    assert np.nanmax(np.abs(goal.newton(np.array([start]), 8, halving=False))) > 1e3
    problem = core.LogisticProblem(np.empty((TOSSES, 0)), np.arange(TOSSES) < HEADS)
    thetas = core.newton(problem, start=[start]).thetas[:, 0]
    assert_allclose(goal.newton(np.array([start]), len(thetas) - 1, halving=True)[0], thetas)
    assert thetas[-1] == pytest.approx(goal.best, abs=1e-6)


def test_descent_on_the_loss_is_ascent_and_newton_solves_least_squares_at_once():
    starts = np.linspace(-4, 6, 11)
    assert (GOALS["loss"].gradient_steps(starts, 8) == GOALS["likelihood"].gradient_steps(starts, 8)).all()
    assert_allclose(GOALS["squares"].newton(starts, 1, halving=False)[:, 1], HEADS / TOSSES)


def test_correlation_costs_ascent_steps_but_not_newton():
    low, high = (cost.race(20, correlation) for correlation in cost.CORRELATIONS[::3])
    assert high["ascent"].steps > 5 * low["ascent"].steps
    assert max(low["newton"].steps, high["newton"].steps) <= 6
    assert all(timing.seconds > 0 for timing in (*low.values(), *high.values()))


@pytest.mark.parametrize("factor", [0.7, 1.1])
def test_ascent_has_a_fair_alpha(factor):
    problem = cost.correlated_problem(20, 0.6)
    fair, other = (core.gradient_ascent(problem, cost.fair_alpha(Terrain(problem)) * each) for each in (1, factor))
    assert fair.last_step < other.last_step
