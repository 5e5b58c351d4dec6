"""The shape of a lesson: a few sentences, the scene, and things to try."""

import streamlit as st

from scenes.pages import PAGES
from ui.navigation import script
from ui.stage import Stage


def lesson(stage: Stage, introduction: str, things_to_try: list[str]) -> None:
    if not stage.state.present:
        st.markdown(introduction)
    stage.show_the_pages_scene()
    if stage.state.present:
        return
    st.markdown("**Things to try**\n" + "".join(f"\n- {thing}" for thing in things_to_try))
    names = list(PAGES)
    for name in names[names.index(str(stage.state.page)) + 1 :][:1]:
        st.page_link(script(name), label=f"Next: {PAGES[name].heading}", icon=":material/arrow_forward:")
