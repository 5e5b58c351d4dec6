import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

import core


def test_scores_equal_scikit_learn(rows):
    X, y = rows(200)
    X, theta = X.round(), np.array([0.25, -0.5, 1.0, 0.5])
    z = core.logits(X, theta)
    p, ranking = core.sigmoid(z), core.Ranking.of(z, y)
    assert core.mean_loss(z, y) == pytest.approx(metrics.log_loss(y, p))
    assert core.accuracy(X, y, theta[None], 0.3) == pytest.approx(metrics.accuracy_score(y, p >= 0.3))
    assert (ranking.confusion(core.logit(0.3)) == metrics.confusion_matrix(y, p >= 0.3)).all()
    assert ranking.area == pytest.approx(metrics.roc_auc_score(y, p))
    assert_allclose(metrics.auc(*ranking.roc()), ranking.area)
