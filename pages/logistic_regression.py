"""Logistic regression by one method, step by step."""

from ui.page import open_page
from ui.results.logistic import logistic_tabs

with open_page("logistic_regression") as page:
    page.show_the_pages_scene()
    logistic_tabs(page)
