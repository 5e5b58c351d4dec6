"""Newton's method in one variable."""

from ui.page import open_page

with open_page("newtons_tangent") as page:
    page.show_the_pages_scene()
