"""A live threshold, with its confusion matrix and its place on the ROC curve."""

import numpy as np

from core import logit
from core.arrays import Array
from scenes.data.parts import Data
from scenes.figures.style import Axis, dots, figure, line
from scenes.live import Frames, Scene, Slider, Text, stops, table
from scenes.logistic import scoring
from scenes.logistic.classifiers import Classifier
from scenes.settings import Settings
from scenes.text import number, percent, shortened
from scenes.work import remembered


@remembered("Ranking the rows")
def _roc(classifier: Classifier, part: str) -> tuple[float, tuple[Array, Array]]:
    """The area under the ROC curve, and the curve."""
    ranked = scoring.ranking(classifier, part)
    return ranked.area, ranked.roc()


def scorable_parts(data: Data) -> list[str]:
    """Those with both classes."""
    return [part for part, rows in data.parts().datasets.items() if 0 < rows.y.sum() < len(rows.y)]


def scored_part(settings: Settings, data: Data) -> str:
    """The test rows are shown only when they are asked for."""
    return next(part for part in (settings["scored"], "validation", "training") if part in scorable_parts(data))


def threshold_scene(settings: Settings, classifier: Classifier) -> Scene:
    part = scored_part(settings, classifier.data)
    rows, ranking = classifier.data.parts().datasets[part], scoring.ranking(classifier, part)
    area, curve = _roc(classifier, part)
    negative, positive = (shortened(name, 20) for name in rows.classes or ("0", "1"))

    def confusion(matrix: list[list[float]]) -> str:
        lines = [[f"{part.capitalize()} rows", f"Predicted {negative}", f"Predicted {positive}"]]
        for name, counts in zip((negative, positive), matrix, strict=True):
            lines.append([f"Actually {name}", *(f"{count:,.10g}" for count in counts)])
        return table(lines)

    def frames(threshold: Array) -> Frames:
        counts, (false, true) = ranking.confusion(logit(threshold)), ranking.rates(logit(threshold))
        with np.errstate(invalid="ignore"):
            precision = counts[:, 1, 1] / counts[:, :, 1].sum(axis=1)
        return {
            "roc.now.x": false,
            "roc.now.y": true,
            "accuracy": [percent(share) for share in np.trace(counts, axis1=1, axis2=2) / ranking.totals.sum()],
            "precision": ["–" if np.isnan(share) else percent(share) for share in precision],
            "recall": [percent(share) for share in true],
            "specificity": [percent(1 - share) for share in false],
            "confusion": list(map(confusion, counts.tolist())),
        }

    layers = [
        line("chance", "plain", None, [0, 1], [0, 1], 1, "dot"),
        line("roc", "curve", None, *curve),
        dots("now", "query", size=12),
    ]
    x, y = (Axis(f"{kind} positive rate", -0.02, 1.02) for kind in ("False", "True"))
    return Scene(
        name="threshold",
        settings=settings,
        data=classifier,
        also=(part,),
        figures={"roc": figure(f"ROC curve on the {part} rows, area {number(area)}", layers, x, y)},
        sliders=[
            Slider.of(
                settings, "threshold", stops.linear(0.004, 0.996, 249), hint="positive when h(x) is at least this"
            )
        ],
        frames=frames,
        texts=[
            *(Text("readout", name, name.capitalize()) for name in ("accuracy", "precision", "recall", "specificity")),
            Text("table", "confusion", f"Confusion matrix of the {part} rows"),
        ],
        layout="beside",
    )
