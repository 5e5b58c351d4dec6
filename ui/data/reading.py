"""The controls for how a file is read, and the messages about it."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from core import DataError
from ui.data.arrivals import adopt
from ui.data.files import table_of
from ui.data.loading import Loading
from ui.data.source import NoFile, Source
from ui.state import controls
from ui.state.settings import ROLES
from ui.state.view import View
from ui.text import for_markdown


def _reread(view: View, key: str, value: Any) -> None:
    """How the file is read holds on every page. A change of layout also changes which columns there are."""
    for page in view.fitting_views():
        page.set(**{key: value})
        if key in ("sheet", "header", "along_rows") and page["data"] == "file":
            page.reset(*ROLES)


def reading_controls(view: View, source: Source | None) -> None:
    def select(key: str, label: str, options: Any, shown: Any = None) -> None:
        controls.select(view, key, label, options, shown, partial(_reread, view, key))

    # The sheets are listed even when the chosen one cannot be read, so that there is a way back.
    with suppress(DataError):
        table = source.table if source else table_of(view.visitor, view.visitor.own.files["data"])
        if len(table.sheets) > 1:
            select("sheet", "Sheet", table.sheets, view["sheet"] or table.sheet)
    with st.expander("How the file is read"):
        decide = {None: "Decide from the file"}
        select("header", "The first row holds", {**decide, True: "Column names", False: "Data"})
        select("along_rows", "The data run", {**decide, False: "Down columns", True: "Along rows"})
        select("decimal", "Decimal mark", {**decide, ".": "Point", ",": "Comma"})
        select("day_first", "Dates", {**decide, True: "Day first", False: "Month first"})
    for note in source.table.notes if source else ():
        st.caption(for_markdown(note))


def data_messages(view: View, loading: Loading) -> None:
    """Above the chart: what went wrong, and any question that the file leaves open about the columns in use."""
    still = f" Still showing {loading.data.title}." if loading.data else ""
    if trouble := view.visitor.own.trouble:
        st.error(for_markdown(trouble + still), icon=":material/error:")
        if waiting := view.visitor.own.files.get("waiting"):
            st.button("Open it anyway, and choose the columns", on_click=adopt, args=(view, {"data": waiting}))
    elif loading.trouble:
        say = st.info if isinstance(loading.trouble, NoFile) else st.error
        say(for_markdown(f"{loading.trouble}{still}"))
    if loading.source and loading.roles:
        in_use = {loading.roles.target, *loading.roles.features}
        for question in loading.source.table.questions:
            if view[question.option] is None and in_use & set(question.columns):
                st.warning(for_markdown(question.text), icon=":material/help:")
                row = st.container(horizontal=True)
                for label, value in question.choices:
                    row.button(for_markdown(label), on_click=_reread, args=(view, question.option, value))
