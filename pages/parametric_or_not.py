"""A parametric model keeps a fixed set of numbers, and a non-parametric one keeps the data."""

from ui.page import open_page

with open_page("parametric_or_not") as page:
    page.show_the_pages_scene()
