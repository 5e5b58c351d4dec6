"""Bias against variance, and why local fits suit few features."""

from ui.page import open_page

with open_page("bias_and_variance") as page:
    page.show_the_pages_scene()
