"""The Predict tab: for a typed point, or for each row of a file."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from core import DataError, ReadOptions, Table, cells_as_written
from core.arrays import Array
from core.column import Column
from scenes.data.files import File, table_of
from scenes.data.parts import Data
from scenes.scripts.skeleton import place
from scenes.state.events import Asked
from scenes.state.state import State
from scenes.text import Columns, for_markdown, shortened
from scenes.work import remembered
from ui.binding import bound
from ui.data.uploading import drop_box, remove_button
from ui.results.saving import csv_button
from ui.results.tables import PREVIEW_ROWS, show_table, side_by_side

Predictor = Callable[[Array], Columns]
MOST_TYPED = 24


def predict_tab(state: State, data: Data, predict: Predictor) -> None:
    names = data.roles.features
    if len(names) <= MOST_TYPED:
        cells = {name: state.asked.get((state.scope, name), "") for name in names}
        with st.container(horizontal=True):
            for encoding in data.train.encodings:
                _box(state, encoding.name, cells[encoding.name], encoding.levels)
        if all(text.strip() for text in cells.values()):
            _for_typed_cells(data, cells, predict, state.settings.digits)
    drop_box("predict", "Or predict for each row of a file")
    if files := state.uploads.predict:
        remove_button("predict", files)
        for number, file in enumerate(files):
            _for_file(data, file, number, predict, state.settings.digits)


def _box(state: State, name: str, text: str, levels: tuple[str, ...] | None) -> None:
    label = for_markdown(shortened(name))
    if levels is None:
        key = bound(state, f"at.{name}", text, lambda text: Asked(name, text))
        st.text_input(label, text, width=170, placeholder="Type a value", key=key)
    else:
        shown, place = (text, levels.index(text)) if text in levels else (None, None)
        key = bound(state, f"level.{name}", shown, lambda level: Asked(name, level or ""))
        st.selectbox(label, levels, place, width=170, placeholder="Choose one", key=key)


def _for_typed_cells(data: Data, cells: dict[str, str], predict: Predictor, digits: int) -> None:
    train = data.train
    typed = Table({name: Column.of_text([text]) for name, text in cells.items()}, conventions=data.conventions)
    try:
        X = train.encode(typed, with_target=False).X
    except DataError:
        st.error("Each box needs a number or a date, like those in its column of the training data.")
        return
    show_table(predict(X), "The prediction", digits)
    st.caption(for_markdown(f"Read as {place(train, X[0])}."))


def _for_file(data: Data, file: File, number: int, predict: Predictor, digits: int) -> None:
    table = table_of((file,), data.conventions)
    rows = data.train.encode(table, with_target=False)
    for note in (*table.notes, *rows.notes):
        st.caption(for_markdown(note))
    # Rows that cannot be predicted stay in their places, with empty results.
    results = pd.DataFrame(predict(rows.X), index=rows.rows).reindex(range(table.length))
    both = side_by_side(_as_written(file, data.conventions), results)
    show_table(both.iloc[:PREVIEW_ROWS], "Predictions for the file", digits)
    csv_button("These predictions", f"file-predictions-{number + 1}" if number else "file-predictions", lambda: both)


@remembered("Reading the file", need="data")
def _as_written(file: File, options: ReadOptions) -> pd.DataFrame:
    return cells_as_written(file.raw, file.name, options)
