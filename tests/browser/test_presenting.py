"""Presenting, in the app. The scene does nearly all of it, and so does the same on the static site."""

from benchmarks.driving import ROOT, press, readout, serve, settle

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def test_a_presentation_fills_the_screen_with_large_type_and_one_chart_can_have_it_all(visit):
    page = visit("logistic_regression?iterations=3", **PROJECTOR)
    press(page, "Present")
    page.wait_for_function("parseFloat(document.querySelector('.xtick text').style.fontSize) > 17")
    scene = page.locator(".fs-scene").bounding_box()
    assert scene["width"] > 1800 and scene["height"] > 1000
    for name in ("theta", "likelihood", "formula"):
        box = page.locator(f'[data-text="{name}"]').bounding_box()
        assert box["y"] + box["height"] <= 1080, name

    page.get_by_role("button", name="Hide answers").click()
    assert not page.locator(".fs-sentence").is_visible()
    page.get_by_role("button", name="Show the answer").click()
    assert "At step 3" in readout(page, "verdict")
    page.get_by_role("button", name="Enlarge").first.click()
    page.wait_for_function("document.querySelector('[data-chart=fit] .nsewdrag').getBoundingClientRect().width > 1600")
    page.keyboard.press("Escape")
    assert page.locator('[data-chart="likelihood"]').is_visible() and "present=1" in page.url
    page.keyboard.press("Escape")
    page.get_by_role("heading", name="Logistic regression").wait_for()
    settle(page)
    assert page.url.endswith("?iterations=3")


def test_the_app_takes_a_course_whose_slides_turn_from_page_to_page(visit):
    with serve(environment={"FITSCOPE_COURSE": str(ROOT / "docs/course")}) as server:
        page = visit(f"{server.url}/ascent_vs_newton?slide=11&present=1")
        page.keyboard.press("PageDown")
        page.get_by_text("homework.csv: 800 rows").wait_for(state="attached")
        settle(page)
        assert "/logistic_regression?" in page.url and page.url.endswith("slide=12&present=1")
        page.keyboard.press("PageUp")
        page.get_by_role("heading", name="Side by side").wait_for()
