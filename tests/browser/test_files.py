import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import core
from benchmarks.driving import choose, press, readout, saved, settle, type_value, upload, values_in

X, Y = core.CLASSES["overlapping"](80, 0.4, 5)


def spaced(name, values):
    return name, "".join("  ".join(map(str, row)) + "\r\n" for row in values.reshape(len(values), -1).tolist()).encode()


def theta(page):
    return values_in(readout(page, "theta"))


def test_x_then_y_are_joined_and_survive_a_bad_file_and_a_change_of_page(visit):
    page = visit("logistic_regression?method=newton&digits=1")
    upload(page, spaced("course_x.txt", X))
    assert "add the y file" in page.get_by_test_id("stAlert").inner_text()
    upload(page, spaced("course_y.txt", 2 * Y - 1))
    expected = sm.Logit(Y, sm.add_constant(X)).fit(disp=0).params
    assert theta(page) == pytest.approx(expected, rel=1e-5)

    upload(page, ("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(99)))
    assert "is a picture" in page.get_by_test_id("stAlert").inner_text()
    for title in ("Why least squares?", "Local regression", "Logistic regression"):
        if "?" in title:
            page.get_by_text("Lessons", exact=True).click()
        page.get_by_text(title, exact=True).locator("visible=true").first.click()
        settle(page)
    assert theta(page) == pytest.approx(expected, rel=1e-5)


def test_pasted_dates_ask_which_way_round_they_are(visit):
    page = visit("local_regression", timezone_id="Pacific/Auckland")
    press(page, "Paste a table")
    page.get_by_role("textbox", name="Rows from").fill(
        "day\tsales\n" + "".join(f"0{k}/04/2024\t{k * k % 7}\n" for k in range(1, 10))
    )
    press(page, "Use these rows")
    page.get_by_role("button", name="Day first").click()
    settle(page)
    type_value(page, "Query point", "2024-04-03")
    type_value(page, "Bandwidth", "0.01")
    assert float(readout(page, "prediction")) == pytest.approx(2)
    place = (
        "(plot, uid) => plot.querySelectorAll(`.trace${uid} .point`)[uid === 'rows' ? 2 : 0].getBoundingClientRect()"
    )
    row, query = (page.locator('[data-chart="fit"] .fs-plot').evaluate(place, uid) for uid in ("rows", "query"))
    assert row["x"] + row["width"] / 2 == pytest.approx(query["x"] + query["width"] / 2, abs=0.5)
    assert "Apr" in page.locator('[data-chart="fit"] .xaxislayer-above').text_content()


def test_an_analyst_marks_a_category_predicts_and_takes_the_results_away(visit):
    page = visit("logistic_regression?digits=1")
    frame = pd.DataFrame({"=cmd()": X[:, 0], "ward": np.arange(80) % 3 + 1, "y": np.where(Y, "@yes", "no")})
    upload(page, ("wards.csv", frame.to_csv(index=False).encode()))
    choose(page, "Treat as categories", "ward")
    oracle = sm.Logit(Y, np.c_[np.ones(80), X[:, 0], frame.ward == 2, frame.ward == 3]).fit(disp=0)

    press(page, "Predict")
    levels = page.locator(".st-key-results").get_by_role("combobox", name="ward")
    levels.scroll_into_view_if_needed()
    settle(page)  # A list closes when the page scrolls under it.
    levels.click()
    page.get_by_role("option", name="3", exact=True).click()
    settle(page)
    page.get_by_placeholder("Type a value").first.fill("2.5")
    page.keyboard.press("Enter")
    settle(page)
    assert float(page.locator(".fs-results tbody th").inner_text()) == pytest.approx(
        oracle.predict([1, 2.5, 0, 1])[0], 1e-5
    )

    press(page, "Download")
    coefficients = pd.read_csv(saved(page, "Coefficients"))
    assert coefficients["Term"].tolist() == ["Intercept", "'=cmd()", "ward = 2", "ward = 3"]
    assert coefficients["Standard error"].tolist() == pytest.approx(oracle.bse, rel=1e-5)
    predictions = pd.read_csv(saved(page, "Predictions"))
    assert set(predictions["Called"]) == {"'@yes", "no"}
    assert predictions["P(y = 1)"].tolist() == pytest.approx(oracle.predict(), abs=1e-6)
    printed = subprocess.run([sys.executable, saved(page, "NumPy script")], capture_output=True, text=True, check=True)
    assert [float(line.split(": ")[1]) for line in printed.stdout.splitlines()] == pytest.approx(theta(page), rel=1e-5)


@pytest.mark.parametrize("x", [200, 700], ids=["on the box", "anywhere else"])
def test_a_file_dragged_from_the_desktop_opens(visit, tmp_path, x):
    page = visit("logistic_regression?method=newton&digits=1")
    pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": Y}).to_csv(path := tmp_path / "dragged.csv", index=False)
    desktop = page.context.new_cdp_session(page)
    held = {"x": x, "y": 100, "data": {"items": [], "files": [str(path)], "dragOperationsMask": 1}}
    for kind in ("dragEnter", "dragOver", "drop"):
        desktop.send("Input.dispatchDragEvent", {"type": kind, **held})
    page.locator(".fs-notes").filter(has_text="dragged.csv").wait_for()
    settle(page)
    assert theta(page) == pytest.approx(sm.Logit(Y, sm.add_constant(X)).fit(disp=0).params, rel=1e-5)


def test_a_wrong_guess_is_mended_beside_the_chart(visit):
    page = visit("logistic_regression?method=newton&digits=1")
    rows = "".join(f"{a},{b},{y:g}\n" for (a, b), y in zip(X, Y, strict=True))
    upload(page, ("trial.csv", f"lab,lab,ward\n<b>dose</b>,age,cured\n{rows}".encode()))
    press(page, "Header and columns")
    page.get_by_label("Row 1 holds the names").uncheck()
    settle(page)
    page.get_by_label("Role of age").select_option("Ignored")
    settle(page)
    assert "on “<b>dose</b>”, with all 80 rows. Left out: “age”" in page.locator(".st-key-file_line").inner_text()
    assert theta(page) == pytest.approx(sm.Logit(Y, sm.add_constant(X[:, 0])).fit(disp=0).params, rel=1e-5)
    panel, chart = page.locator(".fs-file").bounding_box(), page.locator(".fs-plot").first.bounding_box()
    assert panel["x"] > chart["x"] + chart["width"] and panel["y"] < chart["y"] + chart["height"]
    assert "<b>dose</b>" in page.locator(".fs-top").inner_text()


def start_a_long_read(page):
    rows = "".join(f"{k}.5 kg,${k % 977}.{k}\n" for k in range(400_000))
    file = {"name": "slow.csv", "mimeType": "text/csv", "buffer": f"mass,cost\n{rows}".encode()}
    page.get_by_test_id("stSidebar").locator('input[type="file"]').set_input_files(file)
    page.get_by_text("Reading the file…").wait_for()


def test_a_long_read_outlasts_a_change_of_slider(visit):
    page = visit("local_regression")
    start_a_long_read(page)
    type_value(page, "Bandwidth", "2")
    assert "all 400,000 rows" in page.locator(".st-key-file_line").inner_text()


def test_a_long_read_shows_progress_and_can_be_stopped(visit):
    page = visit("local_regression")
    before = theta(page)
    start_a_long_read(page)
    page.locator(".st-key-stop_work button").click()
    page.get_by_text("Reading was stopped").wait_for()
    settle(page)
    assert theta(page) == before
