"""The exported scripts print the page's numbers."""

import numpy as np
import pandas as pd
import pytest

import core
from benchmarks.driving import values_in
from scenes.logistic.page import one_method
from scenes.regression.fit import LocalFit
from scenes.scripts.local import local_script
from scenes.scripts.logistic import logistic_script

CODE = '""" \'\'\'; raise SystemExit("ran") #\\'


X, Y = core.CLASSES["moons"](90, 0.5, 1)
NOISE = np.random.RandomState(0).standard_normal(90)
YEAR = 1990.0 + np.arange(90) % 31
COLUMNS = {CODE: X[:, 0] + 50, "b": X[:, 1], "same": 2 * X[:, 1], "near": X[:, 1] + 3e-4 * NOISE, "y": Y}
COLUMNS |= {f"year{k}": YEAR**k for k in range(1, 4)} | {f"far{j}": np.r_[987654321, X[1:, j]] for j in (0, 1)}
COLUMNS |= {"w": 1 + np.arange(90) % 7, "k": Y * (np.arange(90) % 7), "flag": np.arange(90) % 2}
FILE = "a.parquet", pd.DataFrame(COLUMNS).to_parquet()


@pytest.mark.parametrize(
    "settings",
    [
        {"iterations": 37},
        {"method": "newton", "start": "typed", "start_theta": (90.0, 40.0, 10.0)},
        {"hand": True, "alpha": 1e-6, "l2": 2.0},
        {"method": "newton", "degree": 3, "start": "random", "start_seed": 4},
        {"method": "newton", "degree": 2, "l2": 0.3, "iterations": 2, "validation": 20},
        {"method": "newton", "x": ("year1", "year2", "year3")},
        {"method": "newton", "x": ("year1", "year2", "year3"), "hand": True},
        {"method": "newton", "x": ("year1",), "degree": 3, "standardise": False},
        {"method": "newton", "x": ("far0", "far1")},
        {"method": "newton", "x": ("far0", "far1"), "hand": True},
        {"weight": "w", "iterations": 20},
        {"method": "momentum", "decay": 0.2, "iterations": 30, "form": "mean"},
        {"method": "stochastic", "batch_decay": 0.3, "iterations": 250, "l2": 1.0, "shuffle_seed": 5},
        {"method": "minibatch", "y": "k", "trials": "w", "iterations": 40, "form": "mean"},
        {"method": "bfgs", "degree": 2, "start": "random"},
        {"method": "newton", "y": "k", "trials": "w", "degree": 2, "l2": 0.5},
    ],
    ids=str,
)
def test_the_logistic_script_prints_theta_with_its_names(visit, printed, settings):
    page = (
        visit("logistic_regression").upload(FILE).set(y="y", x=settings.get("x", (CODE, "b", "same"))).set(**settings)
    )
    contest = one_method(page.settings, page.data)
    model, (moment,) = contest.model, contest.moments.values()
    expected = dict(zip(["Intercept", *model.names], model.map.to_data_units(moment.theta), strict=True))
    assert "x" not in settings or "Fitted without" not in page.notes
    assert (page.data.train.weights is not None) == ("weight" in settings or "trials" in settings)
    assert printed(logistic_script(model, moment), page.data) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    "settings",
    [
        {"x": (CODE,)},
        {"x": (CODE,), "degree": 0},
        {"x": (CODE,), "tau": 0.01, "query": 60.0},
        {"x": ("year1",), "degree": 2},
        {"x": ("b",), "weight": "w"},
        {"x": ("b", "same"), "degree": 2},
        {"x": ("b", "near"), "degree": 2, "tau": 1.0},
        {"x": ("far0", "far1"), "tau": 1e-8, "query": 0.1, "query2": 0.2},
        {"x": ("b", "flag"), "tau": 0.01, "query2": 1.0},
        {"x": ("b", "flag"), "window": "span", "span": 0.2, "robust": 1, "query2": 1.0},
    ],
    ids=str,
)
def test_the_local_script_prints_the_prediction_at_the_query(visit, printed, settings):
    page = visit("local_regression").upload(FILE).set(y="y", x=settings["x"]).set(**settings, hand=True)
    ((label, value),) = printed(local_script(page.settings, LocalFit.of(page.settings, page.data)), page.data).items()
    shown, _, caution = page.text("prediction").partition(" ")
    assert label.startswith(f"Prediction at {settings['x'][0]} = ")
    assert label.endswith(caution)
    assert value == pytest.approx(values_in(shown)[0], rel=1e-5)


def test_without_a_query_point_the_local_script_prints_some_fitted_rows(visit, printed):
    page = visit("local_regression").upload(FILE).set(y="y", x=(CODE, "b", "same")).set(degree=2, tau=0.8)
    fit = LocalFit.of(page.settings, page.data)
    values = printed(local_script(page.settings, fit), page.data).values()
    assert list(values) == pytest.approx(fit.model.predict(page.data.train.X[::10], 0.8), abs=1e-8)
