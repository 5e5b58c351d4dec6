import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import core

THETA = np.array([0.3, -0.7, 0.2, 0.5])


def test_likelihood_and_derivatives_equal_statsmodels(rows):
    X, y = rows()
    problem, oracle = core.LogisticProblem(X, y), sm.Logit(y, sm.add_constant(X))
    assert_allclose(problem.log_likelihood(THETA), oracle.loglike(THETA), rtol=1e-13)
    assert_allclose(problem.gradient(THETA), oracle.score(THETA), rtol=1e-12)
    assert_allclose(problem.hessian(THETA), oracle.hessian(THETA), rtol=1e-12)


def test_penalised_derivatives_equal_finite_differences(rows):
    problem, nudges = core.LogisticProblem(*rows(), l2=2.5), 1e-6 * np.eye(4)
    for function, derivative in [(problem.log_likelihood, problem.gradient), (problem.gradient, problem.hessian)]:
        differences = [(function(THETA + nudge) - function(THETA - nudge)) / 2e-6 for nudge in nudges]
        assert_allclose(derivative(THETA), differences, rtol=1e-6)


def test_the_penalty_leaves_the_intercept_free(rows):
    plain, penalised = (core.LogisticProblem(*rows(), l2=l2).log_likelihood(THETA) for l2 in (0, 3))
    assert plain - penalised == pytest.approx(1.5 * (0.49 + 0.04 + 0.25))


@pytest.mark.parametrize("slope", [-900.0, 40.0, 900.0])
def test_likelihood_stays_exact_where_h_rounds_to_0_or_1(slope):
    x, y = [-3.0, -0.5, 0.25, 2.0], [0, 0, 1, 1]
    problem = core.LogisticProblem(x, y)
    exact = -sum(mpmath.log1p(mpmath.exp(-(2 * label - 1) * slope * at)) for at, label in zip(x, y, strict=True))
    assert problem.log_likelihood([0, slope]) == pytest.approx(float(exact), rel=1e-13, abs=0)
    assert problem.log_likelihoods(np.tile([0, slope], (999, 1))) == pytest.approx(float(exact), rel=1e-13, abs=0)


@pytest.mark.parametrize(("m", "l2"), [(50, 0), (50, 2), (40_000, 0.5)])
def test_stacks_and_blocks_equal_the_textbook_formulas(rows, m, l2):
    X, y = rows(m)
    problem, thetas = core.LogisticProblem(X, y, l2), np.random.RandomState(1).standard_normal((20, 4))
    X, penalty = np.c_[np.ones(m), X], l2 * np.diag([0, 1, 1, 1])
    z = thetas @ X.T
    h = 1 / (1 + np.exp(-z))
    values = (y * z - np.logaddexp(0, z)).sum(axis=1) - np.vecdot(thetas @ penalty, thetas) / 2
    assert_allclose(problem.log_likelihoods(thetas), values, rtol=1e-12)
    assert_allclose(problem.gradient(thetas), (y - h) @ X - thetas @ penalty, rtol=1e-9)
    assert_allclose(problem.hessian(thetas), [-(X.T * p * (1 - p)) @ X - penalty for p in h], rtol=1e-10)


def test_a_share_of_some_trials_counts_as_that_many_rows(rows):
    X, _ = rows(30)
    ones, zeros = np.random.RandomState(0).randint(0, 4, (2, 30))
    trials = ones + zeros
    grouped = core.LogisticProblem(X, ones / np.maximum(trials, 1), 0.5, weights=trials)
    apart = core.LogisticProblem(
        np.r_[X.repeat(ones, 0), X.repeat(zeros, 0)], np.arange(trials.sum()) < ones.sum(), 0.5
    )
    for formula in ("log_likelihood", "gradient", "hessian"):
        assert_allclose(getattr(grouped, formula)(THETA), getattr(apart, formula)(THETA), rtol=1e-12)
    assert grouped.safe_alpha == pytest.approx(apart.safe_alpha)
    for rule in (core.Ascent(0.001), core.Newton()):
        assert_allclose(core.optimise(grouped, rule, 4).thetas, core.optimise(apart, rule, 4).thetas, rtol=1e-9)


@pytest.mark.parametrize(
    ("y", "weights", "cause"),
    [
        ([0, 2], [1, 1], "share"),
        ([0, 1], [1, -1], "zero or above"),
        ([0, 1], [1], "each row"),
        ([0, 1], [0, 3], "both"),
    ],
)
def test_bad_weights_are_refused_with_their_cause(y, weights, cause):
    with pytest.raises(core.DataError, match=cause):
        core.fit_logistic([1, 2], y, weights=weights)


@pytest.mark.parametrize(
    ("X", "y", "l2", "cause"),
    [
        ([1, np.nan], [0, 1], 0, "NaN"),
        ([1, 2, 3], [0, 1], 0, "3 rows but y has 2"),
        ([1, 2], [-1, 1], 0, "labels 0 and 1"),
        (["a", "b"], [0, 1], 0, "real numbers"),
        ([1, 2], [0, 1], -1, "l2"),
        ([1, 2], [1, 1], 0, "both classes"),
        (np.zeros((2, 2001)), [0, 1], 0, "limit is 2,000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(X, y, l2, cause):
    with pytest.raises(core.DataError, match=cause):
        core.fit_logistic(X, y, l2)


def test_a_theta_of_the_wrong_length_is_refused(rows):
    with pytest.raises(core.DataError, match="needs 4 numbers"):
        core.LogisticProblem(*rows()).gradient([1, 2, 3])
