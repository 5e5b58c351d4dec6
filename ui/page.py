"""What every page has: its settings, a heading, a stage for scenes, and a link that follows the view."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import LIMITS, DataError, Task
from ui import navigation
from ui.data.loading import Loading, load
from ui.data.panel import data_panel
from ui.data.prepared import Data
from ui.data.reading import data_messages
from ui.results.sharing import share_box
from ui.scene import Scene, live
from ui.state.links import query_string, write_link
from ui.state.view import View, visitor
from ui.text import for_markdown
from ui.work import OverBudget, Watcher, watching
from ui.work.visits import arrive

BROKEN = "Something went wrong on our side. Your data and settings are kept; try another setting."


class Page:
    def __init__(self, view: View) -> None:
        self.view, self.title = view, navigation.PAGES[view.page].heading
        self.present = view.visitor.present
        self.scenes: list[Scene] = []
        self.loading = Loading()
        self._progress = st.container(key="progress").empty()
        self._stop, self._stoppable = st.container(key="stop").empty(), False
        self._heading = st.container(key="heading", horizontal=True, vertical_alignment="center")
        self._heading.title(self.title, anchor=False, width="stretch")
        self._messages = st.container(key="messages")

    def controls(self) -> DeltaGenerator:
        """The place beside the title, for the one or two switches that belong on the first screen."""
        return self._heading

    def load(self, task: Task) -> Data | None:
        self.loading = load(self.view, task)
        with self._messages:
            data_messages(self.view, self.loading)
        if not self.present or not self.loading.data:
            data_panel(self.view, task, self.loading)
        return self.loading.data

    def show(self, scene: Scene) -> None:
        live.show(scene, self.view)
        self.scenes.append(scene)

    @contextmanager
    def stage(self, name: str = "stage") -> Iterator[None]:
        """Where work may be refused or have to wait. The rest of the page is still drawn, so that it can be changed."""
        with st.container(key=name):
            try:
                yield
            except DataError as error:
                st.error(for_markdown(str(error)), icon=":material/error:")
            except OverBudget as wait:
                st.info(str(wait), icon=":material/hourglass_empty:")
                st.button("Go on", key=f"go_on.{name}", type="primary")

    def show_progress(self, label: str, done: float) -> None:
        if self.view.go_on and not self._stoppable:
            self._stoppable = True
            self._stop.button("Stop", key="stop_work")
        self._progress.progress(min(max(done, 0.0), 1.0), text=f"{label}…")

    def finish(self) -> None:
        if notes := "; ".join(self.view.visitor.link_notes[:6]):
            self._messages.warning(for_markdown(f"About this link: {notes}."), icon=":material/link_off:")
        for refusal in self.view.refusals:
            st.toast(for_markdown(refusal), icon=":material/error:", duration="long")
        if not self.present and self.view.page != "home":
            with self._heading:
                share_box(self.view, self.title, self.scenes[0] if self.scenes else None, self.loading.data)
        params = write_link(self.view.link(), self.view.settings, lasting=False)
        if len(query_string(params)) > LIMITS.link_characters:  # So long an address could not be loaded again.
            params = {key: texts for key, texts in params.items() if len(query_string({key: texts})) < 500}
        if params != {key: st.query_params.get_all(key) for key in st.query_params}:
            st.query_params.from_dict(params)
        self._progress.empty()
        self._stop.empty()
        # Frames are a convenience, so a slider whose frames are refused just updates on release.
        with st.container(key="frames"), suppress(DataError, OverBudget):
            for scene in self.scenes:
                live.send_frames(scene)
        self._progress.empty()


@contextmanager
def open_page(name: str, scope: str | None = None) -> Iterator[Page]:
    navigation.ensure()
    view = View(name, scope or name, visitor())
    arrive(view.visitor)
    view.open_link()
    view.apply(live.events())
    view.go_on |= any(st.session_state[key] for key in st.session_state if str(key).startswith("go_on."))
    navigation.style(view.visitor.present)
    page = Page(view)
    try:
        # Streamlit ends a run that a newer change has overtaken when the run next touches its state.
        with watching(Watcher(visitor, page.show_progress, asked=view.go_on)):
            yield page
            page.finish()
    except Exception as error:
        # An exception's message may quote the visitor's data, so only its kind and its place are logged.
        place = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("fitscope").error("%s on %s\n%s", type(error).__name__, name, place)
        st.error(BROKEN)
