"""Logistic regression by one method, step by step."""

from scenes.logistic.page import one_method
from ui.page import open_page
from ui.results.logistic import logistic_tabs

with open_page("logistic_regression") as page:
    page.show_the_pages_scene()
    if page.loading.data and page.settings and not page.settings["local"] and not page.state.present:
        logistic_tabs(page, one_method(page.settings, page.loading.data))
