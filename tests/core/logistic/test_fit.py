import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import core
from core.logistic import fit as fitting

X12, Y12 = np.arange(1.0, 13), np.array([0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 1.0])


@pytest.mark.parametrize(("m", "n"), [(40, 1), (300, 6), (70_000, 3), (6_000, 60)])
def test_fit_and_tests_equal_statsmodels(rows, m, n):
    X, y = rows(m, n)
    fit, oracle = core.fit_logistic(X, y), sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    assert fit.outcome == "converged"
    assert_allclose(fit.theta, oracle.params, rtol=1e-8)
    assert_allclose(fit.standard_errors, oracle.bse, rtol=1e-6)
    assert_allclose(fit.log_likelihood, oracle.llf, rtol=1e-12)
    wald = core.wald(fit)
    assert_allclose(wald.p, oracle.pvalues, rtol=1e-3, atol=1e-300)
    assert_allclose(np.c_[wald.odds_low, wald.odds_high], np.exp(oracle.conf_int()), rtol=1e-6)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("m", "n"), [(100, 2), (10_000, 10), (60_000, 2), (3_000, 150)])
def test_an_ordinary_problem_takes_the_fast_way_and_the_careful_way_agrees(rows, monkeypatch, m, n, weighted):
    X, y = rows(m, n)
    weights = np.random.RandomState(0).uniform(0.5, 3, m) if weighted else None
    with monkeypatch.context() as patch:
        patch.setattr(fitting, "careful_fit", lambda problem: pytest.fail("The careful way was taken."))
        fast = core.fit_logistic(X, y, weights=weights)
    monkeypatch.setattr(fitting, "find_maximum", lambda problem: None)
    careful = core.fit_logistic(X, y, weights=weights)
    assert_allclose(fast.theta, careful.theta, rtol=1e-7, atol=1e-10)
    assert_allclose(fast.standard_errors, careful.standard_errors, rtol=1e-5)


@pytest.mark.parametrize(("m", "offset"), [(12, 0), (12, 1e4), (20_000, 0)])
def test_shares_of_trials_equal_statsmodels(rows, m, offset):
    X, _ = rows(m, 2)
    random = np.random.RandomState(0)
    trials = random.randint(1, 30, m)
    y = random.binomial(trials, core.sigmoid(X[:, 0] - X[:, 1] / 2)) / trials
    fit = core.fit_logistic(X + offset, y, weights=trials)
    oracle = sm.GLM(y, sm.add_constant(X), sm.families.Binomial(), freq_weights=trials).fit(tol=1e-13)
    assert_allclose(fit.theta[1:], oracle.params[1:], rtol=1e-8)
    assert_allclose(fit.standard_errors[1:], oracle.bse[1:], rtol=1e-5)


def test_weights_decide_which_rows_count_towards_separation():
    x = [1, 2, 3, 4]
    assert core.fit_logistic(x, [0, 1, 0, 1], weights=[1, 0, 1, 1]).outcome == "separated"
    assert core.fit_logistic(x, [0, 0.5, 1, 1], weights=[4, 4, 4, 4]).outcome == "quasi_separated"
    assert core.fit_logistic(x, [0, 0.5, 0.75, 1], weights=[4, 4, 4, 4]).outcome == "converged"


def test_penalised_fit_equals_scikit_learn_and_has_no_standard_errors(rows):
    X, y = rows()
    X = np.c_[X, X[:, 0]]
    fit, oracle = core.fit_logistic(X, y, l2=4), LogisticRegression(C=0.25, solver="newton-cg", tol=1e-12).fit(X, y)
    assert_allclose(fit.theta, np.r_[oracle.intercept_, oracle.coef_[0]], rtol=1e-7)
    assert np.isnan(fit.standard_errors).all()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(shift=st.sampled_from([0, 2024, 1.7e9, -1e12]), power=st.integers(-40, 40), seed=st.integers(0, 99))
def test_shifting_scaling_and_shuffling_change_only_the_units(shift, power, seed):
    order, scale = np.random.RandomState(seed).permutation(12), 2.0**power
    plain, moved = core.fit_logistic(X12, Y12), core.fit_logistic((X12[order] + shift) * scale, Y12[order])
    assert_allclose(moved.log_likelihood, plain.log_likelihood, rtol=1e-12)
    assert_allclose(moved.theta, [plain.theta[0] - shift * plain.theta[1], plain.theta[1] / scale], rtol=1e-9)
    assert_allclose(moved.standard_errors[1], plain.standard_errors[1] / scale, rtol=1e-6)


def test_constant_and_collinear_columns_are_named_and_left_out():
    fit, plain = core.fit_logistic(np.c_[np.full(12, 0.1), X12, 1.8 * X12 + 32], Y12), core.fit_logistic(X12, Y12)
    assert fit.redundant == (0, 2)
    assert_allclose(fit.theta, [plain.theta[0], 0, plain.theta[1], 0], rtol=1e-9)
    assert_allclose(fit.standard_errors, [plain.standard_errors[0], np.nan, plain.standard_errors[1], np.nan], 1e-6)


def exact_fit(X, y, start):
    """Newton's method in 60 digits, from a start near the answer."""
    with mpmath.workdps(60):
        A, theta = mpmath.matrix(np.c_[np.ones(len(y)), X].tolist()), mpmath.matrix(list(start))
        for _ in range(8):
            h = (A * theta).apply(lambda z: 1 / (1 + mpmath.exp(-z)))
            covariance = (A.T * mpmath.diag([p * (1 - p) for p in h]) * A) ** -1
            theta += covariance * A.T * (mpmath.matrix(list(y)) - h)
        return [float(value) for value in theta], [float(mpmath.sqrt(covariance[j, j])) for j in range(A.cols)]


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (np.r_[X12, 2e3, -2e3], np.r_[Y12, 1, 0]),
        (np.r_[X12, 1e12], np.r_[Y12, 1]),
        (np.r_[X12, 1e7], np.r_[Y12, 0]),
        ([1, 2, 3, 4 + 1e-4, 4, 5, 6, 7], [0, 0, 0, 0, 1, 1, 1, 1]),
        ([1, 2, 3, 4 + 1e-9, 4, 5, 6, 7], [0, 0, 0, 0, 1, 1, 1, 1]),
        (np.c_[X12 + 2000, (X12 + 2000) ** 2], Y12),
        ((X12[:, None] + 2000) ** [1, 2, 3], Y12),
        (np.c_[np.r_[X12, 99999999], np.r_[X12 % 4, 99999999]], np.r_[Y12, 1]),
        (np.c_[np.r_[X12, 99999999], np.r_[X12 % 4, 99999999]], np.r_[Y12, 0]),
        (
            np.c_[[-2, -1, 3, -1, 0, 11, 25, -10, -1, -24, -67], [-10, -1, -55, 0, 8, 9, -177, 6, -4, 0, 0]],
            [0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0],
        ),
    ],
    ids=[
        *("far rows", "very far row", "far wrong row", "hair", "finer hair", "squared years", "cubed years"),
        *("placeholder row", "placeholder row of the other class", "overshoots"),
    ],
)
def test_hard_but_finite_fits_are_exact(X, y):
    fit = core.fit_logistic(X, y)
    assert fit.outcome == "converged"
    theta, standard_errors = exact_fit(X, y, fit.theta)
    assert_allclose(fit.theta, theta, rtol=1e-6)
    assert_allclose(fit.standard_errors, standard_errors, rtol=1e-5)


@pytest.mark.parametrize("m", [60, 80_000])
def test_separation_names_its_features_and_gives_no_standard_errors(rows, m):
    X, y = rows(m)
    flags = np.zeros((m, 2))
    flags[np.flatnonzero(y == 1)[:2], 0] = flags[np.flatnonzero(y == 0)[:3], 1] = 1
    quasi = core.fit_logistic(np.c_[X, flags], y)
    assert (quasi.outcome, quasi.separating) == ("quasi_separated", (3, 4))
    complete = core.fit_logistic(X, X[:, 1] > np.median(X[:, 1]))
    assert (complete.outcome, complete.separating) == ("separated", (1,))
    assert np.isnan([*quasi.standard_errors, *complete.standard_errors]).all()
    assert core.fit_logistic(np.c_[X, flags], y, l2=0.1).outcome == "converged"
