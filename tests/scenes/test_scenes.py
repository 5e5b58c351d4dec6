"""What holds for every scene."""

import copy

import numpy as np
import plotly.graph_objects as go
import pytest

from scenes.home import EXAMPLES
from scenes.live import Prefix
from scenes.live.payload import view_payload
from scenes.pages import PAGES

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
    "logistic_regression?method=momentum&decay=0.1&form=mean&iterations=30&truth=1",
    "logistic_regression?method=minibatch&beside=size&batch_decay=0.2&iterations=50&l2=1",
    "logistic_regression?method=bfgs&stop=l1&shape=one_feature&truth=1",
    "ascent_vs_newton?racers=ascent&racers=momentum&racers=stochastic&racers=bfgs&axis=passes&iterations=40",
    "bias_and_variance?view=features",
    "why_least_squares?noise=laplace",
    "parametric_or_not?discard=1",
    "newtons_tangent?start=-4&iterations=8&goal=loss",
]


def drawn(entry, k):
    """The points of frame k."""
    row = entry.values[: entry.counts[k]] if isinstance(entry, Prefix) else np.ravel(entry[min(k, len(entry) - 1)])
    return row[np.isfinite(row)].clip(-1e30, 1e30)


def without_colours(value):
    """The browser fills in the colours from the theme."""
    if isinstance(value, dict):
        return {key: without_colours(part) for key, part in value.items() if "color" not in key}
    return [without_colours(part) for part in value] if isinstance(value, list) else value


@pytest.mark.parametrize("link", VIEWS)
def test_figures_are_valid_plotly_and_a_frame_equals_the_exact_view(visit, link):
    page = visit(link)
    before, scene = copy.deepcopy(page.state), page.scene
    assert not page.messages
    figures = {name: go.Figure(without_colours(figure)) for name, figure in scene.figures.items()}
    for name in (name for name in scene.current() if "." in name):
        assert name.split(".")[1] in [layer.uid for layer in figures[name.split(".")[0]].data]

    live = [slider for slider in scene.sliders if len(slider.framed)]
    assert live
    for slider in live:
        with page.working():
            frames, k = scene.along(slider), len(slider.framed) // 5
        value = type(scene.settings[slider.name])(slider.stops[slider.framed][k])
        moved = visit(link).set(**{slider.name: value})
        with moved.working():
            exact = moved.scene.current()
        # The cost lesson measures anew, and contours are cut to a window that holds still during a drag.
        for name in (
            name for name in exact if "." in name and not name.startswith(("paths.contours", "step", "total"))
        ):
            points = drawn(exact[name], 0)
            shown = drawn(frames[name], k if _count(frames[name]) > 1 else 0)
            if slider.name == "iterations" and len(shown) > len(points) > 0:  # It has a point at each of its own stops.
                assert shown[-1] == pytest.approx(points[-1], rel=1e-4), name
                shown = shown[np.abs(shown - points[:, None]).argmin(axis=1)]
            assert shown == pytest.approx(points, rel=1e-4, abs=1e-5 * np.abs(points).max(initial=0)), name
    assert page.state == before


def _count(entry):
    return len(entry.counts if isinstance(entry, Prefix) else entry)


@pytest.mark.parametrize(
    ("link", "change", "same"),
    [
        ("local_regression", {"tau": 2.0, "query": 1.0, "tab": "data"}, True),
        ("local_regression", {"seed": 1}, False),
        ("local_regression", {"degree": 2}, False),
        ("logistic_regression?l2=1&alpha=0.01", {"l2": 2.0, "iterations": 5, "threshold": 0.2}, True),
        ("logistic_regression?l2=1", {"l2": 0.0}, False),
        ("logistic_regression", {"tolerance": 0.01}, False),
    ],
)
def test_frames_are_kept_exactly_while_nothing_that_they_show_changes(visit, link, change, same):
    assert (visit(link).scene.key == visit(link).set(**change).scene.key) == same


SAID = [
    "τ is too small",
    "τ is too large",
    "α is too small",
    "α is too large",
    "narrow ridge",
    "Converged: momentum in",
    "α has decayed to 0.16",
    "completely separated",
    "overshoot",
    "wins on steps, 6 to",
]


@pytest.mark.parametrize(
    ("example", "said"), list(zip(EXAMPLES, SAID, strict=True)), ids=[each.title for each in EXAMPLES]
)
def test_each_example_shows_what_it_promises(visit, example, said):
    page = visit(f"{example.page}?{example.query}")
    assert said in page.text("verdict")
    assert not page.messages


@pytest.mark.parametrize(
    "link",
    [
        "logistic_regression?alpha=1e-5",
        "logistic_regression?alpha=1",
        "logistic_regression?shape=separable&alpha=0.005",
        "logistic_regression?method=newton&start=typed&start_theta=-9,4,-1&halving=0",
        "ascent_vs_newton?shape=stretched&standardise=0&iterations=999",
    ],
)
def test_the_button_beside_a_bad_outcome_cures_it(visit, link):
    page = visit(link)
    assert page.text("verdict_tone") != "good"
    assert page.set(**page.scene.actions[-1].changes).text("verdict_tone") == "good"


def test_what_goes_to_the_browser_does_not_grow_with_the_rows(visit):
    small, large = (visit(f"local_regression?rows={rows}").scene for rows in (5_000, 300_000))
    assert len(view_payload(large, large.current())) < 1.05 * len(view_payload(small, small.current()))
    assert "the fit uses all 300,000" in " ".join(large.notes)
