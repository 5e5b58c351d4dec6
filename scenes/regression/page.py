"""The local regression page: what it leaves to the data, what a click does, and which scene it shows."""

from dataclasses import replace
from typing import Any

import numpy as np

from scenes.data.parts import Data
from scenes.data.series import series_of
from scenes.live import Scene
from scenes.regression.columns import columns_scene
from scenes.regression.curve import curve_scene, opening_query
from scenes.regression.fit import LocalFit
from scenes.regression.queries import query_axes
from scenes.regression.surface import agreement_scene, map_scene
from scenes.settings import Settings


def decide(settings: Settings, data: Data) -> Settings:
    """With many columns, τ goes by the one that was chosen as y, so that stepping through them leaves it alone."""
    fit = LocalFit.of(settings, replace(data, roles=data.chosen_roles))
    axes = query_axes(fit)
    middles = {key: float(each.stops[len(each.stops) // 2]) for key, each in axes.items()}
    settings = settings.deciding(**({"query": opening_query(fit)} if len(axes) == 1 else middles))
    for key, each in axes.items():
        if not np.isfinite(each.axis.transform.apply(settings[key])):  # such as a negative x on a log scale
            settings = settings.changed(**{key: float(each.stops[0])})
    if data.first_of_many:
        settings = settings.changed(column=series_of(data.source, data.chosen_roles).index(data.roles.target) + 1)
    return settings.deciding(**{fit.setting: fit.opening_tau})


def click(settings: Settings, data: Data, figure: str, x: float, y: float) -> dict[str, Any]:
    """It moves the query."""
    places = zip(query_axes(LocalFit.of(settings, data)).items(), (x, y), strict=False)
    return {key: each.nearest(each.axis.unplot(at)) for (key, each), at in places if figure == "fit"}


def scene(settings: Settings, data: Data) -> Scene:
    fit = LocalFit.of(settings, data)
    if data.first_of_many:
        return columns_scene(settings, fit)
    build = {1: curve_scene, 2: map_scene}.get(len(fit.columns), agreement_scene)
    return build(settings, fit)
