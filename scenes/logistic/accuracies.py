"""The read-outs of accuracy under a logistic chart. Test rows are kept for the Scores tab."""

import numpy as np

from core import accuracy
from core.arrays import Array
from scenes.data.parts import Data
from scenes.live import Frames, Text
from scenes.logistic.model import Features
from scenes.text import percent


def texts(data: Data) -> list[Text]:
    training = Text("readout", "accuracy", "Training accuracy" if data.held else "Accuracy at h = ½")
    return [training, *[Text("readout", "validation", "Validation accuracy")] * ("validation" in data.held)]


def frames(features: Features, thetas: Array) -> Frames:
    parts = {"accuracy": (features.X, features.data.train)}
    if rows := features.data.held.get("validation"):
        parts["validation"] = features.X_of("validation"), rows
    distinct, where = np.unique(thetas, axis=0, return_inverse=True)
    return {
        name: [percent(share) for share in accuracy(X, rows.y, distinct, weights=rows.weights)[where]]
        for name, (X, rows) in parts.items()
    }
