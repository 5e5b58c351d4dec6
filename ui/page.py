"""What every page does: catch up with the visitor's events, show the state, and keep the address in step."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import DataError
from scenes.controls import title_controls
from scenes.notices import BROKEN
from scenes.pages import PAGES
from scenes.settings.declared import SCOPES
from scenes.state.events import Dropped, Event, Opened, Presented, Told, Typed
from scenes.state.loading import address, load
from scenes.state.messages import events_in
from scenes.state.state import State
from scenes.text import for_markdown
from scenes.update import update
from scenes.work import OverBudget, working_as
from scenes.work.budget import Need
from ui import controls, live, navigation, tab
from ui.binding import hear_widgets
from ui.course import stock_the_shelf
from ui.data.uploading import data_box
from ui.notices import show_notices
from ui.results.sharing import share_box
from ui.session import Session, session
from ui.sidebar import Sidebar
from ui.stage import Stage, log
from ui.work.queue import QUEUE
from ui.work.scheduler import Watcher
from ui.work.visits import NO_ROOM, arrive, has_room


class ProgressBar:
    """With a Stop button for work that the visitor asked for, by a click or by dropping a file."""

    def __init__(self, asked: bool) -> None:
        self.asked, self.stoppable = asked, False
        self.bar, self.stop = st.container(key="progress").empty(), st.container(key="stop").empty()

    def show(self, label: str, done: float, need: Need) -> None:
        if not self.stoppable and (self.asked or (need == "data" and session().pending)):
            self.stoppable = True
            self.stop.button("Stop", key="stop_work", on_click=_drop_pending_files)
        self.bar.progress(min(max(done, 0.0), 1.0), text=f"{label}…")

    def clear(self) -> None:
        self.bar.empty()
        self.stop.empty()


def _drop_pending_files() -> None:
    visit = session()
    for event in [event for event in visit.pending if isinstance(event, Dropped)]:
        visit.pending.remove(event)
        visit.pending.append(Told("Reading was stopped, so that file is not open."))


@contextmanager
def open_page(name: str) -> Iterator[Stage]:
    navigation.ensure()
    if mistake := stock_the_shelf():
        st.error(for_markdown(mistake))
    visit = session()
    arrive(visit)
    hear_widgets()
    tab.follow(visit, name)
    typed, asked = _take_messages(visit, name)
    progress = ProgressBar(asked)
    heading = st.container(key="heading", horizontal=True, vertical_alignment="center")
    heading.title(PAGES[name].heading, anchor=False, width="stretch")
    notices = st.container(key="messages")
    watcher = Watcher(session, progress.show)
    worker = watcher.worker(visit.visitor, asked)
    # Streamlit ends a run that a newer change has overtaken when the run next touches its state.
    with working_as(worker), QUEUE.answering():
        try:
            state = visit.catch_up(partial(_apply, visit))
            if state.page != name:  # A dropped file, or a link in a lesson, has led to another page.
                visit.page = state.page
                st.switch_page(navigation.script(str(state.page)))
            navigation.style(state.present)
            with st.container(key="tab_link"):
                tab.introduce(visit)
                live.send_library()
            page = Stage(state, load(state))
            with notices:
                show_notices(state, page.loading)
            sidebar = Sidebar(page) if state.fits_data and not (state.present and page.loading.data) else None
            yield page
            if sidebar:
                sidebar.finish()
            elif name != "home" or state.present:
                with st.container(key="unseen_box"):
                    data_box()
            _finish(page, heading, typed)
            progress.clear()
            if worker.put_off:
                # Streamlit drops what it has not yet sent when a run starts, so the work comes before the next run.
                with working_as(replace(watcher, has_painted=True).worker(visit.visitor, asked)):
                    for finish in worker.put_off.values():
                        finish()
                st.rerun()
            with st.container(key="frames"):
                live.send_frames(page.scenes)
        except Exception as error:
            log(error)
            st.error(BROKEN)
            progress.clear()
            st.stop()  # The page's own lines may not have had a stage to run on.
    progress.clear()


def _take_messages(visit: Session, name: str) -> tuple[list[str], bool]:
    """Queue what the scenes report. Returns the settings that were typed there, and whether work was asked for."""
    asked = any(st.session_state[key] for key in st.session_state if str(key).startswith("go_on."))
    typed: list[str] = []
    for message in live.messages_after(visit.acknowledged):
        events = events_in(message, SCOPES[PAGES[name].scope], PAGES)
        visit.pending.extend(events)
        visit.acknowledged, asked = message["id"], asked or "go_on" in message
        typed += [event.key for event in events if isinstance(event, Typed)]
    return typed, asked


def _apply(visit: Session, state: State, event: Event) -> State:
    """`update`, within the server's room for files. An event that fails changes nothing, and says so."""
    try:
        if not isinstance(event, Dropped):
            return update(state, event)
        if has_room(visit, event.files) and has_room(visit, (after := update(state, event)).uploads.files):
            return after
        reason = NO_ROOM
    except (DataError, OverBudget) as refusal:
        reason = str(refusal)
    except Exception as error:
        log(error)
        reason = BROKEN
    if isinstance(event, Opened):
        state = replace(state, page=event.page, scope=PAGES[event.page].scope)
    return update(state, Told(reason))


def _finish(page: Stage, heading: DeltaGenerator, typed: list[str]) -> None:
    state = page.state
    for key in typed:
        if refusal := state.refused.get((state.scope, key)):
            st.toast(for_markdown(refusal.reason), icon=":material/error:", duration="long")
    if not state.present and state.page != "home":
        with heading:
            for control in title_controls(str(state.page), page.settings or state.settings):
                controls.show(state, control, label_visibility="visible" if control.kind == "switch" else "collapsed")
            controls.button("Present", Presented(True), icon=":material/present_to_all:", key="present")
            share_box(page)
    tab.write_address(address(state, page.loading.data))
