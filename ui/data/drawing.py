"""Adding and removing training rows by clicking the chart."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset
from core.datasets.levels import as_numbers, is_date
from ui.figures.style import DAY
from ui.state.controls import bound
from ui.state.view import View
from ui.text import for_markdown, shortened
from ui.work import Key

CHARTS = ("fit", "ascent", "newton")


# The number of a row to remove, or the cells of a row to add. Either stays true when the split or the classes change.
Edit = int | tuple[object, ...]


def can_draw(data: Dataset) -> bool:
    """Only where the chart's axes are the table's own columns."""
    return data.features == data.roles.features and len(data.features) <= (2 if data.classes else 1)


def tool(view: View) -> str | None:
    return view.visitor.own.tools.get(view.scope)


def edits_of(view: View, key: Key) -> list[Edit]:
    return view.visitor.own.edits.setdefault(key, [])


def draw(view: View, data: Dataset, frame: pd.DataFrame, edits: list[Edit]) -> None:
    """Turn this run's clicks into edits. `frame` has the columns in use of the rows on the chart, the target last."""
    if not (chosen := tool(view)) or not can_draw(data):
        return
    for click in [click for click in view.clicks if click.figure in CHARTS]:
        view.clicks.remove(click)
        if chosen == "remove":
            up = _plotted(frame.iloc[:, 1]) if len(data.features) == 2 else data.y
            points = np.column_stack([_plotted(frame.iloc[:, 0]), up])
            offsets = (points - click[1:]) / (np.ptp(points, axis=0) + 1e-300)
            edits.append(int(frame.index[int(np.argmin((offsets**2).sum(axis=1)))]))
            continue
        features = (_value(frame[name], at) for name, at in zip(data.features, click[1:], strict=False))
        # Any row of a class can lend its target to a new row of that class.
        target = frame.iloc[int(np.argmax(data.y == int(chosen[-1]))), -1] if data.classes else click.y
        edits.append((*features, target))


def edited(frames: dict[str, pd.DataFrame], edits: tuple[Edit, ...]) -> dict[str, pd.DataFrame]:
    """Drawn rows are for training, and get the numbers -1, -2, ... by their place among the edits."""
    training, added = frames["training"], {-k: row for k, row in enumerate(edits, start=1) if isinstance(row, tuple)}
    new = pd.DataFrame(list(added.values()), list(added), training.columns).astype(training.dtypes)
    removed = [row for row in edits if isinstance(row, int)]
    parts = frames | {"training": pd.concat([training, new])}
    return {part: rows for part, frame in parts.items() if len(rows := frame.drop(removed, errors="ignore"))}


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
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Draw: click the chart to", list(tools), format_func=tools.__getitem__, required=True,
            **bound(view, "tool", tool(view) or "", lambda chosen: view.visitor.own.tools.update({view.scope: chosen})),
        )  # fmt: skip
        st.button(
            "Undo", icon=":material/undo:", disabled=not edits, on_click=edits.__delitem__, args=(slice(-1, None),)
        )
        st.button("Undo all", disabled=not edits, on_click=edits.clear)
