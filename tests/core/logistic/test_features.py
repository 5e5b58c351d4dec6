import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import core
from core.logistic.slices import Slice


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


def test_raw_sixth_powers_give_the_standardised_fit(sample):
    X, y = sample("penguins", "sex", ("flipper_length_mm", "body_mass_g"))
    oracle = sm.GLM(y, sm.add_constant(core.FeatureMap.learn(X, 6).apply(X)), sm.families.Binomial()).fit()
    trace = core.newton(core.LogisticProblem(core.FeatureMap.learn(X, 6, standardise=False).apply(X), y))
    terrain = trace.run.terrain
    assert (trace.outcome, terrain.best.outcome, terrain.best.redundant) == ("converged", "converged", ())
    assert_allclose([trace.log_likelihoods[-1], terrain.best.log_likelihood], oracle.llf, rtol=1e-6)
    assert min(*terrain.curvatures, terrain.problem.safe_alpha) > 0
    plane = Slice(terrain.problem, terrain.best.theta, (1, 2))
    assert plane.values(plane.rings(np.zeros((1, 2)))).max() == pytest.approx(oracle.llf, rel=1e-6)


@pytest.mark.parametrize("standardise", [True, False])
def test_a_placeholder_row_on_its_own_side_changes_nothing(rows, standardise):
    X, y = rows(200, 2)
    oracle = sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    X, y = np.r_[X, [[999999999] * 2]], np.r_[y, oracle.params[1:].sum() > 0]
    features = core.FeatureMap.learn(X, 1, standardise)
    trace = core.newton(core.LogisticProblem(features.apply(X), y))
    assert trace.outcome == "converged"
    assert_allclose(features.to_data_units(trace.thetas[-1]), oracle.params, rtol=1e-5)
