"""Logistic regression by one method, step by step."""

from scenes.logistic.page import one_method
from ui import controls
from ui.logistic_controls import model_controls
from ui.more import more
from ui.page import open_page
from ui.results.logistic import logistic_tabs

with open_page("logistic_regression") as page:
    state, data, local = page.state, page.loading.data, page.state.settings["local"]

    def page_controls() -> None:
        controls.toggle(state, "local")
        if not local:
            model_controls(state)

    if not local:
        with page.heading:
            controls.toggle(state, "hand")
            controls.segments(state, "method", label_visibility="collapsed")
    page.show_the_pages_scene()
    more(page, page_controls)
    if data and page.settings and not local and not state.present:
        logistic_tabs(page, one_method(page.settings, data))
