"""All that the static site shows of a state: the scene, the controls, the notices, the table and the links."""

import traceback
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core import LIMITS, DataError, Dataset
from scenes import controls, sharing
from scenes.checking import ABOUT, check_controls, check_scene
from scenes.controls import Control
from scenes.dials import dials_scene
from scenes.live import Scene
from scenes.live.payload import encode, view_payload
from scenes.notices import BROKEN, notices
from scenes.pages import PAGES, resolve, scene_of
from scenes.settings import Settings
from scenes.settings.kinds import written
from scenes.settings.links import query_string
from scenes.state.loading import NOT_IN_THE_LINK, Loading, NoFile, address, load, settings_for
from scenes.state.state import Notice, State
from scenes.summary import Summary, summary
from scenes.work import OverBudget

NO_FILES = (
    "This site cannot open files. To fit a file of your own, use the Fitscope app: install Fitscope and run "
    "“fitscope”, or ask whoever made this site for its address."
)
ADDRESS_ROOM = 300  # characters of a link that are left for where the site is
MOST_CELLS_TO_SAVE = 6_000  # They travel with every screen.


def notices_on(state: State, loading: Loading) -> list[Notice]:
    if isinstance(loading.trouble, NoFile):
        text = NO_FILES if loading.data else f"{NOT_IN_THE_LINK} {NO_FILES}"
        loading = replace(loading, trouble=NoFile(text))
    return notices(state, loading)


def _groups(state: State, loading: Loading, settings: Settings, fitted: bool) -> dict[str, list[Control]]:
    if not state.fits_data:
        return {}
    page, own = str(state.page), state.settings
    data = [Control.of(own, "segments", "data"), *controls.source_controls(own)]
    if loading.source and own["data"] != "generate":
        data += controls.column_controls(own, loading.source, loading.roles)
    groups = {"Data": data + controls.split_controls(own), "Model": controls.model_controls(page, own, loading.data)}
    if "Method" in controls.groups(page, own):
        groups["Method"] = controls.method_controls(page, settings, loading.data if fitted else None)
    return groups


def controls_on(state: State) -> list[Control]:
    """Every control that the state could show, without the work of its scene. Those of the slice need the model."""
    loading, settings = load(state), state.settings
    groups = _groups(state, loading, settings, fitted=True)
    others = [*controls.title_controls(str(state.page), settings), *(check_controls(state) if state.fits_data else ())]
    return [*(each for group in groups.values() for each in group), *others]


@dataclass(frozen=True)
class Screen:
    """Without a `scene`, `trouble` says why, unless a notice does."""

    state: State
    acknowledged: float
    loading: Loading
    settings: Settings
    scene: Scene | None
    about: Summary | None
    trouble: Exception | None
    groups: dict[str, list[Control]]
    dials: dict[str, Scene]  # by group

    @classmethod
    def of(cls, state: State, acknowledged: float) -> "Screen":
        loading, scene, about, trouble = load(state), None, None, None
        settings = settings_for(state, loading.data)
        try:
            if loading.data or not state.fits_data:
                shown = scene_of(state, resolve(state, loading.data), loading.data)
                shown.current()
                scene, settings = shown, shown.settings
                about = summary(str(state.page), settings, loading.data) if loading.data else None
        except (DataError, OverBudget) as refusal:
            trouble = refusal
        except Exception:
            traceback.print_exc()
            trouble = DataError(BROKEN)
        groups = _groups(state, loading, settings, fitted=scene is not None)
        names = {group: [each.key for each in shown if each.kind == "dial"] for group, shown in groups.items()}
        dials = {group: dials_scene(state, loading.data, keys) for group, keys in names.items() if keys}
        return cls(state, acknowledged, loading, settings, scene, about, trouble, groups, dials)

    @property
    def query(self) -> str:
        return query_string(address(self.state, self.loading.data))

    def payload(self) -> bytes:
        page, source = str(self.state.page), self.loading.source
        said = notices_on(self.state, self.loading)
        return encode(
            {
                "page": page,
                "query": self.query,
                "acknowledged": self.acknowledged,
                "notices": [{"text": n.text, "tone": n.tone, "offers": [o.label for o in n.offers]} for n in said],
                "trouble": self.trouble and _trouble(self.trouble),
                "refused": {
                    key: each.reason for (scope, key), each in self.state.refused.items() if scope == self.state.scope
                },
                "view": self.scene and _view(self.scene),
                "in3d": bool(self.scene and self.scene.has_a_3d_chart),
                "titleControls": list(map(self._control, controls.title_controls(page, self.settings))),
                "groups": {name: list(map(self._control, shown)) for name, shown in self.groups.items()},
                "dials": {name: _view(scene) for name, scene in self.dials.items()},
                "credit": source.credit() if source else "",
                "tables": [table._asdict() for table in self.about.tables] if self.about else [],
                "check": self._check(),
                "share": self._links(),
            }
        )

    def _control(self, control: Control) -> dict[str, Any]:
        value = control.value
        if control.kind in ("segments", "select"):
            value = control.options.get(value)
        elif control.kind in ("number", "text"):
            refusal = self.state.refused.get((self.state.scope, control.key))
            value = refusal.text if refusal else written(value)
        shown = {"value": value, "options": list(control.options.values())}
        return shown | {
            name: getattr(control, name) for name in ("kind", "key", "label", "step", "example", "help", "bounds")
        }

    def _check(self) -> dict[str, Any] | None:
        data = self.loading.data
        if not (self.scene and data):
            return None
        if data.train.classes and "Method" not in self.groups:  # Local and Firth's fits have no steps to check.
            return None
        boxes = list(map(self._control, check_controls(self.state)))
        check = {"about": ABOUT[data.task], "controls": boxes, "rows": _as_csv(data.train)}
        try:
            scene = check_scene(self.state, self.settings, data)
        except (DataError, OverBudget) as refusal:
            return check | {"trouble": _trouble(refusal)}
        return check | {"view": scene and _view(scene)}

    def _links(self) -> dict[str, Any]:
        """Each kind of link as a page and as a presentation."""
        data, room = self.loading.data, LIMITS.link_characters - ADDRESS_ROOM
        kinds = {"plain": None} | ({"withData": data} if data and data.key.private else {})
        return {
            kind: [sharing.lasting_query(self.settings, held, present, room) for present in (False, True)]
            for kind, held in kinds.items()
        }


def _as_csv(train: Dataset) -> str | None:
    """For a student's own code: the columns of X, and then y. It has no header, so it holds nothing but numbers.

    Rows with weights cannot be checked, so there is none for them.
    """
    if train.weights is not None or train.X.size + len(train.y) > MOST_CELLS_TO_SAVE:
        return None
    return "".join(",".join(map(repr, row)) + "\n" for row in np.column_stack([train.X, train.y]).tolist())


def _trouble(refusal: Exception) -> dict[str, Any]:
    return {"text": str(refusal), "goOn": isinstance(refusal, OverBudget)}


def _view(scene: Scene) -> np.ndarray:
    return np.frombuffer(view_payload(scene, scene.current()), np.uint8)


def title_of(page: str) -> str:
    return "Fitscope" if page == "home" else f"{PAGES[page].title} · Fitscope"
