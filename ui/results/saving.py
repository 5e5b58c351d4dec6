"""Buttons that save a file, and any table as a CSV file."""

import io
from collections.abc import Callable

import pandas as pd
import streamlit as st

from core import progress
from scenes.text import Columns, for_spreadsheet
from scenes.work import run, working_as
from ui.session import session
from ui.work.scheduler import Watcher

CELLS_AT_A_TIME = 50_000


def as_csv(frame: pd.DataFrame) -> bytes:
    """With every digit and whole numbers whole, and with a byte-order mark so that Excel reads it as UTF-8."""
    safe = frame.set_axis(range(frame.shape[1]), axis=1)
    for j in [j for j in safe if safe[j].dtype.kind not in "fiubM"]:
        safe[j] = safe[j].map(lambda value: for_spreadsheet(value) if isinstance(value, str) else value)
    for j in [j for j in safe if safe[j].dtype.kind == "f" and _all_whole(safe[j])]:
        safe[j] = safe[j].astype("Int64")
    header = [for_spreadsheet(str(name)) for name in frame.columns]
    written, rows = io.BytesIO(), max(CELLS_AT_A_TIME // frame.shape[1], 1)
    safe.iloc[:0].to_csv(written, index=False, header=header, encoding="utf-8-sig")
    for start in range(0, len(safe), rows):
        progress.report(start / len(safe))
        safe.iloc[start : start + rows].to_csv(written, index=False, header=False)
    return written.getvalue()


def _all_whole(numbers: pd.Series) -> bool:
    filled = numbers.dropna()
    return bool(((filled.abs() < 2**53) & (filled == filled.round())).all())


def csv_button(label: str, name: str, make: Callable[[], pd.DataFrame | Columns]) -> None:
    download(label, f"fitscope-{name}.csv", lambda: as_csv(pd.DataFrame(make())))


def download(label: str, filename: str, make: Callable[[], str | bytes]) -> None:
    """The file is made only when the button is clicked."""
    visitor = session().visitor

    def write() -> str | bytes:
        with working_as(Watcher().worker(visitor, asked=True)):
            return run(make, "Writing the file")

    st.download_button(label, write, filename, icon=":material/download:", on_click="ignore", key=filename)
