"""The site's folder, its parts and its Python. tests/browser/test_site.py builds and uses a real one."""

import json
from types import SimpleNamespace

import pytest

from core import DataError
from hosts.site import parts, publish, worker
from hosts.site.visit import Visit


@pytest.fixture
def build(monkeypatch, tmp_path):
    def build(**files):
        monkeypatch.setattr(
            publish, "_site", lambda course: {f"d/{name}": text.encode() for name, text in files.items()}
        )
        publish.publish(tmp_path / "site")
        return {path.name: path.read_text() for path in (tmp_path / "site/d").iterdir()}

    return build


def test_a_folder_that_it_did_not_make_is_left_as_it_was(build, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/thesis.tex").write_text("years of work")
    with pytest.raises(DataError, match="did not make it"):
        build(a="1")
    assert [path.name for path in (tmp_path / "site").iterdir()] == ["thesis.tex"]


def test_publishing_again_replaces_its_own_files_and_no_others(build, tmp_path):
    build(a="1", old="2")
    (tmp_path / "site/d/CNAME").write_text("mine")
    (tmp_path / "beside").write_text("mine")
    record = tmp_path / "site" / publish.RECORD
    record.write_text(json.dumps([*json.loads(record.read_text()), "../beside"]))
    assert build(a="3") == {"a": "3", "CNAME": "mine"}
    assert (tmp_path / "beside").exists()
    with pytest.raises(DataError, match="was not written by Fitscope"):
        build(a="4", CNAME="5")


def test_without_npm_it_says_what_to_install_and_a_changed_part_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DataError, match=r"Install Node\.js"):
        parts.fetched(parts.PYODIDE)
    (npm := tmp_path / "npm").write_text(f"#!/bin/sh\necho changed > {parts.PYODIDE.filename}\n")
    npm.chmod(0o755)
    with pytest.raises(DataError, match="checksum"):
        parts.fetched(parts.PYODIDE)
    assert list((tmp_path / "fitscope").iterdir()) == []


def test_controls_are_set_by_title_and_a_refused_value_keeps_the_old_one():
    visit = Visit()
    values = [
        ("data", "Sample"),
        ("x", ["bill_length_mm", "island"]),
        ("l2", True),
        ("validation", "99"),
        ("y", "gone"),
    ]
    visit.take(
        [{"id": 0, "open": "logistic_regression"}, *({"id": 1, "control": key, "value": v} for key, v in values)]
    )
    screen = visit.screen()
    assert screen.loading.roles.features == ("bill_length_mm", "island")
    assert (screen.settings["l2"], screen.settings["validation"], screen.settings["y"]) == (1, 0, "sex")
    assert b"from 0 to 45" in screen.payload()


def test_news_overtakes_the_frames_that_are_being_worked_out(monkeypatch):
    monkeypatch.setattr(worker, "LOOK_SECONDS", 0)
    posted = []
    page = SimpleNamespace(
        post=lambda kind, body: posted.append(kind), progress=lambda *_: None, has_news=lambda: False
    )
    server = worker.Server(page, pause=lambda: None)

    def answer(query):
        posted.clear()
        message = {"id": 1, "open": "logistic_regression", "query": query}
        server.answer(json.dumps({"messages": [message], "sweeps": [], "wanted": None, "quiet": False}))
        return posted

    assert answer("seed=771") == ["screen", "frames", "frames", "frames"]  # α's come coarse, and then fine.
    page.has_news = lambda: bool(posted)
    assert answer("seed=772") == ["screen"]
