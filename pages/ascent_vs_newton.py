"""Gradient ascent and Newton's method on the same problem, from the same start."""

from ui.page import open_page
from ui.results.logistic import logistic_tabs

with open_page("ascent_vs_newton") as page:
    page.show_the_pages_scene()
    logistic_tabs(page)
