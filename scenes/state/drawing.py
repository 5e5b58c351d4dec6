"""Adding and removing training rows by clicking the chart."""

from dataclasses import replace

import numpy as np

from core.column import Cell
from core.datasets.encoding import Encoding
from scenes.data.edits import Added, Edit, Removed
from scenes.data.parts import Data
from scenes.figures.classes import class_name
from scenes.figures.style import DAY
from scenes.live import Tool
from scenes.methods import METHODS
from scenes.state.events import Clicked, Redrawn
from scenes.state.state import Drawing, State
from scenes.text import shortened

CHARTS = ("fit", *METHODS)
ADD_HINT, REMOVE_HINT = "Click the chart to add a row.", "Click a row to remove it."
USUAL_REACH = 0.03  # of the data's extent, for a click that does not say how far it reaches


def tools_for(data: Data) -> dict[str, str]:
    """With their titles. There are none unless the chart's axes are the table's own columns."""
    train = data.train
    has_levels = any(encoding.levels for encoding in train.encodings)
    if has_levels or data.roles.counts or data.first_of_many or len(train.features) > (2 if train.classes else 1):
        return {}
    adding = {
        f"add{k}": f"Add {shortened(class_name(train.target, name, 8), 14)}"
        for k, name in enumerate(train.classes or ())
    }
    return (adding or {"add": "Add"}) | {"remove": "Remove"}


def armed_tool(state: State, data: Data | None) -> str | None:
    """None too while the chart does not offer the tool, as when it steps through many columns."""
    if not (data and state.tool and state.tool.subject == data.subject):
        return None
    return state.tool.name if state.tool.name in tools_for(data) else None


def buttons(state: State, data: Data) -> list[Tool]:
    """For the chart. Pressing the armed tool puts it down."""
    armed, drawing = armed_tool(state, data), state.drawing_of(data.subject)
    tools = []
    for name, title in tools_for(data).items():
        hint = REMOVE_HINT if name == "remove" else ADD_HINT
        tools.append(Tool(title, {"tool": "" if name == armed else name}, name == armed, hint, name))
    if drawing.edits:
        tools += [Tool("Undo", {"redraw": "undo"}), Tool("Undo all", {"redraw": "set aside"})]
    if drawing.aside:
        tools.append(Tool("Bring the drawing back", {"redraw": "bring back"}))
    return tools


def draw(state: State, data: Data, tool: str, click: Clicked) -> State:
    edit = _removal(data, click) if tool == "remove" else _addition(data, tool, click)
    drawing = state.drawing_of(data.subject)
    if edit is None or (isinstance(edit, Removed) and edit in drawing.edits):
        return state
    return state.with_drawing(data.subject, Drawing((*drawing.edits, edit), drawing.aside))


def redraw(state: State, data: Data, event: Redrawn) -> State:
    edits, aside = state.drawing_of(data.subject)
    if event.how == "undo":
        drawing = Drawing(edits[:-1], aside)
    elif event.how == "set aside":
        drawing = Drawing(aside=_joined(aside, edits))
    else:
        drawing = Drawing(edits=_joined(aside, edits))
    return state.with_drawing(data.subject, drawing)


def _joined(first: tuple[Edit, ...], second: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """A drawn row is numbered by the place of its edit, so those of `second` move along."""
    moved = (
        replace(edit, number=edit.number - len(first)) if isinstance(edit, Removed) and edit.number < 0 else edit
        for edit in second
    )
    return (*first, *moved)


def _addition(data: Data, tool: str, click: Clicked) -> Edit:
    train = data.train
    cells = [_cell(at, encoding) for at, encoding in zip((click.x, click.y), train.encodings, strict=False)]
    if not train.classes:
        return Added((*cells, _cell(click.y, train.outcome.encoding)))
    # Any row of a class can lend its target to a new row of that class.
    lender = int(np.argmax(train.y == int(tool[-1])))
    return Added((*cells, data.parts().rows["training"].table.column(train.target).cell(lender)))


def _cell(at: float, encoding: Encoding) -> Cell:
    return np.datetime64(round(at / 1e3), "s") if encoding.date else float(encoding.transform.undo(at))


def _removal(data: Data, click: Clicked) -> Edit | None:
    """Of the nearest row on the chart, if the click reaches it."""
    train, shown = data.train, data.drawn()
    plotted = train.X[shown] * np.where(train.dates, DAY, 1.0)
    points = np.column_stack([plotted, train.y[shown]])[:, :2]
    reach = click.reach or USUAL_REACH * np.ptp(points, axis=0) + 1e-100
    distances = np.linalg.norm((points - [click.x, click.y]) / reach, axis=1)
    if distances.min() > 1:
        return None
    number = int(data.parts().rows["training"].numbers[shown[distances.argmin()]])
    return Removed(number, data.source.row_identity() if number > 0 else None)
