"""The Share box: a lasting link, a link for presenting, and a report."""

from dataclasses import replace

import streamlit as st

from core import LIMITS
from ui.data.prepared import Data
from ui.results.tables import download
from ui.scene import Scene
from ui.scene.report import report
from ui.state.links import Link, query_string, write_link
from ui.state.packing import pack
from ui.state.settings import READING, written
from ui.state.view import View
from ui.work import remember

# The rows in a link are already read and split.
_SETTLED = dict.fromkeys(READING) | {"data": "file", "validation": 0, "test": 0, "omitted": ()}


def share_box(view: View, title: str, scene: Scene | None, data: Data | None) -> None:
    box = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not box.open:
        return
    with box.container(width=420):
        link = replace(view.link(lasting=True), packed=None)
        link.present = st.toggle("Only the chart and its sliders, for a projector or an iframe")
        if data and data.own:
            link = _with_data(view, link, data)
        if len(address := address_of(view, link)) <= LIMITS.link_characters:
            st.code(address, language=None, wrap_lines=True, height=110)
        else:
            st.error("These settings are too long for a link. Send the report instead.")
        if scene:
            settings = {key: written(value) for key, value in link.values.items() if written(value)}
            download("Report", "fitscope-report.html", lambda: report(scene, title, settings))
            st.caption("One HTML file of this view that works offline. **It contains the data** that its charts show.")


def address_of(view: View, link: Link) -> str:
    page = (st.context.url or view.page).partition("?")[0]
    return f"{page}?{query_string(write_link(link, view.settings, lasting=True))}"


def _with_data(view: View, link: Link, data: Data) -> Link:
    # The key changes with the data, so that agreeing to share one table never shares the next.
    agreed = st.checkbox(
        "Put my data in the link. Anyone who has the link can read them.", key=f"agreed.{hash(data.key)}"
    )
    if agreed:
        packed = remember((*data.key, "packed"), lambda: pack(data.frames) or "")
        full = replace(link, values=link.values | data.role_settings | _SETTLED, packed=packed)
        if packed and len(address_of(view, full)) <= LIMITS.link_characters:
            return full
        st.warning(
            f"The data are too large for a link of {LIMITS.link_characters:,} characters. Send the report below."
        )
    st.caption("This link holds the settings and the names of the columns, but none of your rows.")
    return link
