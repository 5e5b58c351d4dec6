"""A forest plot of the odds ratios: the intervals at the maximum, and a marker for the θ on the chart."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.datasets.transforms import Transform
from core.polynomial import term_values
from scenes.figures.style import Axis, dots, figure, line, segments
from scenes.live import Frames
from scenes.live.scene import Figure
from scenes.logistic.inference import by_profile, intervals
from scenes.logistic.model import Features, Model
from scenes.settings import Settings
from scenes.text import for_plotly, number
from scenes.work import remembered

MOST_TERMS = 12
IN_A_PRODUCT = "The odds ratio of a feature that is also in a product or a power holds where that other factor is zero."
FURTHEST = 9.5  # log odds from zero, to which the axis can reach


@remembered()
def _amounts(features: Features) -> Array:
    """The rise that each term's odds ratio is drawn for: 1, unless that is far from its features' usual spread."""
    X = features.data.train.X[features.data.drawn()]
    spreads = np.where(np.isin(X, (0, 1)).all(axis=0) | (np.ptp(X, axis=0) == 0), 1, 2 * X.std(axis=0))
    powers = np.floor(np.log10(spreads))
    return term_values(10 ** np.where(powers == -1, 0, powers)[None], features.terms)[:, 0]


def _label(name: str) -> str:
    """The end of a name has its level, which tells it from its neighbours, so a long one loses its middle."""
    return name if len(name) <= 20 else f"{name[:8]}…{name[-11:]}"


@dataclass(frozen=True, eq=False)
class Forest:
    """It shows these `terms`, each for a rise of its `amounts`. `ends` are their intervals in log odds, (terms, 2)."""

    model: Model
    terms: np.ndarray
    amounts: Array
    ends: Array
    x: Axis
    notes: list[str]

    @classmethod
    def of(cls, settings: Settings, model: Model) -> "Forest":
        slopes, amounts = model.best.theta[1:], _amounts(model.features)
        terms = np.sort(np.argsort(-np.abs(slopes * amounts), kind="stable")[:MOST_TERMS])
        ends = intervals(settings, model)[1:][terms] * amounts[terms, None]
        seen = np.r_[0.1, -0.1, (slopes * amounts)[terms], ends[np.isfinite(ends)]].clip(-FURTHEST, FURTHEST)
        around = Axis.around("Odds ratio", seen)
        kind = "profile" if by_profile(settings, model) else "Wald"
        notes = [f"The bars on the odds ratios are 95% {kind} intervals at the maximum."] * (not np.isnan(ends).all())
        notes += [f"The {MOST_TERMS} odds ratios furthest from 1 are drawn."] * (len(slopes) > MOST_TERMS)
        notes += [IN_A_PRODUCT] * model.features.curved
        x = Axis(around.title, round(around.low, 3), round(around.high, 3), transform=Transform.log)
        return cls(model, terms, amounts[terms], ends, x, notes)

    def figure(self, colour: str) -> Figure:
        places, names = -np.arange(float(len(self.terms))), self.model.names
        between = "<br>" if len(self.terms) <= MOST_TERMS // 2 else " "  # More rows leave no room for second lines.
        labels = [
            for_plotly(_label(names[j])) + (f"{between}per {number(amount)}" if amount != 1 else "")
            for j, amount in zip(self.terms.tolist(), self.amounts.tolist(), strict=True)
        ]
        y = Axis("", places[-1] - 0.6, 0.6, ticks=dict(zip(places.tolist(), labels, strict=True)))
        low, high = self.ends.clip(self.x.low, self.x.high).T
        layers = [
            line("even", "plain", None, [0, 0], y.ends, 1.5, "dot"),
            line("intervals", f"{colour}/0.5", None, segments(low, high), segments(places, places), 4),
            dots("now", colour, y=places, size=9, symbol="square"),
        ]
        return figure("Odds ratios", layers, self.x, y, about=self.model.data.title)

    def frames(self, thetas: Array) -> Frames:
        slopes = self.model.map.to_data_units(thetas)[:, 1 + self.terms] * self.amounts
        return {"odds.now.x": slopes.clip(self.x.low, self.x.high)}
