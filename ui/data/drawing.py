"""Adding and removing training rows by clicking the chart."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset, Table
from core.datasets.levels import as_numbers, is_date
from ui.figures.style import DAY
from ui.state.controls import bound
from ui.state.view import View
from ui.text import for_markdown, shortened
from ui.work import Key

CHARTS = ("fit", "ascent", "newton")


class Edit(NamedTuple):
    """`tool` is "add", "add0", "add1" or "remove". x and y are where the chart was clicked."""

    tool: str
    x: float
    y: float


def can_draw(data: Dataset) -> bool:
    """Only where the chart's axes are the table's own columns."""
    return data.features == data.roles.features and len(data.features) <= (2 if data.classes else 1)


def tool(view: View) -> str | None:
    return view.visitor.own.get(f"tool.{view.scope}")


def edits_of(view: View, key: Key) -> list[Edit]:
    """The edits to the data that `key` names, with this run's clicks added."""
    edits = view.visitor.own.setdefault("edits", {}).setdefault(key, [])
    if chosen := tool(view):
        edits += [Edit(chosen, click.x, click.y) for click in view.clicks if click.figure in CHARTS]
        view.clicks[:] = [click for click in view.clicks if click.figure not in CHARTS]
    return edits


def edited(frame: pd.DataFrame, data: Dataset, edits: tuple[Edit, ...]) -> pd.DataFrame:
    """`frame` has the columns in use, the target last. Drawn rows get the numbers -1, -2, ..."""
    axes = list(frame.columns[: 2 if len(data.features) == 2 or not data.classes else 1])
    # Any row of a class can lend its target to a new row of that class.
    labels = data.encode(Table(frame.reset_index(drop=True))).y if data.classes else np.empty(0)
    targets = {f"add{label}": frame.iloc[int(np.argmax(labels == label)), -1] for label in (0, 1) if len(labels)}
    for number, (chosen, *place) in enumerate(edits, start=1):
        if chosen == "remove":
            plotted = np.column_stack([_plotted(frame[name]) for name in axes])
            offsets = (plotted - place[: len(axes)]) / (np.ptp(plotted, axis=0) + 1e-300)
            if len(axes) == 1:
                offsets = np.column_stack([offsets, data.encode(Table(frame.reset_index(drop=True))).y - place[1]])
            frame = frame.drop(frame.index[int(np.argmin((offsets**2).sum(axis=1)))]) if len(frame) > 2 else frame
        else:
            row = {name: _value(frame[name], at) for name, at in zip(axes, place, strict=False)}
            row |= {frame.columns[-1]: targets[chosen]} if data.classes else {}
            frame = pd.concat([frame, pd.DataFrame(row, index=[-number]).astype(frame.dtypes)])
    return frame


def _plotted(column: pd.Series) -> np.ndarray:
    return as_numbers(column) * (DAY if is_date(column) else 1.0)


def _value(column: pd.Series, at: float) -> object:
    return pd.Timestamp(round(at / 1e3), unit="s") if is_date(column) else at


def drawing_controls(view: View, data: Dataset, edits: list[Edit]) -> None:
    if not can_draw(data):
        st.caption("Drawing needs a chart whose axes are columns: one number feature, or two with classes.")
        return
    adding = {f"add{k}": f"Add class {for_markdown(shortened(name, 14))}" for k, name in enumerate(data.classes or ())}
    tools = {"": "Off"} | (adding or {"add": "Add"}) | {"remove": "Remove"}
    name = f"tool.{view.scope}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Draw: click the chart to", list(tools), format_func=tools.__getitem__, required=True,
            **bound(view, "tool", tool(view) or "", lambda chosen: view.visitor.own.update({name: chosen})),
        )  # fmt: skip
        st.button(
            "Undo", icon=":material/undo:", disabled=not edits, on_click=edits.__delitem__, args=(slice(-1, None),)
        )
        st.button("Undo all", disabled=not edits, on_click=edits.clear)
