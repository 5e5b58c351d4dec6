"""Scenes as bytes for the browser: the length of a JSON header, the header, then the arrays that it points to."""

import json
import secrets
import struct
from hashlib import blake2b
from typing import Any

import numpy as np

from ui.figures.style import PALETTE
from ui.scene.model import Frames, Prefix, Scene, Slider
from ui.state.settings import written
from ui.work import remember

_SALT = secrets.token_bytes(16)


def view_payload(scene: Scene, **extra: Any) -> bytes:
    """All that the first paint needs: figures, sliders and the current frame."""
    header = {
        "name": scene.name,
        "identity": _digest(repr(scene.key).encode()),
        "layout": scene.layout,
        "figures": {name: _figure(figure) for name, figure in scene.figures.items()},
        "sliders": [_slider(slider) for slider in scene.sliders],
        "frames": {name: _entry(entry) for name, entry in scene.current().items()},
        "texts": [text._asdict() for text in scene.texts],
        "actions": [
            {"label": label, "set": {key: written(value) for key, value in changes.items()}}
            for label, changes in scene.actions
        ],
        "notes": scene.notes,
        "palette": PALETTE,
    }
    return _encode(header | extra)


def sweep_payload(scene: Scene, slider: Slider) -> bytes:
    """The frames along one slider. They hold only for this scene with the other sliders where they are."""

    def compute() -> bytes:
        frames: Frames = scene.along(slider)
        return _encode(
            {
                "name": scene.name,
                "identity": _digest(repr(scene.key).encode()),
                "slider": slider.name,
                "held": scene.held(slider),
                "stops": slider.stops[slider.framed].tolist(),
                "frames": {name: _entry(entry) for name, entry in frames.items() if _varies(entry)},
            }
        )

    key = (*scene.key, scene.name, "along", slider.name, slider.stops.tobytes(), *scene.held(slider).items())
    return remember(key, compute, "Preparing the sliders", ahead=True)


def _varies(entry: Any) -> bool:
    return len(entry.counts if isinstance(entry, Prefix) else entry) > 1


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=8, key=_SALT).hexdigest()


def _figure(figure: dict[str, Any]) -> dict[str, Any]:
    """With a digest, by which the browser knows a figure that it need not draw again."""
    raw = _encode(figure)
    return {"digest": _digest(raw), "encoded": np.frombuffer(raw, np.uint8)}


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


def _encode(header: Any) -> bytes:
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
