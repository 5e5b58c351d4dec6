"""An analyst's next steps, made with the real controls."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

import core
from benchmarks.driving import choose, press, readout, saved, settle, type_value, upload, values_in

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame({"a": RNG.normal(size=150), "b": RNG.normal(size=150), "<b>kind</b>": list("pqr") * 50})
TABLE["y"] = (RNG.random(150) < core.sigmoid(TABLE.a - TABLE.b)) * 1


def test_a_reference_level_a_product_and_firths_fit_survive_a_reload(visit):
    page = visit("logistic_regression?data=file&x=a&x=b&x=<b>kind</b>&y=y&method=newton")
    upload(page, ("trial.csv", TABLE.to_csv(index=False).encode()))
    press(page, "Model")
    choose(page, "Reference level", "r")
    choose(page, "Add a product", "a")
    choose(page, "Times", "b")
    type_value(page, "Hold b", "1.5")
    assert readout(page, "held") == "b = 1.5, <b>kind</b> = r"
    expected = smf.logit("y ~ a * b + C(Q('<b>kind</b>'), Treatment('r'))", TABLE).fit(disp=0)
    expect(page.get_by_role("group", name="Deviance")).to_contain_text(f"{expected.aic:.2f}")
    expect(page.get_by_role("group", name="Likelihood-ratio tests")).to_contain_text("<b>kind</b>")

    press(page, "Firth's fit")
    expect(page.get_by_role("tab", name="Model")).to_have_attribute("aria-selected", "true")
    theta = readout(page, "theta")
    page.reload()
    settle(page)
    assert (readout(page, "theta"), readout(page, "held")) == (theta, "b = 1.5, <b>kind</b> = r")
    assert "Firth" in readout(page, "verdict")


def test_spectra_are_stepped_through_and_all_downloaded(visit):
    waves, spectra = np.arange(1150.0, 1230.0), RNG.normal(size=(25, 80)).cumsum(axis=1)
    page = visit("local_regression")
    upload(page, ("spectra.csv", pd.DataFrame([waves, *spectra]).to_csv(index=False, header=False).encode()))
    type_value(page, "Bandwidth", "5")
    page.get_by_role("button", name="Step forward").click()
    expect(page.locator('[data-text="verdict"]')).to_contain_text(
        "curve 2 of 25, which the table calls “column 3”. All have τ = 5"
    )
    settle(page)
    press(page, "Download")
    smoothed = pd.read_csv(saved(page, "All columns smoothed")).to_numpy()
    np.testing.assert_allclose(smoothed[:, -1], core.LocalRegression(waves, spectra[-1]).predict(waves, 5))


def test_a_span_with_robust_passes_on_a_log_scale(visit):
    page = visit("local_regression?data=sample&sample=engel&log=income")
    press(page, "Model")
    press(page, "Nearest rows")
    page.get_by_test_id("stSidebar").get_by_text("3", exact=True).click()
    settle(page)
    type_value(page, "Bandwidth", "0.4")
    type_value(page, "Query point", "1000")
    engel = core.SAMPLES["engel"].load().frame
    expected = core.Loess(np.log(engel.income), engel.food_expenditure, robust=3).predict(np.log(1000), 0.4)
    assert values_in(readout(page, "prediction")) == pytest.approx(expected, rel=1e-3)
