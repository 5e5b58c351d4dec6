"""Imports run one way, and the lower layers need few packages."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "core": {"core"},
    "scenes": {"core", "scenes"},
    "hosts": {"core", "scenes", "hosts"},
    "ui": {"core", "scenes", "ui"},
    "pages": {"core", "scenes", "ui"},
    "app": {"ui"},
    "server": {"ui"},
}
FILES = {
    path.relative_to(ROOT).with_suffix("").parts: path
    for top in MAY_IMPORT
    for path in (*ROOT.glob(f"{top}/**/*.py"), *ROOT.glob(f"{top}.py"))
}


def file_of(parts):
    return next((each for each in (parts, (*parts, "__init__")) if each in FILES), None)


def imported_by(module):
    """Every import counts, inside a function or for types alone."""
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            # The wheel's build puts only the `from` form under the package's name.
            assert not {alias.name.split(".")[0] for alias in node.names} & MAY_IMPORT.keys(), module
        elif isinstance(node, ast.ImportFrom):
            base = (*(module[: -node.level] if node.level else ()), *filter(None, (node.module or "").split(".")))
            assert node.level or module[0] != "core" or base[0] != "core", module
            yield from filter(None, (file_of((*base, alias.name)) or file_of(base) for alias in node.names))


IMPORTS = {module: set(imported_by(module)) for module in FILES}


def test_each_layer_imports_only_those_below_it():
    assert [(a, b) for a, targets in IMPORTS.items() for b in targets if b[0] not in MAY_IMPORT[a[0]]] == []


def test_no_files_import_each_other_in_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(FILES)


def test_no_folders_import_each_other_in_a_circle():
    """Within each folder, its own files and the folders in it can be put in an order."""
    graph = defaultdict(set)
    for module, targets in IMPORTS.items():
        for target in targets:
            shared = next(k for k, (a, b) in enumerate(zip(module, target, strict=False)) if a != b)
            graph[module[: shared + 1]].add(target[: shared + 1])
    assert list(TopologicalSorter(graph).static_order())


WITHOUT = """
import importlib, json, sys
for name in ("streamlit", "pandas", "pyarrow", "scipy", "plotly", "python_calamine"):
    sys.modules[name] = None
for module in {modules}:
    importlib.import_module(module)

from scenes.live.payload import view_payload
from scenes.pages import PAGES, resolve, scene_of
from scenes.settings.links import params_of
from scenes.state.events import Opened
from scenes.state.loading import load
from scenes.state.state import State
from scenes.update import update
from scenes.work import Worker, working_as

state, links = State(), [each["link"] for each in json.load(open("tests/scenes/stored_links.json"))]
several = "local_regression?data=sample&x=bill_depth_mm&x=sex"
quasi_separated = "ascent_vs_newton?data=sample&x=island&x=body_mass_g&y=species&positive=Gentoo"
for link in [*PAGES, several, "local_regression?data=sample&sample=co2", *links, quasi_separated]:
    page, _, query = link.partition("?")
    with working_as(Worker(clock=lambda: 0.0)):
        state = update(state, Opened(page, params_of(query) or None))
        data = load(state).data
        scene = scene_of(state, resolve(state, data), data)
        assert view_payload(scene, scene.current()) and not load(state).trouble, link
assert "partly separated" in scene.current()["verdict"][0]
"""


def test_scenes_and_the_mathematics_run_on_numpy_and_contourpy_alone():
    names = [".".join(each).removesuffix(".__init__") for each in FILES if each[0] in ("core", "scenes")]
    script = WITHOUT.format(modules=[name for name in names if not name.startswith("core.tables.")])
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        pytest.fail(done.stderr)
