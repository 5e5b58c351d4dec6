"""The sidebar: generate, pick a sample or drop a file, and choose the columns."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from core import LIMITS, SAMPLES, DataError, Roles, Task
from core.datasets.levels import is_number
from ui.data.files import File, drop_box, names_of, slots, table_of
from ui.data.loading import HELD_OUT, Loading, adopt
from ui.data.prepared import role_settings
from ui.data.source import NoFile, Source, generators, levels_of, middle_cut
from ui.state import controls
from ui.state.settings import DATA_BOUND, ROLES
from ui.state.view import View
from ui.text import for_markdown

FORMATS = "CSV, TSV, text, Excel, ODS, Parquet or JSON. X and y may be two files."
SOURCES = {"generate": "Generate", "sample": "Sample", "file": "File"}


def data_panel(view: View, task: Task, loading: Loading) -> None:
    with st.sidebar:
        drop_box(view.visitor, "incoming", "Drop your own file", FORMATS)
        _paste_box(view)
        st.segmented_control(
            "Data", list(SOURCES), format_func=SOURCES.__getitem__, required=True, width="stretch",
            **controls.bound(view, "data", view["data"], partial(_switch, view)),
        )  # fmt: skip
        if view["data"] == "generate":
            _generator(view, task)
            return
        if view["data"] == "sample":
            titles = {key: sample.title for key, sample in SAMPLES.items() if task in sample.roles}
            controls.select(view, "sample", "Sample", titles, write=partial(_pick_sample, view))
        elif loading.source:
            st.caption(for_markdown(loading.source.title))
        if loading.source:
            _columns(view, task, loading.source, loading.roles or Roles("", ()))
        if view["data"] == "file" and "data" in slots(view.visitor) and "packed" not in view.visitor.own:
            _reading(view, loading.source)
        if loading.source and loading.source.credit:
            st.caption(for_markdown(loading.source.credit))


def _switch(view: View, kind: str) -> None:
    """Each kind of data keeps its own columns and sliders, so a look at another loses nothing."""
    parked = view.visitor.own.setdefault("parked", {})
    parked[view.scope, view["data"]] = {key: view[key] for key in (*ROLES, *DATA_BOUND) if key in view.settings}
    view.reset(*ROLES, *DATA_BOUND)
    view.set(data=kind, **parked.get((view.scope, kind), {}))
    _share_sample(view)


def _pick_sample(view: View, key: str) -> None:
    view.set(sample=key)
    view.reset(*ROLES)
    _share_sample(view)


def _reread(view: View, key: str, value: Any) -> None:
    """How the file is read holds on every page. A change of layout also changes which columns there are."""
    for page in view.fitting_views():
        page.set(**{key: value})
        if key in ("sheet", "header", "along_rows") and page["data"] == "file":
            page.reset(*ROLES)


def _share_sample(view: View) -> None:
    """A sample follows the visitor to the other pages that it suits."""
    for other in view.fitting_views() if view["data"] == "sample" else ():
        differs = (other["data"], other["sample"]) != ("sample", view["sample"])
        if differs and other["data"] != "file" and other.scope in SAMPLES[view["sample"]].roles:
            other.set(data="sample", sample=view["sample"])
            other.reset(*ROLES, *DATA_BOUND)


def _paste_box(view: View) -> None:
    def receive() -> None:
        slots(view.visitor)["incoming"] = (File("pasted.txt", st.session_state["pasted"].encode()),)
        st.session_state["paste"] = False

    box = st.popover("Paste a table", icon=":material/content_paste:", type="tertiary", key="paste", on_change="rerun")
    if box.open:
        with box.form("pasting", border=False, width=320):
            st.text_area("Rows from a spreadsheet or a text file", key="pasted", height=200)
            st.form_submit_button("Use these rows", on_click=receive, type="primary")


def _generator(view: View, task: Task) -> None:
    def resize(rows: int) -> None:
        view.set(rows=rows)
        view.reset("alpha")  # ℓ is a sum, so the α that suits it shrinks as the rows grow

    controls.select(view, "shape", "Shape", {key: generator.title for key, generator in generators(task).items()})
    controls.stepper(view, "rows", "Rows", step=50, write=resize, help=f"Up to {LIMITS.generated_rows:,}.")
    controls.stepper(view, "noise", "Noise", step=0.05)
    controls.stepper(view, "seed", "Seed")


def _columns(view: View, task: Task, source: Source, roles: Roles) -> None:
    names, frame = list(source.table.frame.columns), source.table.frame
    features = [name for name in (view["x"] if view["x"] is not None else roles.features) if name in names]
    target = view["y"] or roles.target

    def choose(**changes: object) -> None:
        # The guess is pinned first, so that changing one column does not move the others.
        view.set(**(role_settings(roles) if roles.target else {}) | changes)

    def choose_target(name: str) -> None:
        choose(y=name, x=tuple(f for f in features if f != name) or tuple(features), positive=None, cut=None)

    st.multiselect(
        "Features, x", names, **controls.bound(view, "x", features, lambda chosen: choose(x=tuple(chosen))),
        placeholder="Choose columns",
    )  # fmt: skip
    controls.select(view, "y", "Target, y", names, target, choose_target)
    if task == Task.classification and target in names:
        classes: dict[str | None, str] = {name: name for name in levels_of(source, target)}
        if is_number(frame[target]) and len(classes) != 2:
            classes = {"": "At or above a threshold"} | classes
        controls.select(
            view, "positive", "Positive class, y = 1", classes, "" if roles.threshold is not None else roles.positive,
            lambda name: choose(positive=name or None, cut=None if name else middle_cut(source, target)),
            help="With more than two values, this one stands against the rest.",
        )  # fmt: skip
        if roles.threshold is not None:
            controls.typed(view, "cut", "Threshold", roles.threshold)
    if numeric := [name for name in features if is_number(frame[name])]:
        marked = [name for name in roles.categories if name in numeric]
        st.multiselect(
            "Treat as categories", numeric, placeholder="None",
            **controls.bound(view, "categories", marked, lambda chosen: choose(categories=tuple(chosen))),
        )  # fmt: skip


def _reading(view: View, source: Source | None) -> None:
    def select(key: str, label: str, options: Any, shown: Any = None) -> None:
        controls.select(view, key, label, options, shown, partial(_reread, view, key))

    # The sheets are listed even when the chosen one cannot be read, so that there is a way back.
    with suppress(DataError):
        table = source.table if source else table_of(view.visitor, slots(view.visitor)["data"])
        if len(table.sheets) > 1:
            select("sheet", "Sheet", table.sheets, view["sheet"] or table.sheet)
    with st.expander("How the file is read"):
        decide = {None: "Decide from the file"}
        select("header", "The first row holds", {**decide, True: "Column names", False: "Data"})
        select("along_rows", "The data run", {**decide, False: "Down columns", True: "Along rows"})
        select("decimal", "Decimal mark", {**decide, ".": "Point", ",": "Comma"})
        select("day_first", "Dates", {**decide, True: "Day first", False: "Month first"})
    for note in source.table.notes if source else ():
        st.caption(for_markdown(note))


def data_messages(view: View, loading: Loading) -> None:
    """Above the chart: what went wrong, and any question that the file leaves open about the columns in use."""
    still = f" Still showing {loading.data.title}." if loading.data else ""
    if trouble := view.visitor.own.get("trouble"):
        st.error(for_markdown(trouble + still), icon=":material/error:")
        if waiting := slots(view.visitor).get("waiting"):
            st.button("Open it anyway, and choose the columns", on_click=adopt, args=(view, {"data": waiting}))
    elif loading.trouble:
        say = st.info if isinstance(loading.trouble, NoFile) else st.error
        say(for_markdown(f"{loading.trouble}{still}"))
    if loading.source and loading.roles:
        for question in loading.source.table.questions:
            if {loading.roles.target, *loading.roles.features} & set(question.columns) and view[
                question.option
            ] is None:
                st.warning(for_markdown(question.text), icon=":material/help:")
                with st.container(horizontal=True):
                    for label, value in question.choices:
                        st.button(for_markdown(label), on_click=_reread, args=(view, question.option, value))


def _forget(view: View, slot: str) -> None:
    slots(view.visitor).pop(slot, None)


def held_out_controls(view: View) -> None:
    """A seeded split or, for the visitor's own data, separate files."""
    own = view["data"] == "file"
    files = {part: group for part in HELD_OUT if own and (group := slots(view.visitor).get(part))}
    for column, part in zip(st.columns(3), (*HELD_OUT, None), strict=True):
        with column:
            if part is None:
                controls.stepper(view, "split_seed", "Seed of the split")
                continue
            controls.stepper(view, part, f"{part.capitalize()} share, %", step=5, disabled=part in files)
            if part in files:
                name = names_of(files[part])
                st.button(
                    for_markdown(f"Remove {name}"),
                    key=f"remove.{part}",
                    on_click=_forget,
                    args=(view, part),
                )
            elif own:
                drop_box(view.visitor, part, f"Or a {part} file")
