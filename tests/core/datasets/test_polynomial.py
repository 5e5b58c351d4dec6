import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import core


def test_terms_equal_scikit_learn():
    X = np.random.RandomState(0).standard_normal((9, 3))
    assert np.allclose(core.polynomial_features(X, 4), PolynomialFeatures(4, include_bias=False).fit_transform(X))
    assert core.polynomial_names(["a", "b"], 2) == ["a", "b", "a²", "a · b", "b²"]


@pytest.mark.parametrize(("shape", "cause"), [((2, 500), "limit is 2,000"), ((1_000_000, 2), "cells")])
def test_terms_are_counted_before_they_are_made(shape, cause):
    with pytest.raises(core.DataError, match=cause):
        core.polynomial_features(np.zeros(shape), 6)
