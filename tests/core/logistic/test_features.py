import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import core


@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize("degree", [1, 3])
def test_the_fit_in_data_units_equals_statsmodels_on_raw_terms(rows, degree, standardise):
    X, y = rows(400, 2)
    X = np.c_[X, np.arange(400) % 3 == 0]
    features = core.FeatureMap.learn(X, degree, standardise)
    fitted = core.fit_logistic(features.apply(X), y)
    fit = features.fit_in_data_units(fitted)
    oracle = sm.Logit(y, sm.add_constant(core.polynomial_features(X, degree)[:, features.kept])).fit(disp=0, tol=1e-12)
    assert_allclose(fit.theta, oracle.params, rtol=1e-7)
    assert_allclose(fit.standard_errors, oracle.bse, rtol=1e-6)
    assert_allclose(features.from_data_units(fit.theta), fitted.theta, rtol=1e-9)
    assert len(features.kept) == {1: 3, 3: 15}[degree]


def test_powers_of_a_year_stay_apart(rows):
    X, y = rows(200, 1)
    fits = [core.fit_logistic(core.FeatureMap.learn(x, 5).apply(x), y) for x in (X, X + 2024)]
    assert len(fits[1].theta) == 6
    assert fits[1].log_likelihood == pytest.approx(fits[0].log_likelihood, rel=1e-9)
