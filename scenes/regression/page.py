"""The local regression page: what it leaves to the data, what a click does, and which scene it shows."""

from typing import Any

from scenes.data.parts import Data
from scenes.live import Scene, stops
from scenes.regression.curve import curve_scene, opening_query
from scenes.regression.fit import LocalFit
from scenes.regression.queries import query_axes
from scenes.regression.surface import agreement_scene, map_scene
from scenes.settings import Settings


def decide(settings: Settings, data: Data) -> Settings:
    axes = query_axes(data)
    middles = {key: float(each.stops[len(each.stops) // 2]) for key, each in axes.items()}
    queries = {"query": opening_query(data)} if len(axes) == 1 else middles
    return settings.deciding(tau=LocalFit.of(settings, data).opening_tau, **queries)


def click(settings: Settings, data: Data, figure: str, x: float, y: float) -> dict[str, Any]:
    """It moves the query."""
    places = zip(query_axes(data).items(), (x, y), strict=False)
    return {key: stops.nearest(each.stops, each.axis.unplot(at)) for (key, each), at in places if figure == "fit"}


def scene(settings: Settings, data: Data) -> Scene:
    build = {1: curve_scene, 2: map_scene}.get(len(data.train.features), agreement_scene)
    return build(settings, LocalFit.of(settings, data))
