"""Locally weighted regression on the visitor's data."""

from scenes.regression.fit import LocalFit
from ui.page import open_page
from ui.results.regression import regression_tabs

with open_page("local_regression") as page:
    page.show_the_pages_scene()
    if page.loading.data and page.settings and not page.state.present:
        regression_tabs(page, page.settings, LocalFit.of(page.settings, page.loading.data))
