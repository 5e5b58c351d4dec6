"""A logistic fit among its rows: a sigmoid for one feature, a map for two, and the rows along θᵀx for more."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core import FeatureMap, logits, sigmoid
from core.arrays import Array
from scenes.data.parts import Data
from scenes.data.sampling import MOVING_POINTS, sampling_note
from scenes.figures import maps
from scenes.figures.points import Looks, class_members, class_points
from scenes.figures.style import CLASS_MARKERS, Axis, figure, line
from scenes.live.scene import Frames
from scenes.methods import Method
from scenes.text import shortened
from scenes.work import remembered

PROBABILITY = Axis("P(y = 1)", -0.07, 1.07, ticks={0: "0", 0.5: "0.5", 1: "1"})


@dataclass(frozen=True, eq=False)
class ClassPicture:
    """`X` and `labels` are the rows that are drawn, and `at` is where the model has to be evaluated."""

    X: Array
    labels: Array
    names: tuple[str, str]
    x: Axis
    y: Axis
    at: Array
    notes: list[str]
    looks: Looks

    @property
    def n(self) -> int:
        return self.X.shape[1]

    def figure(self, title: str, method: Method | None, about: str, small: bool = False) -> dict[str, Any]:
        colour, dash = (method.name, method.dash) if method else ("curve", "solid")
        across = self.x.plot(self.X[:, 0])
        if self.n == 1:
            fit = [line("sigmoid", colour, None if small else "h(x)", self.x.plot(self.at[:, 0]), width=2.5, dash=dash)]
        elif self.n == 2:
            fit = maps.probability_layers(colour, dash, named=not small)
        else:
            z = np.linspace(self.x.low, self.x.high, 101)
            fit = [line("sigmoid", colour, None if small else "g(θᵀx)", z, sigmoid(z), width=2.5, dash=dash)]
        up = self.y.plot(self.X[:, 1]) if self.n == 2 else self.labels
        if self.n > 2 and self.looks.weights is None:
            up = up + np.random.RandomState(0).uniform(-0.045, 0.045, len(up))
        points = class_points(across, up, self.labels, self.names, self.looks, in_both=self.n == 2, shrink=1.5 * small)
        return figure(title, [*fit[:-1], *points, fit[-1]], self.x, self.y, about=about)

    def frames(self, name: str, z: Array) -> Frames:
        """From θᵀx at each of `at`, (frames, points)."""
        if self.n == 1:
            return {f"{name}.sigmoid.y": sigmoid(z)}
        if self.n == 2:
            return (maps.straight_frames if z.shape[1] == 4 else maps.curved_frames)(name, z, self.x, self.y)
        z = np.clip(z, -7.8, 7.8)
        layers = zip(CLASS_MARKERS, class_members(self.labels, in_both=False), strict=True)
        return {f"{name}.{uid}.x": z[:, which] for (uid, _), which in layers if which.any()}

    def fit_frames(self, name: str, features: FeatureMap, thetas: Array) -> Frames:
        return self.frames(name, logits(features.apply(self.at), thetas))


def class_name(target: str, name: str) -> str:
    """Its own name or, if that has no word in it, also the column's: "Gentoo", "admit = 1" or "age ≥ 40"."""
    if any(letter.isalpha() for letter in name):
        return name
    return f"{shortened(target, 18)} {'' if name.startswith(('<', '≥')) else '= '}{name}"


@remembered()
def class_picture(data: Data, cells: int) -> ClassPicture:
    """A map is evaluated on `cells` by `cells` points. Two are enough for a straight boundary."""
    train = data.train
    m, n = train.X.shape
    rows = data.drawn() if n <= 2 else data.drawn(MOVING_POINTS)
    X, looks = train.X[rows], Looks.of(data, rows)
    notes = [*sampling_note(len(rows), m), *looks.notes()]
    x, *others = (Axis.around(train.features[j], X[:, j], train.dates[j]) for j in range(min(n, 2)))
    at: Array
    if n == 1:
        y, at = PROBABILITY, np.linspace(x.low, x.high, 241)[:, None]
    elif n == 2:
        y, at, notes = others[0], maps.grid(x, others[0], cells), [*notes, maps.SHADING_NOTE]
    else:
        x, y, at = Axis("θᵀx", -8, 8), PROBABILITY, X
        notes += ["Rows are drawn a little above or below 0 and 1, so that they can be told apart."] * (
            looks.weights is None
        )
        notes.append("A row with θᵀx beyond ±7.8 is drawn at the edge.")
    negative, positive = train.classes or ("0", "1")
    names = class_name(train.target, negative), class_name(train.target, positive)
    if data.roles.grouped and n != 2:
        names = f"Mostly {negative}", f"Half or more {positive}"
    return ClassPicture(X, train.y[rows], names, x, y, at, notes, looks)
