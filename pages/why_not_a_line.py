"""Why 0/1 labels call for a sigmoid."""

from ui.page import open_page

with open_page("why_not_a_line") as page:
    page.show_the_pages_scene()
