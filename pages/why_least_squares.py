"""Least squares is maximum likelihood under Gaussian noise."""

from ui.page import open_page

with open_page("why_least_squares") as page:
    page.show_the_pages_scene()
