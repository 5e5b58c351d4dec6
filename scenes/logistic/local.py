"""Locally weighted logistic regression, with its own τ."""

import numpy as np

from core import progress
from core.arrays import Array
from scenes.data.parts import Data
from scenes.figures.effects import EffectPicture
from scenes.live import Frames, Line, Scene, Slider, Text, stops
from scenes.logistic.classifiers import local_model
from scenes.logistic.picture import picture_of
from scenes.settings import Settings
from scenes.text import number, percent

CELLS = 36
SCORED_ROWS = 400
LOCAL_FIT = Line(
    r"For each point $q,$ Newton's method maximises $\sum_i w_i ℓ_i(θ) − \frac{#0}{2} ‖θ‖^2,$ "
    r"where $w_i = \exp\tall{−\frac{‖x_i − q‖^2}{2τ^2}}$ and $\curve{τ = #1}.$"
)


def local_scene(settings: Settings, data: Data) -> Scene:
    model, picture, datasets = local_model(data), picture_of(settings, data, CELLS), data.parts().datasets
    held, texts = (picture.held_frames(None), picture.texts) if isinstance(picture, EffectPicture) else ({}, [])
    scored = {part: slice(None, None, (len(rows.y) - 1) // SCORED_ROWS + 1) for part, rows in datasets.items()}
    labels = {part: datasets[part].y[some] for part, some in scored.items()}
    weights = {part: None if (w := datasets[part].weights) is None else w[some] for part, some in scored.items()}
    at = np.vstack([picture.at, *(datasets[part].X[some] for part, some in scored.items())])
    edges = np.cumsum([len(picture.at), *map(len, labels.values())])[:-1]
    titles = {
        part: f"{part.capitalize()} accuracy" + f", on {len(y):,} of its rows" * (len(y) < len(datasets[part].y))
        for part, y in labels.items()
    }

    def frames(tau: Array) -> Frames:
        z = np.empty((len(tau), len(at)))
        for k, each in enumerate(tau.tolist()):
            with progress.stretch(k / len(tau), (k + 1) / len(tau)):
                z[k] = model.logits(at, each)
        drawn, *parts = np.split(z, edges, axis=1)
        scores = {
            part: [percent(share) for share in np.average(np.where(z >= 0, y, 1 - y), axis=1, weights=weights[part])]
            for (part, y), z in zip(labels.items(), parts, strict=True)
        }
        formula = [LOCAL_FIT(number(model.l2), number(each)) for each in tau.tolist()]
        return picture.frames("fit", drawn) | scores | held | {"formula": formula}

    seconds = model.cost(len(at))
    return Scene(
        name="local_logistic",
        settings=settings,
        data=data,
        figures={"fit": picture.figure("A separate logistic fit at every point", None, data.title)},
        sliders=[
            Slider.of(settings, "tau", stops.logarithmic(0.08, 8), seconds=seconds, hint="in standard deviations")
        ],
        frames=frames,
        texts=[
            *(Text("readout", part, title) for part, title in titles.items()),
            *texts,
            Text("formula", "formula", lines=[LOCAL_FIT]),
        ],
        notes=[
            *data.parts().notes,
            "Distances use standardised features.",
            "Far from all rows, the probability goes to ½.",
            *picture.notes,
        ],
        seconds=seconds,
    )
