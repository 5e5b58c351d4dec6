"""Locally weighted logistic regression, as a decision map with its own τ."""

import numpy as np

from core import DataError, LocalLogistic, progress
from core.arrays import Array
from ui.data.prepared import Data
from ui.figures.classes import ClassPicture
from ui.scene import Frames, Scene, Slider, Text, stops
from ui.state.view import View
from ui.text import number, percent
from ui.work import remember

CELLS = 36
SCORED_ROWS = 400


def local_scene(view: View, data: Data, drawing: bool) -> Scene:
    if (n := data.train.X.shape[1]) > 2:
        raise DataError(f"A local decision map needs one or two features, and {n:,} are chosen. Remove some.")
    key = (*data.key, "local logistic")
    model = remember(key, lambda: LocalLogistic(data.train.X, data.train.y))
    picture = remember((*data.key, "picture", CELLS), lambda: ClassPicture.of(data.train, CELLS))
    scored = {part: slice(None, None, (len(rows.y) - 1) // SCORED_ROWS + 1) for part, rows in data.parts.items()}
    labels = {part: data.parts[part].y[some] for part, some in scored.items()}
    at = np.vstack([picture.at, *(data.parts[part].X[some] for part, some in scored.items())])
    edges = np.cumsum([len(picture.at), *map(len, labels.values())])[:-1]
    titles = {
        part: f"{part.capitalize()} accuracy" + f", on {len(y):,} of its rows" * (len(y) < len(data.parts[part].y))
        for part, y in labels.items()
    }

    def frames(tau: Array) -> Frames:
        z = np.empty((len(tau), len(at)))
        for k, each in enumerate(tau.tolist()):
            with progress.stretch(k / len(tau), (k + 1) / len(tau)):
                z[k] = model.logits(at, each)
        drawn, *parts = np.split(z, edges, axis=1)
        scores = {
            part: [percent(share) for share in ((z >= 0) == y).mean(axis=1)]
            for (part, y), z in zip(labels.items(), parts, strict=True)
        }
        formula = [
            f"For each query q: maximise Σ wᵢ ℓᵢ(θ) − ({number(model.l2)}/2) ‖θ‖² by Newton's method,  "
            f"wᵢ = exp(−‖xᵢ − q‖² / (2 × {number(each)}²))"
            for each in tau.tolist()
        ]
        return picture.frames("fit", drawn) | scores | {"formula": formula}

    seconds = model.cost(len(at))
    return Scene(
        name="local_logistic",
        key=key,
        figures={"fit": picture.figure("A separate logistic fit at every point", None, data.title, drawing)},
        sliders=[
            Slider(
                "tau", "Bandwidth τ", stops.logarithmic(0.08, 8), view["tau"], seconds, hint="in standard deviations"
            )
        ],
        frames=frames,
        texts=[
            *(Text("readout", part, title) for part, title in titles.items()),
            Text("formula", "formula"),
        ],
        notes=[
            *data.notes,
            "Distances use standardised features. Far from all rows the fit falls back to ½.",
            *picture.notes,
        ],
        seconds=seconds,
    )
