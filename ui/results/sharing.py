"""The Share box: a lasting link, a snippet for embedding, and a report."""

import streamlit as st

from core import LIMITS
from scenes.data.parts import Data
from scenes.pages import PAGES
from scenes.report import report
from scenes.settings import Settings
from scenes.sharing import AGREE, PRESENTING, TOO_LARGE, WITHOUT_DATA, iframe, lasting_query
from scenes.state.loading import settings_for
from ui.assets import asset
from ui.results.saving import download
from ui.stage import Stage


def share_box(stage: Stage) -> None:
    box = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not box.open:
        return
    name, data, page = str(stage.state.page), stage.loading.data, _page_address()
    settings, room = stage.settings or settings_for(stage.state, data), LIMITS.link_characters - len(page) - 1
    with box.container(width=420):
        present = st.toggle(PRESENTING)
        # The key changes with the data, so that agreeing to share one table never shares the next.
        agreed = st.checkbox(AGREE, key=f"agreed.{data.key.digest}") if data and data.key.private else None
        held = None if agreed is None else _data_for_the_link(settings, data if agreed else None, room)
        ticks = [present] if agreed is None else [present, agreed]
        if query := lasting_query(settings, held, present, room):
            st.code(f"{page}?{query}", language=None, wrap_lines=True, height=110)
            copy = st.components.v2.component("fitscope_copy", js=asset("copy.js"), isolate_styles=False)
            copy(key="copy", data={"page": page, "query": query, "ticks": ticks}, on_page_change=lambda: None)
            embedded = f"{page}?{lasting_query(settings, held, True, room) or query}"
            st.text_input("To put this view in a web page", iframe(embedded, PAGES[name].heading))
        else:
            st.error("These settings are too long for a link. Send the report instead.")
        if scene := next((scene for scene in stage.scenes if scene.of_page), None):
            download("Report", "fitscope-report.html", lambda: report(scene, name, data))
            st.caption("One HTML file of this view that works offline. **It contains the data** that its charts show.")


def _page_address() -> str:
    """As the browser has said, or until then as Streamlit supposes."""
    return str(st.session_state.get("copy", {}).get("page") or (st.context.url or "").partition("?")[0])


def _data_for_the_link(settings: Settings, data: Data | None, room: int) -> Data | None:
    if data:
        if lasting_query(settings, data, True, room):
            return data
        st.warning(f"{TOO_LARGE} Send the report below.")
    st.caption(WITHOUT_DATA)
    return None
