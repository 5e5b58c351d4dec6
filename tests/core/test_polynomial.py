import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import core
from core.polynomial import all_terms, shifted, term_values


def test_terms_equal_scikit_learn():
    X = np.random.RandomState(0).standard_normal((9, 3))
    assert np.allclose(core.polynomial_features(X, 4), PolynomialFeatures(4, include_bias=False).fit_transform(X))
    assert core.polynomial_names(["a", "b"], 2) == ["a", "b", "a²", "a · b", "b²"]


@pytest.mark.parametrize(("shape", "cause"), [((2, 500), "limit is 2,000"), ((1_000_000, 2), "cells")])
def test_terms_are_counted_before_they_are_made(shape, cause):
    with pytest.raises(core.DataError, match=cause):
        core.polynomial_features(np.zeros(shape), 6)


@pytest.mark.parametrize(("n", "degree"), [(1, 0), (1, 2), (3, 1), (2, 6), (3, 4)])
def test_a_shifted_polynomial_has_the_same_values(n, degree):
    random, terms = np.random.RandomState(0), all_terms(n, degree)
    theta, shift, x = random.standard_normal((5, len(terms))), *random.standard_normal((2, 5, n))
    moved = shifted(theta, terms, shift)
    assert np.allclose(np.vecdot(moved, term_values(x - shift, terms).T), np.vecdot(theta, term_values(x, terms).T))
