"""Shares of trials, against one row for each trial."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import roc_auc_score

import core
from core.logistic import row_log_likelihoods
from core.logistic.slices import Slice

random = np.random.RandomState(0)
X, TRIALS = random.standard_normal((40, 2)).round(1), random.randint(0, 6, 40)
SUCCESSES = random.binomial(TRIALS, core.sigmoid(X[:, 0]))
SHARES = SUCCESSES / np.maximum(TRIALS, 1)
EACH_X = X.repeat(TRIALS, axis=0)
EACH_Y = np.concatenate([np.arange(trials) < won for trials, won in zip(TRIALS, SUCCESSES, strict=True)]) * 1.0


def test_features():
    with_flag = np.c_[X, TRIALS == 0]
    weighted = core.FeatureMap.learn(with_flag, 2, weights=TRIALS)
    repeated = core.FeatureMap.learn(with_flag.repeat(TRIALS, axis=0), 2)
    assert weighted.kept.tolist() == repeated.kept.tolist() == [0, 1, 3, 4, 6]
    assert_allclose(weighted.apply(with_flag), repeated.apply(with_flag), atol=1e-12)
    assert_allclose(core.Scaling.of(with_flag, TRIALS).scale, [*EACH_X.std(axis=0), 1])


def test_local_logistic():
    weighted, repeated = core.LocalLogistic(X, SHARES, weights=TRIALS), core.LocalLogistic(EACH_X, EACH_Y)
    assert_allclose(weighted.logits(X, 0.7), repeated.logits(X, 0.7), atol=1e-6)


def test_scores():
    thetas = np.array([[0, 1, 0], [0.3, -1, 2]])
    z, each_z = X[:, 0], EACH_X[:, 0]
    assert_allclose(core.accuracy(X, SHARES, thetas, 0.4, TRIALS), core.accuracy(EACH_X, EACH_Y, thetas, 0.4))
    assert_allclose(core.mean_loss(z, SHARES, TRIALS), core.mean_loss(each_z, EACH_Y))
    assert_allclose(
        row_log_likelihoods(z, SHARES, TRIALS).sum(), core.LogisticProblem(EACH_X, EACH_Y).log_likelihood(thetas[0])
    )
    weighted, repeated = core.Ranking.of(z, SHARES, TRIALS), core.Ranking.of(each_z, EACH_Y)
    assert_allclose(weighted.confusion([-9, 0, 0.4, 9]), repeated.confusion([-9, 0, 0.4, 9]), atol=1e-12)
    assert_allclose(weighted.roc(), repeated.roc(), atol=1e-12)
    assert_allclose(weighted.area, roc_auc_score(EACH_Y, each_z))


@pytest.fixture
def a_few_heavy_rows(rows):
    X, y = rows(20_000, 2)
    return X, y, np.where(np.arange(20_000) < 30, 5_000, 0.5)


def test_a_thinned_roc_curve_keeps_the_corners_of_heavy_rows(a_few_heavy_rows):
    X, y, weights = a_few_heavy_rows
    false, true = core.Ranking.of(X[:, 0], y, weights).roc()
    assert len(false) <= 502
    assert np.trapezoid(true, false) == pytest.approx(roc_auc_score(y, X[:, 0], sample_weight=weights), abs=0.003)


def test_a_sampled_slice_follows_the_heavy_rows(a_few_heavy_rows):
    X, y, weights = a_few_heavy_rows
    problem, best = core.LogisticProblem(X, y, 50, weights), core.fit_logistic(X, y, 50, weights)
    plane, points = Slice(problem, best.theta, (1, 2)), best.theta[1:] + np.array([[0.3, 0], [0, -0.3], [1, 1]])
    assert plane.sampled
    exact = problem.log_likelihood(plane.thetas(points))
    assert_allclose(plane.values(points) - best.log_likelihood, exact - best.log_likelihood, rtol=0.1)
