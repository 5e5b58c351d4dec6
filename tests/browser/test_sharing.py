import shutil

import numpy as np
import pytest

from benchmarks.driving import grab, press, readout, saved, serve, settle, type_value, upload

NASTY = "<img src=/nasty.png> ![i](/nasty.gif) www.x.test %{x} :red[r] $x$"


def table(rows=60, x="dose", y="cured"):
    dose = np.random.RandomState(0).uniform(0, 9, rows)
    lines = (f"{value},{'yes' if value + k % 5 > 6.5 else 'no'},private{k}\n" for k, value in enumerate(dose))
    return "trial.csv", f'"{x}","{y}",patient\n{"".join(lines)}'.encode()


def shared(page):
    return page.get_by_test_id("stPopoverBody").locator("code").inner_text()


def test_the_address_bar_and_the_lasting_link_reproduce_the_view_on_a_fresh_server(visit, server):
    page = visit("logistic_regression")
    press(page, "Sample")
    type_value(page, "Iterations", "23")
    press(page, "Share")
    with serve() as fresh:
        for link in (page.url, shared(page)):
            assert readout(visit(link.replace(server.url, fresh.url)), "theta") == readout(page, "theta")
    press(page, "Open it as a presentation, for a projector")
    bare = visit(shared(page))
    assert readout(bare, "verdict") == readout(page, "verdict")
    assert not any(
        bare.get_by_text(text, exact=True).is_visible()
        for text in ("Model", "Add y = 1", "Drop your own file anywhere", "Share", "Home")
    )


def test_an_upload_enters_a_link_only_on_request(visit):
    page = visit("logistic_regression")
    upload(page, table())
    type_value(page, "Iterations", "9")
    press(page, "Share")
    assert "table=" not in page.url + shared(page)

    asking = visit(shared(page))
    assert asking.get_by_text("the link does not hold").is_visible()
    assert asking.locator(".fs-scene").count() == 0
    upload(asking, table())
    assert readout(asking, "theta") == readout(page, "theta")

    press(page, "Put my data in the link. Anyone who has the link can read them.")
    assert page.get_by_role("button", name="Copy the link").is_enabled()
    opened = visit(shared(page))
    assert readout(opened, "theta") == readout(page, "theta")
    opened.locator("[data-testid=stMain]").get_by_role("tab", name="Data").click()
    settle(opened)
    assert "patient" not in opened.inner_text("body")
    assert "table=" not in page.url


def test_data_too_large_for_a_link_are_pointed_to_the_report(visit):
    page = visit("logistic_regression")
    upload(page, table(3000))
    press(page, "Share")
    press(page, "Put my data in the link. Anyone who has the link can read them.")
    assert page.get_by_text("too large for a link").is_visible()
    assert "table=" not in shared(page)


@pytest.mark.parametrize(
    ("where", "label", "text"),
    [
        ("local_regression", "Bandwidth", "loo"),
        ("ascent_vs_newton", "Iterations", "scoreboard"),
        ("newtons_tangent?iterations=5", "Iterations", "digits"),
    ],
)
def test_the_report_works_offline_with_its_main_slider(visit, tmp_path, where, label, text):
    page = visit(where)
    press(page, "Share")
    report = visit(shutil.copy(saved(page, "Report"), tmp_path / "report.html").as_uri(), offline=True)
    report.wait_for_selector(".fs-scene[data-painted]")
    assert readout(report, "verdict") == readout(page, "verdict")
    assert report.locator('input[type="range"]:enabled').count() == 1
    grab(report, label, 0.2)
    assert readout(report, text) != readout(page, text)
    assert ("Standard error" in report.inner_text("main")) == ("newtons_tangent" not in where)


def test_names_stay_text_on_the_page_in_a_link_and_in_the_report(visit, tmp_path):
    page = visit("logistic_regression")
    upload(page, ("[a](b) *c*.csv", table(x=NASTY, y="**y** <b>")[1]))
    press(page, "Share")
    press(page, "Put my data in the link. Anyone who has the link can read them.")
    report = visit(shutil.copy(saved(page, "Report"), tmp_path / "report.html").as_uri())
    linked, broken = visit(shared(page)), visit(f"logistic_regression?data=sample&y={NASTY}&{NASTY}=1")
    press(linked, "Predict")
    for each in (page, linked, report):
        assert each.locator(".xtitle").first.text_content() == NASTY[:59] + "…"
    for each in (page, linked, report, broken):
        assert each.locator('img[src*="nasty"], a[href*="x.test"], a[href="b"], .katex, b').count() == 0
    assert page.get_by_test_id("stSidebar").get_by_text("*c*.csv").is_visible()
    assert "<img" in broken.get_by_test_id("stAlert").first.inner_text()
    settle(page)


def test_the_copy_button_puts_the_lasting_link_on_the_clipboard(visit):
    page = visit("local_regression?tau=0.77", permissions=["clipboard-read", "clipboard-write"])
    press(page, "Share")
    page.get_by_role("button", name="Copy the link").click()
    page.get_by_role("button", name="Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == shared(page)
    assert readout(visit(copied), "theta") == readout(page, "theta")


def test_in_a_frame_of_the_same_origin_the_link_is_the_apps_own(visit, server):
    page = visit("")
    frame = f'<iframe src="{server.url}/local_regression" width="1300" height="700"></iframe>'
    page.route("**/course/week3", lambda route: route.fulfill(body=frame, content_type="text/html"))
    page.goto(f"{server.url}/course/week3")
    app = page.frame_locator("iframe")
    app.locator('[data-scene="curve"][data-painted]').wait_for()
    app.get_by_text("Share", exact=True).click()
    app.locator("code").filter(has_text=f"{server.url}/local_regression?v=1").wait_for()


def test_a_link_of_over_a_thousand_fields_opens_whole(visit):
    fields = "&".join(["x=a"] * 1000)
    page = visit(f"local_regression?shape=step&{fields}&tau=0.77")
    assert readout(page, "theta") == readout(visit("local_regression?shape=step&tau=0.77"), "theta")
