import runpy
import secrets

import numpy as np
import pytest

from benchmarks.driving import values_in
from scenes.controls import column_controls, model_controls
from scenes.data.files import File
from scenes.live import Prefix
from scenes.logistic.analysis import Analysis
from scenes.pages import resolve, scene_of
from scenes.scripts import skeleton
from scenes.settings.links import params_of
from scenes.state.events import Armed, Changed, Clicked, Dropped, Followed, Opened
from scenes.state.loading import address, load
from scenes.state.state import State
from scenes.update import update
from scenes.work import Worker, working_as
from ui.results.downloads import training_csv


class Visit:
    """The least that a host can be: it keeps the state and sends it events."""

    def __init__(self, link):
        self.state, self.name = State(), secrets.token_hex(4)
        self.open(link)

    def working(self, asked=False):
        # The clock stands still, so that a busy machine gives the same results. test_work.py has clocks that run.
        return working_as(Worker(self.name, asked, clock=lambda: 0.0))

    def send(self, event):
        with self.working():
            self.state = update(self.state, event)
        return self

    def open(self, link):
        page, _, query = link.partition("?")
        return self.send(Opened(page, params_of(query) or None))

    def follow(self, place):
        return self.send(Followed(place.page, params_of(place.query)))

    def set(self, **values):
        return self.send(Changed(values))

    def upload(self, *files, purpose=None):
        return self.send(Dropped(tuple(File(*file) for file in files), purpose))

    def draw(self, tool, *places):
        self.send(Armed(tool))
        for place in places:
            self.send(Clicked("fit", *place))
        return self

    def accept(self, label):
        return self.send(next(o.event for notice in self.state.notices for o in notice.offers if o.label == label))

    @property
    def loading(self):
        with self.working():
            return load(self.state)

    @property
    def data(self):
        return self.loading.data

    @property
    def address(self):
        return Opened(self.state.page, address(self.state, self.data))

    @property
    def settings(self):
        with self.working():
            return resolve(self.state, self.data)

    @property
    def scene(self):
        with self.working():
            return scene_of(self.state, resolve(self.state, self.data), self.data)

    @property
    def analysis(self):
        with self.working():
            return Analysis.of(self.state.page, self.settings, self.data)

    @property
    def controls(self):
        """Those under Data and Model, by label."""
        loading, settings = self.loading, self.state.settings
        with self.working():
            shown = column_controls(settings, loading.source, loading.roles)
            return {each.label: each for each in shown + model_controls(self.state.page, settings, loading.data)}

    def choose(self, label, value):
        return self.send(self.controls[label].set_to(value))

    @property
    def messages(self):
        return " ".join([*(notice.text for notice in self.state.notices), str(self.loading.trouble or "")]).strip()

    @property
    def notes(self):
        return " ".join(self.scene.notes)

    def text(self, name):
        with self.working():
            return self.scene.current()[name][0]

    def points(self, name):
        with self.working():
            entry = self.scene.current()[name]
        return entry.values[: entry.counts[0]] if isinstance(entry, Prefix) else np.ravel(entry)

    def values(self, name):
        """Of a read-out, with the seven digits that checking a calculation gives."""
        more = {"digits" if "digits" in self.state.settings.declared else "hand": True}
        with self.working():
            scene = scene_of(self.state, self.settings.changed(**more), self.data)
            return np.array(values_in(scene.current()[name][0]))

    @property
    def theta(self):
        return self.values("theta")


@pytest.fixture
def visit():
    return Visit


@pytest.fixture(params=[10**6, 10], ids=["holding its data", "beside its data"])
def printed(request, tmp_path, monkeypatch, capsys):
    """Runs a downloaded script, and gives what it prints."""
    monkeypatch.setattr(skeleton, "EMBEDDED_CELLS", request.param)
    monkeypatch.chdir(tmp_path)

    def run(text, data):
        (tmp_path / skeleton.TRAINING_FILE).write_bytes(training_csv(data.train))
        (tmp_path / "fit.py").write_text(text, encoding="utf-8")
        runpy.run_path("fit.py")
        lines = (line.rpartition(": ") for line in capsys.readouterr().out.splitlines())
        return {label: float(value) for label, _, value in lines}

    return run
