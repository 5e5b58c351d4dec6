"""Gradient ascent and Newton's method on the same problem, from the same start."""

from scenes.logistic.page import all_racers
from ui.page import open_page
from ui.results.logistic import logistic_tabs

with open_page("ascent_vs_newton") as page:
    page.show_the_pages_scene()
    if page.loading.data and page.settings and not page.state.present:
        logistic_tabs(page, all_racers(page.settings, page.loading.data))
