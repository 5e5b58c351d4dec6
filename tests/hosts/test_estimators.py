import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import core
from hosts.estimators import LocalRegressor, LogisticClassifier

X, Y = core.CLASSES["overlapping"](120, 0.5, 0)
FRAME = pd.DataFrame(X, columns=["a", "b"])
CHECKS = """
import pathlib, sys, fitscope
from fitscope import core
assert "numpy" not in sys.modules and (pathlib.Path(fitscope.__file__).parent / "py.typed").exists()
from fitscope.estimators import LocalRegressor, LogisticClassifier
from sklearn.utils.estimator_checks import check_estimator
for estimator in (LocalRegressor(), LogisticClassifier(), LocalRegressor(span=0.7), LogisticClassifier(firth=True)):
    assert {result["status"] for result in check_estimator(estimator)} == {"passed"}
"""


def test_the_installed_estimators_pass_every_check(wheel, tmp_path):
    environment = {"PYTHONPATH": str(wheel), "SCIPY_ARRAY_API": "1"}
    done = subprocess.run([sys.executable, "-c", CHECKS], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize("l2", [0, 2])
def test_the_classifier_equals_scikit_learns_with_weights_and_any_labels(l2):
    labels, weights = np.where(Y == 1, "no", "yes"), 1 + np.arange(120) % 3
    theirs = LogisticRegression(C=1 / l2 if l2 else np.inf, solver="newton-cholesky", tol=1e-12).fit(X, labels, weights)
    ours = LogisticClassifier(l2).fit(X, labels, weights)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-8)
    assert (ours.predict(X) == theirs.predict(X)).all()


def test_separation_warns_with_the_sentence_of_the_app():
    with pytest.warns(ConvergenceWarning, match="The classes are completely separated by “b”, so no finite θ is best."):
        model = LogisticClassifier().fit(FRAME, FRAME.b > 3)
    assert model.outcome_ == "separated"
    assert LogisticClassifier(firth=True).fit(FRAME, FRAME.b > 3).outcome_ == "converged"


def test_a_column_of_text_is_its_indicators():
    frame = FRAME.assign(kind=list("pqr") * 40)
    written_out = pd.get_dummies(frame, drop_first=True)
    expected = LogisticClassifier().fit(written_out, Y).predict_proba(written_out)
    np.testing.assert_allclose(LogisticClassifier().fit(frame, Y).predict_proba(frame), expected)
    with pytest.raises(ValueError, match="a level that the training data lack"):
        LogisticClassifier().fit(frame, Y).predict(frame.assign(kind="s"))


@pytest.mark.parametrize(
    ("estimator", "grid"), [(LocalRegressor(), {"tau": [None, 0.5]}), (LogisticClassifier(), {"l2": [0, 1]})]
)
def test_they_work_in_a_pipeline_a_search_and_a_pickle_and_check_names(estimator, grid):
    search = make_pipeline(StandardScaler(), GridSearchCV(estimator, grid, cv=3)).fit(FRAME, Y)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(search)).predict(FRAME), search.predict(FRAME))
    with pytest.raises(ValueError, match="feature names"):
        estimator.fit(FRAME, Y).predict(FRAME[["b", "a"]])


def test_tau_is_the_leave_one_out_choice():
    x, y = core.CURVES["sine"](100, 0.3, 0)
    assert LocalRegressor().fit(x, y).tau_ == core.LocalRegression(x, y).choose_tau()


def test_a_category_has_all_of_its_levels_and_dates_are_days():
    codes, days = np.arange(120) % 3 + 1, np.arange(120) * 7 % 50
    frame = FRAME.assign(kind=pd.Categorical(codes, [1, 2, 3, 4]), day=pd.to_datetime(days, unit="D"))
    model = LogisticClassifier().fit(frame, Y)
    expected = core.fit_logistic(np.column_stack([X, codes == 2, codes == 3, days]), Y)
    assert model.result_.terms[3:] == ["kind = 2", "kind = 3", "kind = 4", "day"]
    np.testing.assert_allclose(
        model.predict_proba(frame)[:, 1], expected.predict(np.c_[X, codes == 2, codes == 3, days])
    )
    assert np.isfinite(model.predict_proba(frame.assign(kind=4))).all()


def test_copies_of_rows_do_not_shrink_the_chosen_tau():
    x, y = core.CURVES["sine"](100, 0.3, 0)
    plain = core.LocalRegression(x, y).choose_tau()
    assert LocalRegressor().fit(x, y, np.full(100, 2)).tau_ == pytest.approx(plain)
    counts = np.random.RandomState(0).poisson(1, 100)  # as bagging draws them
    weighted = LocalRegressor().fit(x, y, counts).tau_
    assert weighted == pytest.approx(LocalRegressor().fit(x.repeat(counts, axis=0), y.repeat(counts)).tau_)
    assert plain / 2 < weighted < 2 * plain
    x, y = x.round(), y.round()  # Here rows are equal by chance.
    assert LocalRegressor().fit(x, y).tau_ == core.LocalRegression(x, y).choose_tau()
    x, y = core.CURVES["sine"](100, 0.3, 0)
    assert LocalRegressor().fit(x, y, np.full(100, 0.5)).tau_ == pytest.approx(LocalRegressor().fit(x, y).tau_)
