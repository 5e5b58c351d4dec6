"""What Fitscope is, and the way to every page."""

import streamlit as st

from scenes.guides import slide_places
from scenes.home import EXAMPLES, WELCOME
from scenes.pages import PAGES, SCOPE_OF
from scenes.settings.links import params_of
from scenes.shelf import SHELF
from scenes.text import for_markdown
from ui.data.uploading import data_box
from ui.navigation import script
from ui.page import open_page


def course() -> None:
    if places := slide_places(SCOPE_OF):
        st.markdown(f"**{for_markdown(SHELF.course.title)}**")
        label = f"Open the {len(places)} slides"
        first = places[0]
        st.page_link(
            script(first.page), label=label, icon=":material/slideshow:", query_params=params_of(first.query or "")
        )


def ways_in() -> None:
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


with open_page("home") as page:
    if not page.state.present:
        words, box = st.columns([5, 3], vertical_alignment="center")
        words.markdown(f"{WELCOME} Use generated data, or a table of your own.")
        with box:
            data_box()
        course()
    page.show_the_pages_scene()
    if not page.state.present:
        ways_in()
