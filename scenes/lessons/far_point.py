"""A far point drags a straight line's threshold, but not the sigmoid's."""

import numpy as np

from core import costs, logits, sigmoid
from core.lessons.far_point import LABELS, NEAR_X, FarPoint, with_far_point
from scenes.figures.points import Looks, class_points
from scenes.figures.style import Axis, area, dots, figure, line, segments
from scenes.live import Frames, Line, Scene, Slider, Text, joined, stops
from scenes.settings import Settings
from scenes.text import column, number

X, Y = Axis("x", -2, 42), Axis("h(x)", -0.35, 1.45, ticks={0: "0", 0.5: "0.5", 1: "1"})
Z = Axis("θᵀx", -12, 12)
AT = np.r_[X.low, np.linspace(0, 12, 61), X.high]
PLACES = np.argsort(np.argsort(np.r_[NEAR_X, np.inf])) + 1.0
UPDATE = Line(
    r"Both are fitted by $θ ← θ + α \sum_i (y_i − h(x_i)) x_i.$ That gives $\plain{θ = \vector{#0}}$ for the line, "
    r"and $\curve{θ = \vector{#1}}$ for the sigmoid."
)
SHARE = Line(r"$\curve{ℓ = #0},$ and the far row's term is $\curve{#1}.$")


def _frame(case: FarPoint) -> Frames:
    line, curve = case.line, case.sigmoid
    z, wrong = np.clip(case.z, Z.low + 0.5, Z.high - 0.5), int(line.wrong.sum())
    ends = logits(X.ends[:, None], line.theta)
    crossings = np.clip((np.array([0, 1]) - line.theta[0]) / line.theta[1], X.low, X.high)
    return {
        "fit.line.y": ends,
        "fit.sigmoid.y": sigmoid(logits(AT[:, None], curve.theta)),
        "fit.outside.x": segments(crossings, X.ends, X.ends),
        "fit.outside.y": segments(np.array([0, 1]), np.array([0, 1]), np.array([min(ends[0], 0), max(ends[1], 1)])),
        "fit.line_cut.x": np.full(2, line.threshold),
        "fit.sigmoid_cut.x": np.full(2, curve.threshold),
        "fit.far.x": case.x[-1:],
        "fit.wrong.x": np.where(line.wrong, case.x, np.nan),
        "link.rows.x": z,
        "link.rows.y": sigmoid(case.z),
        "terms.bars.y": segments(0 * case.terms, case.terms),
        "verdict": [
            f"The line's threshold is at x = {number(line.threshold)}, with {wrong} of {len(LABELS)} rows wrong. "
            f"The sigmoid's is at {number(curve.threshold)}, with {curve.wrong.sum()} wrong."
        ],
        "formula": [
            UPDATE(column(line.theta), column(curve.theta))
            + "\n"
            + SHARE(number(case.terms.sum()), number(case.terms[-1]))
        ],
    }


def far_point_scene(settings: Settings) -> Scene:
    wrong = dots("wrong", "ink", "Wrong by the line", y=LABELS, size=12, symbol="circle-open")
    fit = [
        area("outside", "query/0.25", "Not a probability"),
        line("line_cut", "plain", y=Y.ends, width=1, dash="dash"),
        line("sigmoid_cut", "curve", y=Y.ends, width=1),
        line("line", "plain", "Line", X.ends, dash="dash"),
        line("sigmoid", "curve", "Sigmoid", AT, width=2.5),
        *(
            layer | {"showlegend": False}
            for layer in class_points(NEAR_X, LABELS[:-1], LABELS[:-1], ("0", "1"), Looks(np.arange(len(NEAR_X)) + 1))
        ),
        dots("far", "positive", y=[1], size=15, symbol="triangle-up"),
        wrong,
    ]
    z = np.linspace(Z.low, Z.high, 97)
    link = [line("g", "curve", None, z, sigmoid(z)), dots("rows", "ink/0.7", size=7)]
    link[1]["marker"] |= {
        "color": [f"@{'positive' if y else 'negative'}" for y in LABELS],
        "symbol": ["triangle-up" if y else "circle" for y in LABELS],
    }
    bars = [line("bars", "curve", x=segments(PLACES, PLACES), width=9)]
    rows = Axis("Rows, from left to right", 0.3, len(LABELS) + 0.7, ticks={1: "first", len(LABELS): "far"})
    seconds = costs.best_fit(len(LABELS), 1) + costs.least_squares(len(LABELS), 1)
    return Scene(
        name="far_point",
        settings=settings,
        figures={
            "fit": figure("Two fits, and their thresholds", fit, X, Y),
            "link": figure("The sigmoid g", link, Z, Axis("g(θᵀx)", -0.1, 1.1, ticks=Y.ticks)),
            "terms": figure("Each row's term in ℓ", bars, rows, Axis("log P(y)", -1.5, 0)),
        },
        sliders=[
            Slider.of(settings, "far", stops.linear(10, 40), seconds=seconds, hint="the x of a row whose label is 1")
        ],
        frames=lambda far: joined([_frame(with_far_point(each)) for each in far.tolist()]),
        texts=[Text("sentence", "verdict"), Text("formula", "formula", lines=[UPDATE, SHARE])],
        layout="lesson",
    )
