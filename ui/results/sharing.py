"""The Share box: a lasting link, a link for presenting, and a report."""

import streamlit as st

from core import LIMITS
from scenes.data.parts import Data
from scenes.data.sharing import packed, settings_beside
from scenes.pages import PAGES
from scenes.report import report
from scenes.settings import Settings
from scenes.settings.links import lasting_link, query_string
from scenes.state.loading import settings_for
from ui.assets import asset
from ui.results.tables import download
from ui.stage import Stage


def share_box(stage: Stage) -> None:
    box = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not box.open:
        return
    data, page = stage.loading.data, _page_address()
    settings = stage.settings or settings_for(stage.state, data)
    with box.container(width=420):
        present = st.toggle("Only the chart and its sliders, for a projector or an iframe")
        room = LIMITS.link_characters - len(page) - 1
        with_data = _query_with_data(settings, data, present, room) if data and data.key.private else None
        if len(query := with_data or query_string(lasting_link(settings, present=present))) <= room:
            st.code(f"{page}?{query}", language=None, wrap_lines=True, height=110)
            copy = st.components.v2.component("fitscope_copy", js=asset("copy.js"), isolate_styles=False)
            copy(key="copy", data={"page": page, "query": query}, on_page_change=lambda: None)
        else:
            st.error("These settings are too long for a link. Send the report instead.")
        if scene := next((scene for scene in stage.scenes if scene.of_page), None):
            title = PAGES[stage.state.page or "home"].heading
            download("Report", "fitscope-report.html", lambda: report(scene, title, data))
            st.caption("One HTML file of this view that works offline. **It contains the data** that its charts show.")


def _page_address() -> str:
    """As the browser has said, or until then as Streamlit supposes."""
    return str(st.session_state.get("copy", {}).get("page") or (st.context.url or "").partition("?")[0])


def _query_with_data(settings: Settings, data: Data, present: bool, room: int) -> str | None:
    # The key changes with the data, so that agreeing to share one table never shares the next.
    if st.checkbox("Put my data in the link. Anyone who has the link can read them.", key=f"agreed.{data.key.digest}"):
        query = query_string(lasting_link(settings_beside(settings, data), packed(data), present))
        if packed(data) and len(query) <= room:
            return query
        st.warning(
            f"The data are too large for a link of {LIMITS.link_characters:,} characters. Send the report below."
        )
    st.caption("This link holds the settings and the names of the columns, but none of your rows.")
    return None
