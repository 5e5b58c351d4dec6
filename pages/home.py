"""What Fitscope is, and the way to every page."""

import streamlit as st

from scenes.home import EXAMPLES
from scenes.pages import PAGES
from ui.data.uploading import data_box
from ui.navigation import script
from ui.page import open_page

with open_page("home") as page:
    words, box = st.columns([5, 3], gap="small", vertical_alignment="center")
    words.markdown(
        "Watch locally weighted regression, logistic regression, gradient ascent and Newton's method at work. "
        "The fit follows the sliders as you drag, on generated data or on a table of your own."
    )
    with box:
        data_box()
    page.show_the_pages_scene()

    fitting = [name for name, entry in PAGES.items() if entry.summary]
    for column, name in zip(st.columns(3, border=True), fitting, strict=True):
        column.page_link(script(name), label=f"**{PAGES[name].title}**", icon=":material/arrow_forward:")
        column.caption(PAGES[name].summary)

    lessons, examples = st.columns([1, 2], gap="medium")
    lessons.subheader("Lessons", anchor=False)
    for number, name in enumerate((name for name, entry in PAGES.items() if entry.lesson), start=1):
        lessons.page_link(script(name), label=PAGES[name].heading, icon=f":material/counter_{number}:")
    examples.subheader("Examples", anchor=False)
    for pair in zip(EXAMPLES[::2], EXAMPLES[1::2], strict=True):
        for column, example in zip(examples.columns(2), pair, strict=True):
            with column.container(gap=None):
                st.page_link(script(example.page), label=f"**{example.title}**", query_params=example.settings)
                st.caption(example.notice)
