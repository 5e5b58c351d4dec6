"""Whether the probabilities can be believed: of the rows that get 0.7, are seven in ten positive?"""

import numpy as np

from core import Loess, sigmoid
from core.arrays import Array
from core.logistic import brier_score
from scenes.figures.style import Axis, dots, figure, line
from scenes.live import Scene
from scenes.logistic.classifiers import Classifier
from scenes.settings import Settings
from scenes.text import Columns, number
from scenes.work import remembered

SPAN, GROUPS = 2 / 3, 10
ABOUT = "The rows are in ten groups of about equal size, by their predicted probability."


@remembered("Scoring")
def by_tenths(classifier: Classifier, part: str) -> Columns:
    """Rows with equal probabilities stay together, so there may be fewer groups."""
    rows, p = classifier.data.parts().datasets[part], sigmoid(classifier.logits_of(part))
    weights = np.ones(len(p)) if rows.weights is None else rows.weights
    cuts = np.quantile(p, np.arange(1, GROUPS) / GROUPS, weights=weights, method="inverted_cdf")
    group = np.unique(cuts.searchsorted(p), return_inverse=True)[1]
    sizes = np.bincount(group, weights)
    return {
        "Mean prediction": np.bincount(group, weights * p) / sizes,
        "Share positive": np.bincount(group, weights * rows.y) / sizes,
        "Count": sizes,
    }


@remembered("Smoothing")
def _smoothed(classifier: Classifier, part: str) -> tuple[Array, Array]:
    """y against the prediction. There is no curve if every row gets the same one."""
    rows, p = classifier.data.parts().datasets[part], sigmoid(classifier.logits_of(part)).round(4)
    at = np.linspace(p.min(), p.max(), 81)
    return at, Loess(p, rows.y, weights=rows.weights).predict(at, SPAN).clip(0, 1) if np.ptp(p) else at * np.nan


def calibration_scene(settings: Settings, classifier: Classifier, part: str) -> Scene:
    rows, groups = classifier.data.parts().datasets[part], by_tenths(classifier, part)
    score = brier_score(classifier.logits_of(part), rows.y, rows.weights)
    layers = [
        line("ideal", "plain", "Ideal", [0, 1], [0, 1], 1, "dot"),
        line("smoothed", "curve", "Local regression", *_smoothed(classifier, part), width=2.5),
        dots("groups", "query", "Tenths of the rows", groups["Mean prediction"], groups["Share positive"], 8),
    ]
    x, y = Axis("Predicted probability", -0.02, 1.02), Axis("Share that is positive", -0.04, 1.04)
    title = f"Calibration on the {part} rows, Brier score {number(score, settings.digits)}"
    return Scene(
        name="calibration",
        settings=settings,
        data=classifier,
        also=(part,),
        figures={"calibration": figure(title, layers, x, y)},
        sliders=[],
        frames=dict,
        notes=[
            "The probabilities can be believed where the curve follows the dotted line. "
            "The curve is a local regression of y on the prediction, with a span of 2/3.",
            "The Brier score is the mean of (y − h)². It is 0 for perfect predictions, and 0.25 for always saying ½.",
        ],
        layout="beside",
    )
