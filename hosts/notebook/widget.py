"""The widget that shows a scene in a notebook cell.

Views, frames and plotly.js travel as messages, which a notebook does not store. The page asks for one run of frames at
a time, so that a drag or another cell never waits behind them all.
"""

import gzip
import secrets
import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

import anywidget

from core import DataError, LogisticFit, Task
from core.arrays import Array
from hosts.notebook.fits import LocalResult, fit_of
from hosts.notebook.opening import checked, values_of
from scenes.dials import STOPS, dials_scene
from scenes.live import Scene, assets
from scenes.live.payload import view_payload
from scenes.live.sweeps import Sweep, sweeps_to_send
from scenes.logistic.analysis import Analysis
from scenes.notices import notices
from scenes.pages import PAGES, resolve, scene_of
from scenes.state.events import Changed, Told
from scenes.state.loading import load
from scenes.state.messages import events_in
from scenes.state.state import State
from scenes.update import update
from scenes.work import CACHE, OverBudget, Worker, working_as

BROWSER = Path(__file__).with_name("browser")


def _module() -> str:
    """Each output calls `library` for code of its own, so that scenes share no frames and no Plotly but ours."""
    library = (
        f"function library(Plotly) {{\n{assets.script()}\nreturn {{ decode, receive, sceneFor, promiseSweeps }};\n}}"
    )
    return f"{library}\n{(BROWSER / 'widget.js').read_text(encoding='utf-8')}"


@cache
def _plotly() -> bytes:
    return gzip.compress(assets.plotly_js().read_bytes(), compresslevel=1)


class LiveScene(anywidget.AnyWidget):
    """`settings`, `fit` and `theta` follow the sliders. `set` changes any setting from Python."""

    _esm = _module()
    _css = assets.styles() + (BROWSER / "widget.css").read_text(encoding="utf-8")

    def __init__(self, state: State) -> None:
        self._state, self._visitor, self._acknowledged = state, secrets.token_hex(8), 0.0
        self._sweeps: list[Sweep] = []
        self._changing = threading.RLock()  # A kernel may take the page's messages on another thread.
        super().__init__()
        self.on_msg(lambda widget, news, buffers: self._answer(news))

    @property
    def settings(self) -> dict[str, Any]:
        """By a link's keys, with all that was left to the data filled in."""
        with self._changing, self._working():
            return dict(resolve(self._state, load(self._state).data).values)

    @property
    def fit(self) -> LogisticFit | LocalResult:
        """The local model with its τ, or the best logistic fit."""
        with self._changing, self._working(asked=True):
            state = self._state
            if not (data := load(state).data):
                raise DataError("A lesson has no fit to hand over. The three fitting pages do.")
            return fit_of(str(state.page), resolve(state, data), data)

    @property
    def theta(self) -> Array:
        """At the step on the slider, in the data's units. In a race it is the last method's."""
        with self._changing, self._working():
            state, data = self._state, load(self._state).data
            if data and data.task == Task.classification:
                analysis = Analysis.of(str(state.page), resolve(state, data), data)
                if model := analysis.model:
                    return model.map.to_data_units(analysis.moments[-1].theta) if analysis.moments else model.best.theta
            raise DataError("This scene has no single θ. Its `fit` can predict.")

    def set(self, **settings: Any) -> None:
        """Change some settings, and the scene with them. If they cannot be used, nothing changes."""
        with self._changing, self._working():
            self._state = checked(update(self._state, Changed(values_of(str(self._state.page), settings))))
        self.send({"kind": "changed"})

    def close(self) -> None:
        CACHE.release(self._visitor)
        super().close()

    def __repr__(self) -> str:
        return f"<Fitscope's live scene of {self._state.page}>"

    def _working(self, asked: bool = False) -> AbstractContextManager[None]:
        return working_as(Worker(self._visitor, asked))

    def _answer(self, news: Mapping[str, Any]) -> None:
        """The page wants a `view`, after any messages from its scenes, or the next `frames`, or `plotly`."""
        if news["want"] == "plotly":
            self.send({"kind": "plotly"}, [_plotly()])
        elif news["want"] == "view":
            fresh = [message for message in news["messages"] if message["id"] > self._acknowledged]
            with self._changing, self._working():
                for message in fresh:
                    self._take(message)
            with self._working(asked=any("go_on" in message for message in fresh)):
                self._send_view(news)
        elif self._sweeps:
            with self._working():
                self.send({"kind": "frames"}, [self._sweeps.pop(0).payload()])

    def _take(self, message: Mapping[str, Any]) -> None:
        self._acknowledged = message["id"]
        try:
            for event in events_in(message, self._state.settings.declared, PAGES):
                self._state = update(self._state, event)
        except (DataError, OverBudget) as refusal:
            self._state = update(self._state, Told(str(refusal)))

    def _send_view(self, news: Mapping[str, Any]) -> None:
        state, loading = self._state, load(self._state)
        said = [notice.text for notice in notices(state, loading)]
        said += [refusal.reason for (scope, _), refusal in state.refused.items() if scope == state.scope]
        scenes, payloads, waits = list[Scene](), [], False
        try:
            scenes.append(scene_of(state, resolve(state, loading.data), loading.data))
            if names := self._dials():
                scenes.append(dials_scene(state, loading.data, names))
            payloads = [view_payload(scene, scene.current(), acknowledged=self._acknowledged) for scene in scenes]
        except (DataError, OverBudget) as refusal:
            scenes, waits = [], isinstance(refusal, OverBudget)
            said.append(str(refusal))
        self._sweeps = sweeps_to_send(scenes, news["sweeps"], news["wanted"])
        self.send({"kind": "view", "said": said, "waits": waits}, payloads)

    def _dials(self) -> list[str]:
        """A regression's degree is a choice of three, and no dial."""
        state = self._state
        names = [name for name in STOPS if name != "degree" or state.scope == Task.classification]
        return [name for name in names if state.fits_data and state.settings.applies(name)]
