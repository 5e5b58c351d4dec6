"""One run of one page: the state that it shows, and the places where scenes are shown or fail."""

import logging
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

import streamlit as st

from core import DataError
from scenes.controls import Control
from scenes.dials import dials_scene
from scenes.live import Scene
from scenes.notices import BROKEN
from scenes.pages import resolve, scene_of
from scenes.settings import Settings
from scenes.state.loading import Loading
from scenes.state.state import State
from scenes.text import for_markdown
from scenes.work import OverBudget
from ui import controls, live
from ui.data.file_panel import file_line, file_panel, has_a_file
from ui.session import session


def log(error: Exception) -> None:
    """An exception's message may quote the visitor's data, so only its kind and its place are logged."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("fitscope").error("%s\n%s", type(error).__name__, place)


@contextmanager
def guarded(name: str) -> Iterator[None]:
    """Where work may be refused, have to wait or fail. The rest of the page is still drawn, so it can be changed."""
    with st.container(key=name):
        try:
            yield
        except DataError as error:
            st.error(for_markdown(str(error)), icon=":material/error:")
        except OverBudget as wait:
            st.info(f"{wait} Go on, or use fewer rows, features or terms.", icon=":material/hourglass_empty:")
            st.button("Go on", key=f"go_on.{name}", type="primary")
        except Exception as error:
            log(error)
            st.error(BROKEN)


@dataclass
class Stage:
    """`settings` are the resolved ones, once the page's scene has been shown with them."""

    state: State
    loading: Loading
    settings: Settings | None = None
    scenes: list[Scene] = field(default_factory=list)

    def show_the_pages_scene(self) -> None:
        state, data, own_file = self.state, self.loading.data, has_a_file(self.state)
        with st.container(key="about_the_file"):
            if own_file:
                file_line(state, self.loading)
        with st.container(key="beside", horizontal=True):
            with guarded("stage"):
                if data or not state.fits_data:
                    settings = resolve(state, data)
                    self.show(scene_of(state, settings, data))
                    self.settings = settings
            if own_file and state.inspecting:
                file_panel(state, self.loading)

    def show_controls(self, shown: Sequence[Control]) -> None:
        """Dials that follow each other are one scene."""
        for are_dials, some in groupby(shown, key=lambda control: control.kind == "dial"):
            if are_dials:
                self.show(dials_scene(self.state, self.loading.data, [control.key for control in some]))
            else:
                for control in some:
                    controls.show(self.state, control)

    def show(self, scene: Scene) -> None:
        live.show(scene, session().acknowledged)
        self.scenes.append(scene)
