"""Tables on the page."""

from itertools import islice

import pandas as pd
import streamlit as st

from core.tables.names import unique_names
from scenes.text import DIGITS, Columns, for_html, number

MOST_SHOWN, MOST_CELLS = 300, 6_000  # rows and cells, in plain HTML
PREVIEW_ROWS = 200
AS_READ = 12  # digits, for the data themselves


def show_table(columns: pd.DataFrame | Columns, label: str, digits: int = DIGITS, marked: int | None = None) -> None:
    """As plain HTML, which a screen reader can read and a visitor can copy. Long tables go to Streamlit's grid.

    The row at `marked` gets a star.
    """
    # Most tables are a few lines, and making a data frame of those would take longer than all the rest.
    names, lines = list(columns), _lines(columns)
    if len(lines) * len(names) > MOST_CELLS or len(lines) > MOST_SHOWN:
        frame = pd.DataFrame(columns)
        frame = frame.set_axis(unique_names(list(map(str, frame.columns))), axis=1)
        rounding = st.column_config.NumberColumn(format=f"%.{digits}g")
        floats = dict.fromkeys(frame.select_dtypes("float").columns, rounding) if digits < AS_READ else None
        st.dataframe(frame, hide_index=True, column_config=floats, alt=label)
        return

    def cell(value: object) -> str:
        return for_html(number(value, digits) if isinstance(value, float) else str(value).removesuffix(" 00:00:00"))

    head = "".join(f'<th scope="col">{cell(name)}</th>' for name in names)
    rows = ""
    for place, (first, *rest) in enumerate(lines):
        opening, star = ('<tr class="fs-winner">', "★ ") if place == marked else ("<tr>", "")
        cells = "".join(f"<td>{cell(value)}</td>" for value in rest)
        rows += f'{opening}<th scope="row">{star}{cell(first)}</th>{cells}</tr>'
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
    st.html(f'<div class="fs-results" tabindex="0" role="group" aria-label="{for_html(label)}">{table}</div>')


def _lines(columns: pd.DataFrame | Columns) -> list:
    """No more than it takes to tell that there are too many."""
    if isinstance(columns, pd.DataFrame):
        return columns.iloc[: MOST_SHOWN + 1].to_numpy(object).tolist()
    return list(islice(zip(*columns.values(), strict=True), MOST_SHOWN + 1))


def side_by_side(*frames: pd.DataFrame | dict) -> pd.DataFrame:
    """Columns joined row by row. A name may repeat, since the visitor's names can be anything."""
    return pd.concat([pd.DataFrame(frame).reset_index(drop=True) for frame in frames], axis=1)
