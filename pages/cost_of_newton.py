"""Newton's method takes few steps, but expensive ones."""

from ui.page import open_page

with open_page("cost_of_newton") as page:
    page.show_the_pages_scene()
