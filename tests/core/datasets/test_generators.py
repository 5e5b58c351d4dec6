import numpy as np
import pytest

import core


@pytest.mark.parametrize("key", core.CLASSES)
def test_only_the_separable_classes_are_separated(key):
    X, y = core.CLASSES[key](200, 0.3, 0)
    assert core.fit_logistic(X, y).outcome == ("separated" if key == "separable" else "converged")
    assert set(core.CLASSES[key](4)[1]) == {0, 1}


def test_a_seed_draws_from_the_frozen_stream():
    X, y = core.CURVES["line"](rows=5, noise=0, seed=0)
    assert X[0, 0] == pytest.approx(5.488135039273248, rel=1e-15)
    assert np.allclose(y, 1 + 0.4 * X[:, 0])


def test_the_gap_is_empty():
    assert np.abs(core.CURVES["gap"](5000)[0] - 5).min() >= 1.75


def test_sizes_past_the_limit_are_refused():
    with pytest.raises(core.DataError, match="1,000,000"):
        core.CURVES["sine"](10**9)
