"""Slow links, dropped links, reloads and restarts."""

import time

import numpy as np

from benchmarks.driving import click_chart, free_port, press, readout, serve, settle, slider, type_value, upload
from benchmarks.relay import relayed

FILE = "wave.csv", ("t,level\n" + "".join(f"{k / 7},{np.sin(k / 9)}\n" for k in range(90))).encode()
BRIEF = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "10", "FITSCOPE_UPLOAD_MEGABYTES": "1"}


def notes(page):
    return page.locator(".fs-notes").first.inner_text()


def draw_three_points(page):
    press(page, "Add")
    for across in (0.2, 0.5, 0.8):
        click_chart(page, "fit", across, 0.2)


def wait_until(page, offline):
    page.wait_for_function("(off) => document.documentElement.hasAttribute('data-fs-offline') === off", arg=offline)


def test_tapping_the_arrow_keys_on_a_slow_link_ends_on_the_last_value_and_resends_no_frames(visit, server):
    with relayed(server.url, round_trip=0.3) as link:
        page = visit(f"{link.url}/local_regression")
        page.wait_for_selector('[data-slider="tau"][data-frames="ready"]')
        before, random = link.bytes_to_the_browser, np.random.RandomState(0)
        for key in random.choice(["ArrowLeft", "ArrowRight"], 100):
            slider(page, "Bandwidth").press(key)
            page.wait_for_timeout(random.uniform(60, 200))
        tau = slider(page, "Bandwidth").get_attribute("aria-valuetext")
        settle(page)
        page.wait_for_url(f"**/*tau={tau}")
        assert "MISS" not in page.inner_text("body")
        assert link.bytes_to_the_browser - before < 100 * 250_000  # Bandwidth's own frames are three times that.
        type_value(page, "Query point", "2")
        assert page.locator('.fs-formula [data-value="0"]').first.text_content() == "2"
        page.goto("about:blank")


def test_a_typed_value_outlasts_a_quick_tab_and_arrow_on_a_slow_link(visit, server):
    with relayed(server.url, round_trip=0.3) as link:
        page = visit(f"{link.url}/logistic_regression")
        page.get_by_label("Type a value for Iterations").fill("17")
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
        page.wait_for_url("**/*iterations=18")
        page.goto("about:blank")


def test_a_control_that_has_yet_to_hear_of_a_new_file_does_not_put_the_old_data_back(visit, server):
    with relayed(server.url) as link:
        page = visit(f"{link.url}/local_regression")
        press(page, "Paste a table")
        page.get_by_role("textbox", name="Rows from").fill(FILE[1].decode())
        link.delay = 1.0
        page.get_by_role("button", name="Use these rows").click()
        page.wait_for_timeout(1_000)
        slider(page, "Bandwidth").press("ArrowRight")  # This message says that the source is still Generate.
        page.wait_for_timeout(2_500)
        link.delay = 0.0
        settle(page)
        assert "pasted.txt" in notes(page)
        assert page.get_by_role("radio", name="File").is_checked()
        assert not page.get_by_role("textbox", name="Rows from").is_visible()
        press(page, "Generate")
        assert "pasted.txt" not in notes(page)
        page.goto("about:blank")


def test_a_feature_that_is_added_before_a_swap_is_answered_joins_the_swapped_one(visit, server):
    rows = "".join(f"{k},{k * k % 11},{np.sin(k / 9)}\n" for k in range(60))
    with relayed(server.url) as link:
        page = visit(f"{link.url}/local_regression?data=file&x=a&y=c")
        upload(page, ("three.csv", f"a,b,c\n{rows}".encode()))
        link.delay = 3.0
        for label, option in (("Target", "a"), ("Features", "b")):
            page.get_by_role("combobox", name=label).click()
            page.get_by_role("option", name=option, exact=True).click()
            page.wait_for_timeout(2_000)  # Messages that arrive together have no order.
        page.get_by_text("Fitting “a” on “c” and “b”").wait_for()
        page.goto("about:blank")


def test_a_file_that_is_still_on_its_way_opens_on_the_next_page(visit, server):
    with relayed(server.url) as link:
        page = visit(f"{link.url}/logistic_regression")
        link.delay = 0.5
        file = {"name": FILE[0], "mimeType": "text/csv", "buffer": FILE[1]}
        page.get_by_test_id("stSidebar").locator('input[type="file"]').set_input_files(file)
        page.get_by_role("link", name="Local regression").click()
        page.get_by_role("heading", name="Locally weighted").wait_for()
        page.get_by_text("Fitting “level” on “t”").wait_for()
        page.goto("about:blank")


def test_back_and_a_reload_keep_the_file_and_the_drawing_with_no_secret_in_the_address(visit):
    page = visit("local_regression")
    upload(page, FILE)
    type_value(page, "Bandwidth", "0.77")
    draw_three_points(page)
    theta, address = readout(page, "theta"), page.url
    assert "to 93 training rows" in notes(page)
    page.get_by_role("link", name="Home").click()
    page.get_by_role("heading", name="Fitscope").wait_for()
    for go in (page.go_back, page.reload, page.reload):
        go()
        page.get_by_role("heading", name="Locally weighted").wait_for()
        settle(page)
        assert (readout(page, "theta"), page.url) == (theta, address)
        assert page.get_by_test_id("stAlert").count() == 0
    assert page.context.cookies()[0]["name"] == "_streamlit_xsrf"
    assert page.evaluate("JSON.parse(sessionStorage['fitscope.visit']).token") not in page.url + str(
        page.context.cookies()
    )

    other_tab = page.context.new_page()
    other_tab.goto(address)
    settle(other_tab)
    assert other_tab.get_by_text("the link does not hold").is_visible()


def test_short_outages_lose_nothing_and_leaving_afterwards_still_frees_the_room(visit):
    large = "large.csv", FILE[1].ljust(700_000, b"\n")
    with serve(environment=BRIEF) as server, relayed(server.url) as link:
        page = visit(f"{link.url}/local_regression")
        upload(page, large)
        began = time.monotonic()
        while time.monotonic() - began < 11:  # The wait that the first outage began would have run out by now.
            link.drop()
            wait_until(page, offline=True)
            assert page.get_by_text("The connection to the server is lost").is_visible()
            page.wait_for_timeout(1_000)
            link.mend()
            wait_until(page, offline=False)
            page.wait_for_timeout(700)
        type_value(page, "Bandwidth", "0.77")
        assert "large.csv" in notes(page)

        other = visit(f"{server.url}/local_regression")
        upload(other, large)
        assert other.get_by_text("no room").is_visible()
        page.goto("about:blank")
        other.wait_for_timeout(10_500)
        upload(other, large)
        assert "large.csv" in notes(other)


def test_after_a_restart_the_page_says_what_happened_and_takes_the_file(visit):
    port = free_port()
    with serve(port=port) as first:
        page = visit(f"{first.url}/local_regression")
        upload(page, FILE)
        type_value(page, "Bandwidth", "0.77")
        theta = readout(page, "theta")
    wait_until(page, offline=True)
    with serve(port=port):
        page.get_by_text("The server was restarted").wait_for(timeout=90_000)
        settle(page)
        assert page.locator(".fs-scene").count() == 0
        upload(page, FILE)
        assert readout(page, "theta") == theta


def test_a_failed_download_of_plotly_is_named_and_tried_again(browser, server):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.route("**/plotly.min.js*", lambda route: route.abort(), times=2)
    page.goto(f"{server.url}/local_regression")
    page.get_by_text("could not be downloaded").wait_for()
    settle(page)
    assert page.locator(".tracecurve").count() == 1
    assert not errors
    assert not page.get_by_text("could not be downloaded").is_visible()
    page.close()


def test_after_back_the_sidebar_shows_the_columns_that_are_fitted(visit):
    page = visit("logistic_regression?data=sample")
    sidebar = page.get_by_test_id("stSidebar")
    page.get_by_role("link", name="Ascent vs Newton").click()
    page.wait_for_selector('[data-scene="comparison"]')
    settle(page)
    page.go_back()
    page.wait_for_selector('[data-scene="logistic"]')
    settle(page)
    assert "bill_depth_mm" in sidebar.inner_text()
    assert sidebar.get_by_role("combobox", name="Positive class").input_value() == "male"
