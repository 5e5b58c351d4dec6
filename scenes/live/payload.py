"""Scenes as bytes for the browser: the length of a JSON header, the header, then the arrays that it points to."""

import json
import struct
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

import numpy as np

from core import DataError
from scenes.live.palette import PALETTE
from scenes.live.scene import Frames, Prefix, Scene, Slider
from scenes.live.typeset import typeset
from scenes.settings.kinds import written
from scenes.steps import Guide
from scenes.text import for_html
from scenes.work import Key, OverBudget, key_of, remember


def view_payload(scene: Scene, current: Frames, **extra: Any) -> bytes:
    """All that the first paint needs: figures, sliders and the current frame."""
    header = {
        "name": scene.name,
        "identity": scene.key.digest,
        "layout": scene.layout,
        "figures": {name: _figure(figure) for name, figure in scene.figures.items()},
        "sliders": [_slider(slider) for slider in scene.sliders],
        "frames": {name: _entry(entry) for name, entry in current.items()},
        "texts": [text._asdict() | {"lines": {line.name: line.markup for line in text.lines}} for text in scene.texts],
        "actions": [{"label": label, "set": _spelled(changes)} for label, changes in scene.actions],
        "tools": [tool._asdict() for tool in scene.tools],
        "choices": [tool._asdict() for tool in scene.choices],
        "guide": scene.guide and _guide(scene.guide),
        "ofPage": scene.of_page,
        "present": scene.present,
        "notes": scene.notes,
        "palette": PALETTE,
    }
    return encode(header | extra)


def sweep_key(scene: Scene, slider: Slider) -> Key:
    return key_of(scene.key, slider.name, slider.stops[slider.framed], scene.held(slider))


def sweep_payload(scene: Scene, slider: Slider, frames: Frames | None) -> bytes:
    """The frames along one slider, which hold only for this scene with the other sliders where they are.

    Without frames, it tells the browser not to wait for any.
    """
    header = {
        "id": sweep_key(scene, slider).digest,
        "name": scene.name,
        "identity": scene.key.digest,
        "slider": slider.name,
        "held": scene.held(slider),
        "stops": slider.stops[slider.framed].tolist() if frames else [],
        "frames": {name: _entry(entry) for name, entry in (frames or {}).items() if _varies(entry)},
    }
    return encode(header)


def sweep_ahead(scene: Scene, slider: Slider) -> bytes:
    """Frames are a convenience, so a slider whose frames are refused just updates on release."""

    def compute() -> bytes:
        return sweep_payload(scene, slider, scene.along(slider))

    try:
        return remember(sweep_key(scene, slider), compute, "Preparing the sliders", slider.sweep_seconds, "ahead")
    except (DataError, OverBudget):
        return sweep_payload(scene, slider, None)


def _spelled(changes: Mapping[str, Any]) -> dict[str, str]:
    return {key: written(value) for key, value in changes.items()}


def _guide(guide: Guide) -> dict[str, Any]:
    step, markup = guide.step, for_html if guide.course else typeset
    return {
        "course": guide.course,
        "index": guide.at,
        "places": [place._asdict() for place in guide.places],
        "onward": [place._asdict() for place in guide.onward],
        "mathematics": list(map(markup, step.mathematics)),
        "hidesVerdict": step.hides_verdict,
    } | {part: markup(getattr(step, part)) for part in ("words", "task", "answer")}


def _varies(entry: Any) -> bool:
    return len(entry.counts if isinstance(entry, Prefix) else entry) > 1


def _figure(figure: dict[str, Any]) -> dict[str, Any]:
    """With a digest, by which the browser knows a figure that it need not draw again."""
    raw = encode(figure)
    return {"digest": blake2b(raw, digest_size=8).hexdigest(), "encoded": np.frombuffer(raw, np.uint8)}


def _slider(slider: Slider) -> dict[str, Any]:
    stops = slider.stops.tolist()
    return {
        "name": slider.name,
        "label": slider.label,
        "hint": slider.hint,
        "stops": slider.stops.astype(float),
        "shown": list(map(slider.show, stops)),
        "value": float(slider.value),
        "text": slider.show(slider.value),
        "marks": [(float(value), label) for value, label in slider.marks if stops[0] <= value <= stops[-1]],
        "playsTo": slider.plays_to,
        "disabled": slider.disabled,
        "live": len(slider.framed) > 0,
    }


def _entry(entry: Any) -> Any:
    """Frame i is row `rows[i]` of `values`, plus `offset`. A run of equal rows is sent once."""
    if isinstance(entry, list):
        return entry
    if isinstance(entry, Prefix):
        return {"values": np.asarray(entry.values, float), "counts": entry.counts.tolist()}
    values = np.asarray(entry, float).reshape(len(entry), -1)
    bits = np.ascontiguousarray(values).view(np.int64)
    fresh = np.r_[True, (bits[1:] != bits[:-1]).any(axis=1)]
    values, offset = values[fresh], 0.0
    if len(values) > 1 and values.shape[1] > 8:
        # Half the bytes. Float32 would ruin timestamps, so the value nearest zero is taken off, which never hurts.
        usable = values[np.isfinite(values)]
        offset = float(usable[np.abs(usable).argmin()]) if len(usable) else 0.0
        values = np.clip(values - offset, -1e30, 1e30).astype(np.float32)
    return {"values": values.ravel(), "width": values.shape[1], "rows": (fresh.cumsum() - 1).tolist(), "offset": offset}


def encode(header: Any) -> bytes:
    chunks: list[bytes] = []
    size = 0

    def reference(array: Any) -> Any:
        nonlocal size
        if not isinstance(array, np.ndarray) or array.ndim != 1:
            return array.tolist()
        kind = array.dtype.name if array.dtype.name in ("uint8", "float32") else "float64"
        chunk = array.astype(kind, copy=False).tobytes()
        chunks.append(chunk)
        size += len(chunk)
        return {"$array": kind, "start": size - len(chunk), "end": size}

    text = json.dumps(header, default=reference, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()
    return b"".join([struct.pack("<I", len(text)), text, *chunks])
