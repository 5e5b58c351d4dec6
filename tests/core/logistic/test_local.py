import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import core


@pytest.mark.parametrize("tau", [0.1, 0.5, 50])
def test_each_query_equals_its_own_weighted_fit(tau):
    X, y = core.CLASSES["moons"](70, 0.3, 1)
    at = np.random.RandomState(0).uniform(-1.5, 1.5, (600, 2))
    logits = core.LocalLogistic(X, y, l2=0.01).logits(at, tau)
    points, queries = (np.c_[np.ones(len(v)), (v - X.mean(axis=0)) / X.std(axis=0)] for v in (X, at))
    for query, logit in zip(queries[::47], logits[::47], strict=True):
        weights = np.exp(-((points - query) ** 2).sum(axis=1) / (2 * tau**2))
        # A row of zeros changes no fit, and keeps the oracle's own scaling by Σw harmless.
        oracle = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky", tol=1e-12)
        oracle.fit(np.r_[points, [[0, 0, 0]]], np.r_[y, 0], np.r_[weights, 1])
        assert_allclose(logit, oracle.coef_[0] @ query, atol=1e-6)
