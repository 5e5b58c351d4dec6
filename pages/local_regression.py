"""Locally weighted regression on the visitor's data."""

from ui.page import open_page
from ui.results.regression import regression_tabs

with open_page("local_regression") as page:
    page.show_the_pages_scene()
    regression_tabs(page)
