"""`fitscope.show` without a browser."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import core
from hosts.package import show
from scenes.pages import PAGES

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame({"age": RNG.uniform(20, 70, 90), "town": list("abc") * 30, "paid": RNG.lognormal(size=90)})
FRAME["left"] = RNG.random(90) < FRAME.age / 80


def answers(scene, *news):
    sent = []
    scene.send = lambda message, buffers=(): sent.append((message, buffers))
    for each in news:
        scene._answer({"messages": [], "sweeps": [], "wanted": None} | each)
    return sent


@pytest.mark.parametrize("page", PAGES)
def test_every_page_gives_a_view_and_stores_no_chart(page):
    scene = show(page)
    (message, payloads), *_ = answers(scene, {"want": "view"}, {"want": "frames"})
    assert message["said"] == [] and payloads
    assert len(repr(scene.get_state())) < 150_000


def test_a_slider_changes_the_settings_and_the_fit_of_its_own_scene_alone():
    scene, other = (show("local_regression", FRAME.age, FRAME.paid, tau=3, log="paid") for _ in range(2))
    answers(scene, {"want": "view", "messages": [{"id": 1, "set": {"tau": "7.5"}}]})
    assert (scene.settings["tau"], other.settings["tau"]) == (7.5, 3)
    expected = np.exp(core.LocalRegression(FRAME.age, np.log(FRAME.paid)).predict([30, 40], 7.5))
    np.testing.assert_allclose(scene.fit.predict([30, 40]), expected)
    assert "age" in repr(scene.fit) and "7.5" in repr(scene.fit)


def test_the_logistic_fit_takes_the_frames_own_columns():
    scene = show("logistic_regression", FRAME, "left", log=["paid"], term=["age", "town"], reference="town = b")
    expected = smf.logit("left ~ age * town + np.log(paid)", FRAME.astype({"left": int})).fit(disp=0)
    np.testing.assert_allclose(scene.fit.predict(FRAME[["paid", "town", "age"]]), expected.predict(FRAME), atol=1e-8)
    assert scene.fit.terms == [
        "Intercept",
        "age",
        "town = a",
        "town = c",
        "log(paid)",
        "age · town = a",
        "age · town = c",
    ]


def test_changing_the_callers_array_afterwards_changes_nothing():
    x, y = FRAME.age.to_numpy(copy=True), FRAME.paid.to_numpy(copy=True)
    scene, expected = show("local_regression", x, y, tau=5), core.LocalRegression(x, y).predict(30, 9)
    y[:] = 0
    scene.set(tau=np.float32(9), degree=np.int64(1), band=np.True_, validation=0)
    np.testing.assert_allclose(scene.fit.predict(30), expected)


@pytest.mark.parametrize(
    "link", ["local_regression?tau=2&seed=4", "https://example.org/class/local_regression/?v=1&tau=2&seed=4&end=1"]
)
def test_a_link_gives_its_page_and_settings(link):
    settings = show(link, seed=5).settings
    assert (settings["tau"], settings["seed"]) == (2, 5)


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["local"], {}, "one of these pages: home, local_regression"),
        (["local_regression"], {"taw": 1}, r"Did you mean tau\? Its settings are data, .* tau, "),
        (["local_regression"], {"tau": -1}, "tau needs a number above zero"),
        (["local_regression", [1, 2, 3], [1, 2]], {}, "one value for each of the 3 rows"),
        (["local_regression", FRAME, "wage"], {}, "no column “wage”"),
        (["local_regression", FRAME, FRAME.paid], {}, "X has a column “paid” too"),
        (["why_not_a_line", FRAME], {}, "data of its own"),
        (["local_regression?data=file&x=a&y=b"], {}, "pass its table as X"),
    ],
)
def test_a_wrong_argument_is_named(arguments, settings, message):
    with pytest.raises(core.DataError, match=message):
        show(*arguments, **settings)


def test_a_setting_that_cannot_be_used_changes_nothing():
    scene = show("local_regression", FRAME, "paid", x="age")
    with pytest.raises(core.DataError, match="no column"):
        scene.set(x="height")
    assert scene.settings["x"] == ("age",)


def test_a_setting_brings_those_that_it_needs():
    fit = show("local_regression", FRAME.age, FRAME.paid, span=0.3).fit
    np.testing.assert_allclose(fit.predict([40]), core.Loess(FRAME.age, FRAME.paid).predict([40], 0.3))
    assert repr(fit).endswith("The span is 0.3.")
    scene = show("logistic_regression", FRAME.age, FRAME.left, iterations=0)
    scene.set(start_theta=[1, 0.01])
    np.testing.assert_allclose(scene.theta, [1, 0.01])


def test_a_fit_predicts_a_frame_whose_columns_are_numbered():
    frame = pd.DataFrame(FRAME[["age", "paid"]].to_numpy())
    fit = show("logistic_regression", frame, FRAME.left).fit
    np.testing.assert_allclose(fit.predict(frame[[1, 0]]), core.fit_logistic(frame, FRAME.left).predict(frame))


def test_a_printed_fit_names_its_class_its_penalty_and_its_groups():
    labels = np.where(FRAME.left, "gone", "here")
    title = repr(show("logistic_regression", FRAME.age, labels, positive="gone", l2=2).fit).splitlines()[0]
    assert title == "Logistic regression for the class “gone”, with λ = 2"
    assert "town = c" in repr(show("local_regression", FRAME[["age", "town"]], FRAME.paid).fit)
