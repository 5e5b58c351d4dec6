"""Which frames a host sends after a view, and in what order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from scenes.live.payload import sweep_ahead, sweep_key
from scenes.live.scene import Scene, Slider
from scenes.work import recall

COARSE, FEWEST_COARSE, COARSE_SECONDS = 8, 4, 0.1  # frames that are sent first, and fewer if they would take longer
QUICK_SECONDS = 0.05  # A slider whose frames all take less needs no coarse ones.


class Sweep(NamedTuple):
    scene: Scene
    slider: Slider
    is_coarse: bool = False

    def payload(self) -> bytes:
        return sweep_ahead(self.scene, self.slider)


def _coarse_count(slider: Slider) -> int:
    return int(np.clip(COARSE_SECONDS / max(slider.seconds, 1e-9), FEWEST_COARSE, COARSE))


def coarse(slider: Slider) -> Slider:
    """With a few of its frames, so that a drag which has just begun need not wait for them all."""
    framed = slider.stops[slider.framed]
    ready = framed[framed <= slider.ready_to]
    count = len(ready) if slider.seconds * len(ready) <= QUICK_SECONDS else _coarse_count(slider)
    places = np.unique(np.linspace(0, len(ready) - 1, count).round().astype(int))
    return replace(slider, stops=ready[places], seconds=0.0)


def sweeps_to_send(
    scenes: Sequence[Scene], in_the_browser: Collection[str], wanted: Mapping[str, Any] | None
) -> list[Sweep]:
    """A few frames for each slow slider, so that all are live at once, and then every slider's, the quickest first.

    Of the dials only the one that is `wanted` gets any, and it goes first, as it is under the pointer.
    """
    reached_for = (wanted.get("slider"), wanted.get("identity")) if wanted else None
    dials, others = list[Sweep](), list[Sweep]()
    for scene in scenes:
        for slider in scene.sliders:
            if not len(slider.framed) or sweep_key(scene, slider).digest in in_the_browser:
                continue
            if scene.layout != "dials":
                others.append(Sweep(scene, slider))
            elif (slider.name, scene.key.digest) == reached_for:
                dials.append(Sweep(scene, slider))
    return _coarse_then_fine(dials) + _coarse_then_fine(others)


def _coarse_then_fine(sweeps: list[Sweep]) -> list[Sweep]:
    quick, slow = list[Sweep](), list[Sweep]()
    for sweep in sorted(sweeps, key=_seconds):
        is_slow = _seconds(sweep) > QUICK_SECONDS and len(sweep.slider.framed) > 3 * _coarse_count(sweep.slider)
        (slow if is_slow else quick).append(sweep)
    first = [Sweep(sweep.scene, coarse(sweep.slider), is_coarse=True) for sweep in slow]
    return first + quick + slow


def _seconds(sweep: Sweep) -> float:
    is_ready = recall(sweep_key(sweep.scene, sweep.slider)) is not None
    return 0.0 if is_ready else sweep.slider.sweep_seconds
