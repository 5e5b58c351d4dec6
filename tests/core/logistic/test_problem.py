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
    assert problem.fast.values(np.array([0, slope])) == pytest.approx(float(exact), rel=1e-13, abs=0)


@pytest.mark.parametrize(("m", "l2"), [(50, 0), (50, 2), (40_000, 0.5)])
def test_the_fast_passes_equal_the_plain_formulas(rows, m, l2):
    problem = core.LogisticProblem(*rows(m), l2)
    thetas = np.random.RandomState(1).standard_normal((20, 4))
    assert_allclose(problem.fast.values(thetas), [problem.log_likelihood(theta) for theta in thetas], rtol=1e-12)
    assert_allclose(problem.fast.gradient(thetas), [problem.gradient(theta) for theta in thetas], rtol=1e-9)
    gradient, curvature = problem.fast.derivatives(THETA)
    assert_allclose(gradient, problem.gradient(THETA), rtol=1e-11)
    assert_allclose(-curvature, problem.hessian(THETA), rtol=1e-11)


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
