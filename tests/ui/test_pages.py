from urllib.parse import urlencode

import numpy as np
import plotly.graph_objects as go
import pytest

from ui.navigation import PAGES
from ui.state.settings import SCOPES
from ui.views.opening import EXAMPLES

PENGUINS = "data=sample&x=bill_length_mm&x=bill_depth_mm"
VIEWS = [
    *PAGES,
    "local_regression?degree=2&band=1&taus=0.1,1&validation=20&test=10&shape=gap",
    "local_regression?degree=0&rows=4&noise=0&shape=line",
    "local_regression?data=sample&sample=co2",
    f"local_regression?{PENGUINS}",
    f"local_regression?{PENGUINS}&x=species",
    "logistic_regression?shape=one_feature&method=newton&start=random&iterations=0",
    "logistic_regression?shape=ring&degree=4&l2=0.5&hand=1",
    "logistic_regression?shape=moons&local=1&rows=40",
    f"logistic_regression?{PENGUINS}&x=island&y=species&positive=Gentoo",
    "ascent_vs_newton?shape=one_feature&axis=time&l2=2&alpha=1e3",
    "ascent_vs_newton?shape=separable&surface=1&across=0&up=2",
    "why_least_squares?noise=laplace",
    "parametric_or_not?discard=1",
    "newtons_tangent?start=-4&iterations=8&goal=loss",
]


def frame(frames, k):
    def row(entry):
        if isinstance(entry, list):
            return entry[k]
        if "counts" in entry:
            return entry["values"][: entry["counts"][k]]
        return entry["values"].reshape(-1, entry["width"])[entry["rows"][k]] + np.float64(entry["offset"])

    return {name: row(entry) for name, entry in frames.items()}


def without_colours(value):
    """The browser fills in the colours from the theme."""
    if isinstance(value, dict):
        return {key: without_colours(part) for key, part in value.items() if "color" not in key}
    return [without_colours(part) for part in value] if isinstance(value, list) else value


@pytest.mark.parametrize("link", VIEWS)
def test_figures_are_valid_plotly_and_a_frame_equals_the_exact_view(visit, link):
    page = visit(link)
    assert not page.messages
    figures = {name: go.Figure(without_colours(figure)) for name, figure in page.figures.items()}
    for name in (name for name in page.view["frames"] if "." in name):
        assert name.split(".")[1] in [trace.uid for trace in figures[name.split(".")[0]].data]

    view, *sweeps = page.payloads
    assert sweeps
    for sweep in sweeps:
        k = len(sweep["stops"]) // 5
        moved = f"{link}{'&' if '?' in link else '?'}{sweep['slider']}={sweep['stops'][k]:.17g}".replace(
            "0.29999999999999999", "0.3"
        )
        shown, exact = frame(view["frames"], 0) | frame(sweep["frames"], k), frame(visit(moved).view["frames"], 0)
        # Times are measured anew, and contours are cut to a window that holds still during a drag.
        for name in (name for name in exact if not name.startswith(("race.", "paths.contours")) and "." in name):
            points = exact[name][np.isfinite(exact[name])].clip(-1e30, 1e30)
            assert shown[name][np.isfinite(shown[name])].clip(-1e30, 1e30) == pytest.approx(
                points, rel=1e-4, abs=1e-5 * np.abs(points).max(initial=0)
            ), name


@pytest.mark.parametrize(
    ("page", "scope", "data"),
    [
        ("local_regression", "regression", "validation=20"),
        ("local_regression", "regression", f"{PENGUINS}&x=sex"),
        ("logistic_regression", "classification", "degree=2&l2=1&test=20&probe=1,2,3,4,5,6"),
        ("ascent_vs_newton", "classification", "shape=separable&iterations=20"),
    ],
)
def test_every_tab_and_the_more_section_open(visit, page, scope, data):
    opened = visit(f"{page}?{data}")
    for title in [tab.label for tab in opened.app.tabs]:
        opened.app.session_state["more"] = True
        key = {"Least squares": "line", "Try a θ": "probe"}.get(title, title.lower())
        opened.app.session_state["visitor"].values[scope]["tab"] = SCOPES[scope]["tab"].read(key)
        assert not opened.run().messages
        assert [tab.label for tab in opened.app.tabs if tab.children] == [title]


SAID = [
    "τ is too small",
    "τ is too large",
    "α is too small",
    "α is too large",
    "narrow ridge",
    "completely separated",
    "overshoot",
    "wins on steps, 6 to",
]


@pytest.mark.parametrize(
    ("example", "said"), list(zip(EXAMPLES, SAID, strict=True)), ids=[each.title for each in EXAMPLES]
)
def test_each_example_shows_what_it_promises(visit, example, said):
    page = visit(f"{example.page}?{urlencode(example.settings)}")
    assert said in page.text("verdict")
    assert not page.messages


@pytest.mark.parametrize(
    "link",
    [
        "logistic_regression?alpha=1e-5",
        "logistic_regression?alpha=1",
        "logistic_regression?shape=separable&alpha=0.5",
        "logistic_regression?method=newton&start=typed&start_theta=-9,4,-1&halving=0",
        "ascent_vs_newton?shape=stretched&standardise=0&iterations=999",
    ],
)
def test_the_button_beside_a_bad_outcome_cures_it(visit, link):
    page = visit(link)
    assert page.text("verdict_tone") != "good"
    assert visit(f"{link}&{urlencode(page.view['actions'][-1]['set'])}").text("verdict_tone") == "good"


def test_what_goes_to_the_browser_does_not_grow_with_the_rows(visit):
    sizes = [
        len(visit(f"local_regression?rows={rows}").app.get("bidi_component")[0].proto.bytes)
        for rows in (5_000, 300_000)
    ]
    assert sizes[1] < 1.05 * sizes[0]
    assert "the fit uses all 300,000" in " ".join(visit("local_regression?rows=300000").view["notes"])
