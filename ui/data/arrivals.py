"""Take up data that have just arrived, as dropped files or in a link."""

from core import DataError, ReadOptions, Task, build_dataset
from ui.data.files import HELD_OUT, Files, names_of, sort_out
from ui.data.source import chosen_roles, file_source, guessed_roles, read_options
from ui.state.packing import unpack
from ui.state.settings import DATA_BOUND, READING, ROLES
from ui.state.view import View


def open_link(view: View) -> None:
    """A link replaces the view, so nothing from before may stand in for its data."""
    own = view.visitor.own
    own.good.pop(view.scope, None)
    own.tools.pop(view.scope, None)
    if omitted := view["omitted"]:
        parts = " or ".join("drawn points" if part == "drawing" else f"{part} file" for part in omitted)
        view.visitor.link_notes.append(f"it does not hold the sender's {parts}, so these are not quite their data")
        view.reset("omitted")
    if view["data"] != "file":
        own.edits = {key: edits for key, edits in own.edits.items() if key[0] == view.visitor.id}
    elif view.opened and view.opened.packed:
        try:
            unpack(view.opened.packed)
        except DataError as error:
            view.visitor.link_notes.append(str(error))
        else:
            own.packed = view.opened.packed
            _show_file(view, keep_settings=True)


def receive(view: View, task: Task) -> None:
    """Take up newly dropped files if they can be fitted. If they can only be read, they wait."""
    visitor, held = view.visitor, view.visitor.own.files
    awaited = view["data"] == "file" and view.scope not in visitor.own.good
    incoming, sorted_out = held["incoming"], dict[str, Files]()
    try:
        sorted_out = sort_out(visitor, incoming)
        if "data" not in sorted_out:
            held |= sorted_out
            view.set(data="file")
        else:
            source = file_source(visitor, sorted_out["data"], read_options(view) if awaited else ReadOptions())
            held["waiting"] = sorted_out["data"]
            keep = awaited and {view["y"], *(view["x"] or ())} <= {None, *source.table.frame.columns}
            build_dataset(source.table, chosen_roles(view, source, task) if keep else guessed_roles(source, task), task)
            adopt(view, sorted_out, keep_settings=keep)
    except DataError as error:
        visitor.own.trouble = f"{names_of(sorted_out.get('data', incoming))} was not opened. {error}"
    if held.get("incoming") is incoming:  # A newer run may already have taken it, or been given the next.
        del held["incoming"]


def adopt(view: View, files: dict[str, Files], keep_settings: bool = False) -> None:
    """Make `files` the data of every fitting page."""
    for slot in ("waiting", "predict", *HELD_OUT):
        view.visitor.own.files.pop(slot, None)
    view.visitor.own.files.update(files)
    view.visitor.own.packed = None
    _show_file(view, keep_settings)
    view.visitor.own.trouble = None


def _show_file(view: View, keep_settings: bool) -> None:
    """`keep_settings` keeps this page's, and has the other pages read the file as this one does."""
    view.visitor.own.parked.clear()
    reading = {key: view[key] if keep_settings else None for key in READING}
    for page in view.fitting_views():
        if not (keep_settings and page.scope == view.scope):
            page.reset(*ROLES, *DATA_BOUND)
        page.values.update(reading, data="file")
