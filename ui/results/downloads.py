"""The Download tab."""

from collections.abc import Callable, Mapping

import pandas as pd
import streamlit as st

from ui.data.prepared import Data
from ui.results.script import TRAINING_FILE, embeds_data, training_frame
from ui.results.tables import as_csv, csv_button, download
from ui.results.tabs import Predictor, all_rows


def download_tab(
    data: Data, predict: Predictor, tables: Mapping[str, Callable[[], pd.DataFrame]], script: Callable[[], str]
) -> None:
    with st.container(horizontal=True):
        csv_button("Data", "data", lambda: all_rows(data))
        csv_button("Predictions", "predictions", lambda: all_rows(data, predict))
        for name, make in tables.items():
            csv_button(name, name.lower().replace(" ", "-"), make)
        download("NumPy script", "fitscope_fit.py", script)
        if not embeds_data(data.train):
            download("The script's data", TRAINING_FILE, lambda: as_csv(training_frame(data.train)))
    holds = "holds the training rows" if embeds_data(data.train) else "reads its data from the file beside it"
    st.caption(f"Tables are CSV files. The script {holds}. Each chart has PNG and SVG buttons, and Share has a report.")
