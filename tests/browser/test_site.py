"""The static site, on a plain file server under a base path."""

import json

import numpy as np
import pytest
import statsmodels.api as sm

import core
from benchmarks.driving import ROOT, grab, readout, slider, values_in
from benchmarks.static import python_is_idle, shown
from scenes.pages import PAGES
from tests.browser.access import PHONE, TOO_SMALL, check_access
from tests.browser.student import mean_form_theta

STORED = json.loads((ROOT / "tests/scenes/stored_links.json").read_text(encoding="utf-8"))


class Gate:
    """Holds Python back, as a slow link does."""

    def __init__(self):
        self.held, self.closed = [], True

    def __call__(self, page):
        page.context.route("**/*.whl", lambda route: self.held.append(route) if self.closed else route.continue_())

    def open(self, how="continue_"):
        self.closed = False
        for route in self.held:
            getattr(route, how)()


def shapes(page):
    return page.evaluate("[...document.querySelectorAll('.scatterlayer path')].map(p => p.getAttribute('d')).join()")


def click_the_fit(page):
    box = page.locator('[data-chart="fit"] .nsewdrag').bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + box["height"] - 30, steps=2)
    page.wait_for_timeout(100)
    page.mouse.click(box["x"] + 30, box["y"] + box["height"] - 30)


def go(page, link):
    """As Back and Forward do, so that Python need not start again."""
    name, _, query = link.partition("?")
    page.evaluate("([page, query]) => history.pushState({ page }, '', `../${page}/?${query}`)", [name, query])
    page.evaluate("dispatchEvent(new Event('popstate'))")
    shown(page)


@pytest.mark.parametrize("name", PAGES)
def test_each_page_opens_and_follows_a_drag_without_python(visit, site, name):
    page = visit(f"{site}/{name}", shown, Gate())
    assert page.locator("h1").inner_text() == PAGES[name].heading
    first = page.locator("#stage .fs-slider").first
    first.and_(page.locator('[data-frames="ready"]')).wait_for()
    left, width, y = grab(page, first.locator("input[type=range]").get_attribute("aria-label"), 0.02)
    seen = set()
    for share in (0.05, 0.35, 0.65, 0.95):
        page.mouse.move(left + share * width, y)
        seen.add(shapes(page))
    assert len(seen) == 4


def test_changes_made_before_python_is_ready_are_kept_and_a_failed_download_can_be_tried_again(visit, site):
    page = visit(f"{site}/local_regression/", shown, gate := Gate())
    page.get_by_label("Shape").select_option("Step")
    page.get_by_label("Match my hand calculation").check()
    page.get_by_label("Type a value for Bandwidth").fill("0.7")
    page.keyboard.press("Enter")
    page.get_by_text("Your change is kept").wait_for()
    while len(gate.held) < 2:
        page.wait_for_timeout(50)
    gate.open("abort")
    page.get_by_role("button", name="Try again").click()
    shown(page)
    assert page.url.endswith("/local_regression/?shape=step&tau=0.7&hand=1")
    expected = core.LocalRegression(*core.CURVES["step"]()).loo_error(0.7)
    assert values_in(readout(page, "loo")) == pytest.approx([expected], rel=1e-6)


def test_a_reload_before_python_is_ready_keeps_the_changes_and_makes_each_once(visit, site):
    page = visit(f"{site}/logistic_regression/", shown, gate := Gate())
    page.get_by_label("Type a value for Iterations").fill("7")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add y = 1").click()
    click_the_fit(page)
    for _ in range(2):
        page.reload()
        page.get_by_text("Your change is kept").wait_for()
    gate.closed = False
    page.reload()
    shown(page)
    assert "iterations=7" in page.url
    assert page.get_by_text("to 201 training rows").is_visible()


def test_a_point_drawn_before_python_is_ready_is_kept(visit, site):
    page = visit(f"{site}/logistic_regression/", shown, gate := Gate())
    page.get_by_role("button", name="Add y = 1").click()
    click_the_fit(page)
    gate.open()
    page.get_by_text("to 201 training rows").wait_for(timeout=90_000)


def test_a_link_waits_for_its_own_view_and_every_stored_link_shows_its_numbers(visit, site):
    page = visit(f"{site}/logistic_regression?alpha=0.001", lambda page: None, gate := Gate())
    page.get_by_text("This view will be shown when Python has started").wait_for()
    assert page.locator(".fs-scene").count() == 0
    gate.open()
    shown(page)
    assert slider(page, "Learning rate").get_attribute("aria-valuetext") == "0.001"
    go(page, "local_regression?data=file&x=a&y=b")
    assert "use the Fitscope app" in page.locator("#notices").inner_text()
    for stored in STORED:
        more = "hand=1" if stored["link"].startswith("local") else "digits=1"
        go(page, stored["link"].replace("&end=1", f"&{more}&end=1"))
        for name, text in stored["shows"].items():
            assert values_in(readout(page, name)) == pytest.approx(values_in(text), rel=5.5e-6), stored["what"]
    go(page, "logistic_regression?data=sample&x=island&x=body_mass_g&y=species&positive=Gentoo")
    assert "partly separated" in readout(page, "verdict")
    go(page, "ascent_vs_newton?surface=1")
    assert page.locator('[data-chart="paths"] canvas').count() > 0
    go(page, "ascent_vs_newton?racers=stochastic&racers=bfgs&iterations=1000")
    assert "BFGS in" in readout(page, "verdict") and "never settles" in readout(page, "verdict")
    page.get_by_text("Check my numbers").click()
    with page.expect_download() as saving:
        page.get_by_text("Download the training rows").click()
    X, y = core.CLASSES["overlapping"]()
    assert np.array_equal(np.loadtxt(saving.value.path(), delimiter=","), np.column_stack([X, y]))
    for label, text in (("Your θ", str(mean_form_theta())), ("Your α", "0.1"), ("After how many steps", "40")):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Check", exact=True).click()
    page.get_by_text("its α is ours times 200").wait_for()
    go(page, "bias_and_variance?tau=1.5")
    assert "Most of the error is bias" in readout(page, "verdict")
    go(page, "cost_of_newton?correlation=0.6")
    assert "At n = 100" in readout(page, "scores")


def test_a_visit_through_pages_controls_drawing_back_reload_and_share(visit, site):
    page = visit(f"{site}/", shown)
    workers = []
    python_is_idle(page)
    page.on("worker", workers.append)
    page.get_by_role("link", name="Logistic regression").first.click()
    page.get_by_role("radio", name="Sample").check()
    shown(page)
    page.get_by_label("Sample", exact=True).and_(page.locator("select")).select_option("homework.csv")
    page.get_by_role("radio", name="Newton").check()
    shown(page)
    rows = np.loadtxt(ROOT / "docs/course/homework.csv", delimiter=",", skiprows=1)
    oracle = sm.Logit(rows[:, 2], sm.add_constant(rows[:, :2])).fit(disp=0)
    errors = page.locator("#summary tbody").first.locator("td:nth-child(3)").all_inner_texts()
    assert values_in(",".join(errors)) == pytest.approx(oracle.bse, rel=5e-4)

    page.get_by_role("button", name="Add passed = 1").click()
    shown(page)
    click_the_fit(page)
    page.get_by_text("to 801 training rows").wait_for()
    theta = readout(page, "theta")
    page.get_by_role("link", name="Local regression").click()
    shown(page)
    page.go_back()
    shown(page)
    assert (readout(page, "theta"), workers) == (theta, [])
    page.reload()
    shown(page)
    assert readout(page, "theta") == theta

    page.get_by_role("button", name="Share").click()
    assert "table=" not in page.get_by_label("The link", exact=True).input_value()
    page.get_by_label("Put my data in the link").check()
    link = page.get_by_label("The link", exact=True).input_value()
    assert readout(visit(link.replace(f"{site}/logistic_regression/", "logistic_regression")), "theta") == theta


def test_slides_are_presented_and_embedded_before_python_has_started(visit, site):
    page = visit(f"{site}/", shown, Gate(), viewport={"width": 1920, "height": 1080})
    page.get_by_role("link", name="Fit a line near the query").click()
    shown(page)
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("PageDown")
    page.get_by_role("heading", name="How small should τ be?").wait_for()
    assert not page.locator(".fs-sentence").is_visible()
    page.keyboard.press("PageDown")
    assert "τ is too small" in readout(page, "verdict")
    assert page.url.endswith("slide=3&present=1")
    page.keyboard.press("Escape")
    page.get_by_role("navigation").wait_for()
    assert page.url.endswith("slide=3")


def test_the_snippet_of_either_host_shows_its_view_in_another_page(visit, site):
    on_the_site, in_the_app = visit(f"{site}/local_regression/?tau=5", shown), visit("local_regression?tau=5")
    for page, box in ((on_the_site, "The snippet"), (in_the_app, "To put this view in a web page")):
        page.get_by_role("button", name="Share").click()
        snippet = page.get_by_label(box).input_value()
        page.goto(f"{site}/../")
        page.set_content(snippet)
        frame = page.frame_locator("iframe")
        frame.get_by_text("τ is too large").first.wait_for(timeout=90_000)
        assert frame.locator(".notice, [data-testid=stAlert]").count() == 0
        assert frame.locator(".fs-sentence").bounding_box()["y"] < 640


@pytest.mark.parametrize("name", ["home", "ascent_vs_newton", "why_not_a_line"])
def test_it_fits_a_phone_and_axe_finds_nothing_serious(visit, site, name):
    for options in ({}, PHONE | {"color_scheme": "dark"}):
        page = visit(f"{site}/{name}/", shown, Gate(), **options)
        if options and name == "ascent_vs_newton":
            page.get_by_role("tab", name="Method").tap()
            chart = page.locator(".nsewdrag").first.bounding_box()
            assert 0 < chart["y"] < chart["y"] + chart["height"] < page.locator("aside").bounding_box()["y"]
        check_access(page, "body")
    assert [each for each in page.evaluate(TOO_SMALL) if "Licences" not in each] == []
