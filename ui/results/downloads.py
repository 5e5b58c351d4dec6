"""The Download tab."""

from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd
import streamlit as st

from core import Dataset
from scenes.data.parts import Data
from scenes.scripts.skeleton import TRAINING_FILE, embeds_data, training_columns
from scenes.text import Columns
from ui.results.predicting import Predictor
from ui.results.saving import as_csv, csv_button, download
from ui.results.tables import side_by_side


def download_tab(
    data: Data,
    predict: Predictor,
    tables: Mapping[str, Callable[[], Columns]],
    scripts: Mapping[str, Callable[[], str]],
) -> None:
    """The first of the `scripts` is that of the chart."""
    with st.container(horizontal=True):
        csv_button("Data", "data", partial(all_rows, data))
        csv_button("Predictions", "predictions", partial(all_rows, data, predict))
        for name, make in tables.items():
            csv_button(name, name.lower().replace(" ", "-"), make)
        for filename, (label, script) in zip(("fitscope_fit.py", "fitscope_tests.py"), scripts.items(), strict=False):
            download(label, filename, script)
        if not embeds_data(data.train):
            download("The script's data", TRAINING_FILE, lambda: training_csv(data.train))
    holds = "holds the training rows" if embeds_data(data.train) else "reads its data from the file beside it"
    st.caption(f"Tables are CSV files. The script {holds}. Each chart has PNG and SVG buttons, and Share has a report.")


def training_csv(train: Dataset) -> bytes:
    return as_csv(side_by_side(*({name: values} for name, values in training_columns(train))))


def all_rows(data: Data, predict: Predictor | None = None) -> pd.DataFrame:
    """Every row in use, with its part and its number in its table."""
    parts, frames = data.parts(), []
    for part, (table, numbers) in parts.rows.items():
        results = predict(parts.datasets[part].X) if predict else {}
        named = {}
        if data.roles.label:  # Only the source's own rows have labels.
            named[data.roles.label] = [""] * len(numbers) if part in dict(data.held_files) else data.labels(numbers)
        frames.append(side_by_side({"row": numbers, "part": part}, named, table.frame, results))
    return pd.concat(frames, ignore_index=True)
