"""The parts under the chart that both kinds of model have."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from core import DataError, Table
from core.arrays import Array
from ui.data.drawing import drawing_controls
from ui.data.files import drop_box, table_of
from ui.data.held_out import held_out_controls
from ui.data.loading import Loading
from ui.data.prepared import Data
from ui.results.tables import csv_button, show_table, side_by_side
from ui.state.controls import bound
from ui.state.view import View
from ui.text import date, for_markdown, number, shortened

if TYPE_CHECKING:
    from ui.page import Page

Predictor = Callable[[Array], dict[str, object]]  # from X to named columns of results
PREVIEW_ROWS = 200
MOST_TYPED = 24


@contextmanager
def more(page: "Page") -> Iterator[bool]:
    """The one closed section for further controls. It yields whether it is open, so that a closed one costs nothing."""
    section = st.expander("More", key="more", on_change="rerun")
    with section:
        yield bool(section.open)
        if section.open and page.loading.data:
            held_out_controls(page.view)
            drawing_controls(page.view, page.loading.data.train, page.loading.edits)


def show_tabs(page: "Page", tabs: Mapping[str, tuple[str, Callable[[], None]]]) -> None:
    """Only the open tab is drawn."""
    view, titles = page.view, {title: key for key, (title, _) in tabs.items()}
    shown = tabs.get(view["tab"], next(iter(tabs.values())))[0]
    containers = st.tabs(list(titles), **bound(view, "tab", shown, lambda title: view.set(tab=titles[title])))
    with containers[list(titles).index(shown)], page.stage("tab"):
        tabs[titles[shown]][1]()


def data_tab(loading: Loading) -> None:
    if loading.source:
        frame = loading.source.table.frame
        for note in loading.source.table.notes:
            st.caption(for_markdown(note))
        cut = f" The first {PREVIEW_ROWS} rows are shown." * (len(frame) > PREVIEW_ROWS)
        st.caption(f"{len(frame):,} rows and {frame.shape[1]:,} columns, as they were read.{cut}")
        show_table(side_by_side({"Row": frame.index[:PREVIEW_ROWS] + 1}, frame.iloc[:PREVIEW_ROWS, :100]), "The data")


def all_rows(data: Data, predict: Predictor | None = None) -> pd.DataFrame:
    """Every row in use, with its part and its number in its table."""
    parts = []
    for part, rows in data.parts.items():
        frame = data.frames[part]
        parts.append(side_by_side({"row": frame.index, "part": part}, frame, predict(rows.X) if predict else {}))
    return pd.concat(parts, ignore_index=True)


def predict_tab(view: View, data: Data, predict: Predictor) -> None:
    train, names = data.train, data.train.roles.features
    if len(names) <= MOST_TYPED:
        with st.container(horizontal=True):
            cells = [
                st.text_input(
                    for_markdown(shortened(name)), key=f"at.{view.scope}.{name}", width=170, placeholder="Type a value"
                )
                for name in names
            ]
        if all(cell.strip() for cell in cells):
            _predict_typed(data, cells, predict)
    drop_box(view.visitor, "predict", "Or predict for each row of a file")
    if files := view.visitor.own.files.get("predict"):
        table = table_of(view.visitor, files, data.conventions)
        rows = train.encode(table, with_target=False)
        for note in (*table.notes, *rows.notes):
            st.caption(for_markdown(note))
        # Rows that cannot be predicted stay in their places, with empty results.
        results = side_by_side(table.frame, pd.DataFrame(predict(rows.X), index=rows.rows).reindex(table.frame.index))
        show_table(results.iloc[:PREVIEW_ROWS], "Predictions for the file")
        csv_button("These predictions", "file-predictions", lambda: results)


def _predict_typed(data: Data, cells: list[str], predict: Predictor) -> None:
    train = data.train
    typed = Table(pd.DataFrame([cells], columns=list(train.roles.features)), conventions=data.conventions)
    try:
        X = train.encode(typed, with_target=False).X
    except DataError:
        st.error("Each box needs a number, a date or a label, like those in its column of the training data.")
        return
    show_table(pd.DataFrame(predict(X)), "The prediction")
    read = (
        f"{name}: {date(x) if dated else number(x, 10)}"
        for name, x, dated in zip(train.features, X[0], train.dates, strict=True)
    )
    st.caption(for_markdown(f"Read as {', '.join(read)}."))
