import numpy as np
import pytest
import statsmodels.api as sm

from core.errors import DataError
from core.regression import least_squares


def sample(m=40, n=3):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    return X, 2 + X @ np.arange(n) + rng.normal(size=m)


@pytest.mark.parametrize("m", [5, 40, 20_000])
def test_agrees_with_statsmodels(m):
    X, y = sample(m)
    ours, theirs = least_squares(X, y), sm.OLS(y, sm.add_constant(X)).fit()
    assert ours.theta == pytest.approx(theirs.params, rel=1e-10)
    assert ours.standard_errors == pytest.approx(theirs.bse, rel=1e-10)
    assert (ours.sigma**2, ours.log_likelihood, ours.r_squared) == pytest.approx(
        (theirs.scale, theirs.llf, theirs.rsquared)
    )
    assert ours.predict(X) == pytest.approx(theirs.fittedvalues)


def test_offsets_and_nearly_collinear_columns_keep_their_digits(exact):
    X, y = sample()
    X = np.column_stack([1.7e9 + 1e3 * X[:, 0], X[:, 0] + 1e-4 * X[:, 1], 1e-8 * X[:, 2]])
    assert least_squares(X, y).theta == pytest.approx(exact(X, y, [0, 0, 0], 1e30), rel=1e-9)


def test_redundant_columns_are_named_and_left_out():
    X, y = sample(n=2)
    fit, plain = least_squares(np.column_stack([np.full(40, 0.1), X, X @ [1, -2]]), y), least_squares(X, y)
    assert fit.redundant == (0, 3)
    assert fit.theta[[0, 2, 3]] == pytest.approx(plain.theta)
    assert fit.standard_errors[[0, 2, 3]] == pytest.approx(plain.standard_errors)
    assert not fit.theta[[1, 4]].any()
    assert np.isnan(fit.standard_errors[[1, 4]]).all()


def test_two_rows_give_a_line_and_no_estimate_of_the_noise():
    fit = least_squares([0, 2], [1, 5])
    assert fit.theta == pytest.approx([1, 2])
    assert np.isnan(fit.sigma)


@pytest.mark.parametrize(("X", "y"), [([1], [1]), ([2, 2], [1, 3]), ([1, np.nan], [1, 2]), ([1, 2, 3], [1, 2])])
def test_bad_input_is_refused(X, y):
    with pytest.raises(DataError):
        least_squares(X, y)
