"""The sidebar and the Predict tab, through Streamlit's own widgets."""

import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from starlette.formparsers import MultiPartParser

import core
from scenes.data.files import File
from scenes.state.state import State, Uploads
from ui.results import predicting
from ui.results.saving import as_csv
from ui.session import Session
from ui.work import visits

X, Y = core.CLASSES["overlapping"](60, 0.4, 2)
GOOD = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "label": Y})


def saved(frame, name="data.csv"):
    return name, frame.to_csv(index=False).encode()


def test_a_bad_file_and_bad_columns_are_named_and_the_fit_stays(visit):
    page = visit("local_regression").upload(saved(GOOD))
    before = page.text("theta")
    assert "is empty" in page.upload(("bad.csv", b"")).messages
    page.widget("multiselect", "regression.x").set_value([page.widget("selectbox", "regression.y").value])
    assert "same column" in page.run().messages
    assert page.text("theta") == before


def test_the_only_feature_and_the_target_change_places(visit):
    page = visit("local_regression").upload(saved(GOOD))
    (x,), y = page.widget("multiselect", "regression.x").value, page.widget("selectbox", "regression.y").value
    page.widget("selectbox", "regression.y").set_value(x)
    assert not page.run().messages
    assert page.widget("multiselect", "regression.x").value == [y]


def test_one_visitors_upload_is_not_anothers(visit):
    mine = visit("logistic_regression").upload(saved(GOOD))
    other = visit("logistic_regression?data=file&x=a&x=b&y=label")
    assert not other.payloads
    assert other.upload(saved(GOOD.iloc[:40])).text("theta") != mine.text("theta")


def test_an_empty_sheet_has_a_way_back(visit):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, frame in {"old": GOOD.iloc[:30], "new": GOOD, "empty": pd.DataFrame()}.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    page = visit("logistic_regression").upload(("book.xlsx", book.getvalue()))
    for sheet in ("empty", "new"):
        page.widget("selectbox", "classification.sheet").set_value(sheet)
        assert bool(page.run().messages) == (sheet == "empty")
    assert page.view["notes"][0] == "book.xlsx, sheet new: 60 rows."


def test_a_typed_date_is_read_as_the_training_files_were(visit):
    dates = pd.date_range("2024-01-01", periods=200)
    page = visit("local_regression?tab=predict").upload(
        saved(pd.DataFrame({"day": dates.strftime("%d/%m/%Y"), "y": dates.day}))
    )
    page.app.text_input[0].set_value("03/04/2024")
    assert "2024-04-03" in page.run().app.caption[0].value


def test_predictions_come_back_beside_the_files_own_cells_and_the_file_can_be_removed(visit, monkeypatch):
    tables = []
    monkeypatch.setattr(predicting, "csv_button", lambda label, name, make: tables.append(as_csv(make())))
    lines = ["id,zip,x,count", *(f"{10**17 + k},0213{k},{k},00{k}" for k in range(1, 9))]
    page = visit("local_regression?tab=predict&tau=0.5")
    page.app.main.file_uploader[0].set_value([("new.csv", "\n".join(lines).encode(), "text/csv")])
    page.run()
    rows = list(csv.reader(io.StringIO(tables[-1].decode("utf-8-sig"))))
    assert [",".join(row[:4]) for row in rows] == lines
    expected = core.LocalRegression(*core.CURVES["sine"]()).predict(np.arange(1, 9), 0.5)
    assert [float(row[4]) for row in rows[1:]] == pytest.approx(expected)
    page.app.button(key="remove.predict").click()
    assert "Removed" in page.run().messages


def test_csv_cells_and_names_never_start_a_formula_and_numbers_stay_exact():
    frame = pd.DataFrame({"=a()": ["+1+1", "-2", " @b", "plain"], "n": [-np.pi, 1, 2, 3], "k": [1, 2, np.nan, 4]})
    rows = list(csv.reader(io.StringIO(as_csv(frame).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["'=a()", "'+1+1", "-2", "' @b", "plain"]
    assert float(rows[1][1]) == -np.pi
    assert [row[2] for row in rows[1:]] == ["1", "2", "", "4"]


def test_uploads_share_a_cap_and_a_replaced_file_does_not_count_against_it(visit, monkeypatch):
    def padded(name, size):
        return name, saved(GOOD)[1].ljust(size, b"\n")

    monkeypatch.setattr(visits, "LIMITS", replace(core.LIMITS, upload_megabytes=0.1))
    neighbour = Session(State(uploads=Uploads((File(*padded("theirs.csv", 40_000)),))))
    monkeypatch.setattr(visits, "_sessions", {"neighbour": neighbour})
    page = visit("logistic_regression").upload(padded("first.csv", 50_000))
    visits._sessions["own"] = page.app.session_state["session"]
    assert page.upload(padded("second.csv", 55_000)).view["notes"][0].startswith("second.csv")
    assert "no room" in page.upload(padded("third.csv", 65_000)).messages
    assert page.view["notes"][0].startswith("second.csv")


def test_the_patch_that_keeps_uploads_off_the_disk_fails_loudly_without_its_target(monkeypatch):
    monkeypatch.delattr(MultiPartParser, "spool_max_size")
    with pytest.raises(RuntimeError, match="spool_max_size"):
        visits.keep_uploads_in_memory()
