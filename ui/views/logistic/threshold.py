"""A live threshold, with its confusion matrix and its place on the ROC curve."""

import numpy as np

from core import Ranking, logit
from core.arrays import Array
from ui.figures.style import Axis, dots, figure, line
from ui.scene import Frames, Scene, Slider, Text, stops, table
from ui.state.view import View
from ui.text import number, percent, shortened
from ui.views.logistic.model import Model
from ui.work import remember


def threshold_scene(view: View, model: Model, theta: Array) -> Scene:
    """On the validation rows if they have both classes, and else on the training rows."""
    held = model.data.held.get("validation")
    part = "validation" if held and 0 < held.y.sum() < len(held.y) else "training"
    rows, key = model.data.parts[part], (*model.features_key, "ranking", theta.tobytes())
    ranking = remember(key, lambda: Ranking.of(model.logits(rows.X, theta), rows.y))
    negative, positive = (shortened(name, 20) for name in rows.classes or ("0", "1"))

    def frames(threshold: Array) -> Frames:
        counts, (false, true) = ranking.confusion(logit(threshold)), ranking.rates(logit(threshold))
        with np.errstate(invalid="ignore"):
            precision = counts[:, 1, 1] / counts[:, :, 1].sum(axis=1)
        header = ["", f"Called {negative}", f"Called {positive}"]
        return {
            "roc.now.x": false,
            "roc.now.y": true,
            "accuracy": [percent(share) for share in np.trace(counts, axis1=1, axis2=2) / len(rows.y)],
            "precision": ["–" if np.isnan(share) else percent(share) for share in precision],
            "recall": [percent(share) for share in true],
            "confusion": [
                table(
                    [
                        header,
                        *(
                            [f"Is {name}", *(f"{c:,}" for c in row)]
                            for name, row in zip((negative, positive), matrix, strict=True)
                        ),
                    ]
                )
                for matrix in counts.tolist()
            ],
        }

    area, curve = remember((*key, "roc"), lambda: (ranking.area, ranking.roc()))
    traces = [
        line("chance", "plain", None, [0, 1], [0, 1], 1, "dot"),
        line("roc", "curve", None, *curve),
        dots("now", "query", size=12),
    ]
    x, y = (Axis(f"{kind} positive rate", -0.02, 1.02) for kind in ("False", "True"))
    return Scene(
        name="threshold",
        key=key,
        figures={"roc": figure(f"ROC curve on the {part} rows, area {number(area, 4)}", traces, x, y)},
        sliders=[
            Slider(
                "threshold",
                "Threshold",
                stops.linear(0.004, 0.996, 249),
                view["threshold"],
                hint="positive when h(x) is at least this",
            )
        ],
        frames=frames,
        texts=[
            *(Text("readout", name, name.capitalize()) for name in ("accuracy", "precision", "recall")),
            Text("table", "confusion", "Confusion matrix"),
        ],
        layout="beside",
    )
