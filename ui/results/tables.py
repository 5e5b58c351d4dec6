"""Small tables on the page, and any table as a CSV file."""

import io
from collections.abc import Callable
from itertools import islice

import pandas as pd
import streamlit as st

from core import progress
from core.tables.names import unique_names
from scenes.text import DIGITS, Columns, for_html, for_spreadsheet, number
from scenes.work import run, working_as
from ui.session import session
from ui.work.scheduler import Watcher

MOST_SHOWN = 300
PREVIEW_ROWS = 200
AS_READ = 12  # digits, for the data themselves
CELLS_AT_A_TIME = 50_000


def show_table(columns: pd.DataFrame | Columns, label: str, digits: int = DIGITS, marked: int | None = None) -> None:
    """As plain HTML, which a screen reader can read and a visitor can copy. Long tables go to Streamlit's grid.

    The row at `marked` gets a star.
    """
    # Most tables are a few lines, and making a data frame of those would take longer than all the rest.
    names, lines = list(columns), _lines(columns)
    if len(lines) * len(names) > 20 * MOST_SHOWN or len(lines) > MOST_SHOWN:
        frame = pd.DataFrame(columns)
        frame = frame.set_axis(unique_names(list(map(str, frame.columns))), axis=1)
        rounding = st.column_config.NumberColumn(format=f"%.{digits}g")
        floats = dict.fromkeys(frame.select_dtypes("float").columns, rounding) if digits < AS_READ else None
        st.dataframe(frame, hide_index=True, column_config=floats, alt=label)
        return

    def cell(value: object) -> str:
        return for_html(number(value, digits) if isinstance(value, float) else str(value).removesuffix(" 00:00:00"))

    head = "".join(f'<th scope="col">{cell(name)}</th>' for name in names)
    rows = "".join(
        ('<tr class="fs-winner"><th scope="row">★ ' if place == marked else '<tr><th scope="row">')
        + f"{cell(first)}</th>{''.join(f'<td>{cell(value)}</td>' for value in rest)}</tr>"
        for place, (first, *rest) in enumerate(lines)
    )
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
    st.html(f'<div class="fs-results" tabindex="0" role="group" aria-label="{for_html(label)}">{table}</div>')


def _lines(columns: pd.DataFrame | Columns) -> list:
    """No more than it takes to tell that there are too many."""
    if isinstance(columns, pd.DataFrame):
        return columns.iloc[: MOST_SHOWN + 1].to_numpy(object).tolist()
    return list(islice(zip(*columns.values(), strict=True), MOST_SHOWN + 1))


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


def side_by_side(*frames: pd.DataFrame | dict) -> pd.DataFrame:
    """Columns joined row by row. A name may repeat, since the visitor's names can be anything."""
    return pd.concat([pd.DataFrame(frame).reset_index(drop=True) for frame in frames], axis=1)
