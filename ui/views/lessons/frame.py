"""The shape of a lesson: a few sentences, the scene, and things to try."""

from collections.abc import Callable

import streamlit as st

from ui.navigation import PAGES, script
from ui.page import Page
from ui.scene import Scene
from ui.state.view import View


def lesson(page: Page, introduction: str, scene: Callable[[View], Scene], things_to_try: list[str]) -> None:
    if not page.present:
        st.markdown(introduction)
    with page.stage():
        page.show(scene(page.view))
    if page.present:
        return
    st.markdown("**Things to try**\n" + "".join(f"\n- {thing}" for thing in things_to_try))
    names = list(PAGES)
    for name in names[names.index(page.view.page) + 1 :][:1]:
        st.page_link(script(name), label=f"Next: {PAGES[name].heading}", icon=":material/arrow_forward:")
