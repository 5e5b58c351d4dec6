"""The two logistic pages: what they leave to the data, what a click does, and which scene each shows."""

from typing import Any

from scenes.data.parts import Data
from scenes.live import Scene
from scenes.logistic import opening
from scenes.logistic.comparison import RACERS, race_scene
from scenes.logistic.landscape import Landscape
from scenes.logistic.local import local_scene
from scenes.logistic.model import Model
from scenes.logistic.single import single_scene
from scenes.logistic.sliders import Contest
from scenes.methods import METHODS
from scenes.settings import Settings


def decide_comparison(settings: Settings, data: Data) -> Settings:
    model = Model.of(settings, data)
    return settings.deciding(alpha=model.usual_alpha, iterations=opening.when_newton_arrives(model))


def decide_one_method(settings: Settings, data: Data) -> Settings:
    if settings["local"]:
        return settings
    method, iterations = opening.way_to_the_maximum(settings, data)
    return settings.deciding(alpha=Model.of(settings, data).usual_alpha, method=method.name, iterations=iterations)


def one_method(settings: Settings, data: Data) -> Contest:
    return Contest(settings, Model.of(settings, data), [METHODS[settings["method"]]])


def all_racers(settings: Settings, data: Data) -> Contest:
    return Contest(settings, Model.of(settings, data), RACERS)


def one_method_scene(settings: Settings, data: Data) -> Scene:
    return local_scene(settings, data) if settings["local"] else single_scene(one_method(settings, data))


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
