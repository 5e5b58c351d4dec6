"""Each page, run by Streamlit without a browser."""

import logging
from itertools import cycle

import numpy as np
import pytest

from scenes.controls import groups
from scenes.pages import PAGES
from scenes.state.events import Changed
from ui import stage

PENGUINS = "data=sample&x=bill_length_mm&x=bill_depth_mm"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_sends_its_view_and_then_each_sliders_frames(visit, name):
    page = visit(name)
    view, sweeps = page.view, [payload for payload in page.payloads if "held" in payload]
    assert not page.messages
    assert {sweep["slider"] for sweep in sweeps} == {slider["name"] for slider in view["sliders"]}
    assert all(sweep["identity"] == view["identity"] and sweep["stops"] for sweep in sweeps)


@pytest.mark.parametrize(
    "link",
    [
        "local_regression?validation=20",
        f"local_regression?{PENGUINS}&x=sex",
        "logistic_regression?degree=2&l2=1&test=20&probe=1,2,3,4,5,6&start=typed",
        "ascent_vs_newton?shape=separable&iterations=20",
    ],
)
def test_every_tab_and_every_group_of_controls_opens(visit, link):
    page = visit(link)
    session = page.app.session_state["session"]
    tabs = session.state.settings.declared["tab"].options.items()
    for (key, title), group in zip(tabs, cycle(groups(session.state.page, session.state.settings))):
        page.app.session_state["group"], page.app.session_state["held_out"] = group, True
        session.pending.append(Changed({"tab": key}))
        assert not page.run().messages
        assert [tab.label for tab in page.app.tabs if tab.children] == [title, group]


@pytest.mark.parametrize("link", [f"local_regression?{PENGUINS}&x=sex", "logistic_regression", "ascent_vs_newton"])
def test_no_widget_is_replaced_while_nothing_changes(visit, link):
    page = visit(link)
    state = page.app.session_state["session"].state

    def keys_with(group):
        page.app.session_state["group"] = group
        return [binding.key for binding in page.run().app.session_state["bindings"].values()]

    for group in groups(state.page, state.settings):
        assert keys_with(group) == keys_with(group)


@pytest.mark.parametrize("failing", ["resolve", "scene_of"])
@pytest.mark.parametrize("name", ["local_regression", "logistic_regression", "ascent_vs_newton"])
def test_a_scene_that_fails_leaves_the_controls_and_logs_none_of_the_data(visit, monkeypatch, caplog, name, failing):
    page = visit(name)
    monkeypatch.setattr(stage, failing, lambda *_: {}["".join(reversed("terces"))])
    page.app.session_state["group"] = "Model"
    with caplog.at_level(logging.ERROR):
        page.app.run()
    assert "went wrong" in page.messages
    assert page.app.sidebar.toggle and page.app.sidebar.file_uploader
    assert "KeyError" in caplog.text
    assert "secret" not in caplog.text


def test_the_model_group_opens_on_more_features_than_a_high_degree_allows(visit):
    rows = np.random.RandomState(0).standard_normal((80, 12)).round(2)
    names = [f"v{j}" for j in range(12)]
    lines = [",".join([*names, "y"]), *(",".join(map(str, [*row, k % 2])) for k, row in enumerate(rows))]
    page = visit("logistic_regression?data=file&y=y&" + "&".join(f"x={name}" for name in names))
    page.upload(("wide.csv", "\n".join(lines).encode())).app.session_state["group"] = "Model"
    assert any(payload.get("layout") == "dials" for payload in page.run().payloads)
    assert not page.app.error
