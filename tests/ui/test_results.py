import csv
import io
import runpy

import numpy as np
import pandas as pd
import pytest

import core
from ui.data.files import File
from ui.data.loading import load
from ui.results import script
from ui.results.tables import as_csv
from ui.state.view import Belongings, View, Visitor
from ui.views.logistic.model import Model
from ui.views.logistic.sliders import moments_of
from ui.views.regression.fit import LocalFit

CODE = '""" \'\'\'; raise SystemExit("ran") #\\'


def loaded(task, **settings):
    X, y = core.CLASSES["moons"](90, 0.5, 1)
    frame = pd.DataFrame({CODE: X[:, 0] + 50, "b": X[:, 1], "same": 2 * X[:, 1], "y": y})
    view = View("test", task, Visitor(own=Belongings({"data": (File("a.parquet", frame.to_parquet()),)})))
    view.set(data="file", y="y", **{"x": (CODE, "b", "same")} | settings)
    return view, load(view, task).data


@pytest.fixture(params=[10**6, 10], ids=["holding its data", "beside its data"])
def result(request, tmp_path, monkeypatch):
    monkeypatch.setattr(script, "EMBEDDED_CELLS", request.param)
    monkeypatch.chdir(tmp_path)

    def run(text, data):
        (tmp_path / script.TRAINING_FILE).write_bytes(as_csv(script.training_frame(data.train)))
        (tmp_path / "fit.py").write_text(text, encoding="utf-8")
        return runpy.run_path("fit.py")["result"]

    return run


@pytest.mark.parametrize(
    "settings",
    [
        {"iterations": 37},
        {"method": "newton", "start": "typed", "start_theta": (90.0, 40.0, 10.0)},
        {"hand": True, "alpha": 1e-6, "l2": 2.0},
        {"method": "newton", "degree": 3, "start": "random", "start_seed": 4},
        {"method": "newton", "degree": 2, "l2": 0.3, "iterations": 2, "validation": 20},
    ],
)
def test_the_logistic_script_reproduces_theta(result, settings):
    view, data = loaded(core.Task.classification, **settings)
    model = Model.of(view, data)
    moment = moments_of(view, model, [view["method"]])[view["method"]]
    text = script.logistic_script(model, moment.trace.alpha, moment.trace.halvings[1 : moment.row + 1])
    assert result(text, data) == pytest.approx(model.features.to_data_units(moment.trace.thetas[moment.row]), rel=1e-7)


@pytest.mark.parametrize("settings", [{"x": (CODE,)}, {"x": (CODE,), "degree": 0}, {"degree": 2, "tau": 0.8}])
def test_the_local_script_reproduces_the_predictions(result, settings):
    view, data = loaded(core.Task.regression, **settings)
    fit, at = LocalFit.of(view, data), data.train.X[::9]
    assert result(script.local_script(fit, at), data) == pytest.approx(fit.model.predict(at, fit.tau), abs=1e-8)


def test_csv_cells_and_names_never_start_a_formula_and_numbers_stay_exact():
    frame = pd.DataFrame({"=a()": ["+1+1", "-2", " @b", "plain"], "n": [-np.pi, 1, 2, 3]})
    rows = list(csv.reader(io.StringIO(as_csv(frame).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["'=a()", "'+1+1", "-2", "' @b", "plain"]
    assert float(rows[1][1]) == -np.pi
