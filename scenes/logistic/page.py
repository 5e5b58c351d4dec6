"""The two logistic pages: what they leave to the data, what a click does, and which scene each shows."""

from collections.abc import Sequence
from typing import Any

from scenes.data.parts import Data
from scenes.live import Scene
from scenes.logistic import opening
from scenes.logistic.comparison import in_the_race, race_scene
from scenes.logistic.contest import Contest
from scenes.logistic.firth import firth_scene
from scenes.logistic.inference import usual_intervals
from scenes.logistic.landscape import Landscape
from scenes.logistic.local import local_scene
from scenes.logistic.model import Model
from scenes.logistic.picture import decide_held
from scenes.logistic.single import single_scene
from scenes.logistic.traces import usual_alphas
from scenes.methods import METHODS
from scenes.settings import Settings


def _with_alphas(settings: Settings, model: Model, names: Sequence[str]) -> Settings:
    """The usual α for plain ascent, and for each of these methods that has one of its own."""
    in_use = {"alpha", *(METHODS[name].alpha for name in names)}
    return settings.deciding(
        **{key: usual for key, usual in usual_alphas(model, settings["batch"]).items() if key in in_use}
    )


def decide_comparison(settings: Settings, data: Data) -> Settings:
    """Firth's fit and the local fit have no steps to race, though the other page may have left them on."""
    settings = decide_held(settings.changed(firth=False, local=False), data).deciding(intervals="wald")
    model = Model.of(settings, data)
    return _with_alphas(settings, model, settings["racers"]).deciding(iterations=opening.when_newton_arrives(model))


def decide_one_method(settings: Settings, data: Data) -> Settings:
    settings = decide_held(settings, data)
    if settings["local"]:
        return settings
    settings = settings.deciding(intervals=usual_intervals(Model.of(settings, data)))
    if settings["firth"]:
        return settings
    method, iterations = opening.way_to_the_maximum(settings, data)
    settings = settings.deciding(method=method.name, iterations=iterations)
    return _with_alphas(settings, Model.of(settings, data), [settings["method"]])


def one_method(settings: Settings, data: Data) -> Contest:
    return Contest(settings, Model.of(settings, data), [METHODS[settings["method"]]])


def all_racers(settings: Settings, data: Data) -> Contest:
    racers = [METHODS[name] for name in in_the_race(settings["racers"])]
    return Contest(settings, Model.of(settings, data), racers)


def one_method_scene(settings: Settings, data: Data) -> Scene:
    if settings["local"]:
        return local_scene(settings, data)
    if settings["firth"]:
        return firth_scene(settings, Model.of(settings, data))
    return single_scene(one_method(settings, data))


def comparison_scene(settings: Settings, data: Data) -> Scene:
    return race_scene(all_racers(settings, data))


def click(settings: Settings, data: Data, figure: str, x: float, y: float) -> dict[str, Any]:
    """A click on the contours moves the start there. It is kept in the axes' own units, so that no digit is lost."""
    if figure != "paths":
        return {}
    landscape = Landscape.of(Model.of(settings, data), settings)
    units = "standardised" if landscape.standardised else "data"
    start = {"start": "typed", "start_theta": tuple(landscape.theta_at(x, y).tolist()), "start_units": units}
    return start | ({"hand": False, "standardise": False, "halving": False} if settings["hand"] else {})
