"""A logistic fit among its rows: a sigmoid for one feature, and a map for two."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core import sigmoid
from core.arrays import Array
from scenes.data.parts import Data
from scenes.data.sampling import sampling_note
from scenes.figures import maps
from scenes.figures.points import Looks, class_points
from scenes.figures.style import Axis, figure, line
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
        else:
            fit = maps.probability_layers(colour, dash, named=not small)
        up = self.y.plot(self.X[:, 1]) if self.n == 2 else self.labels
        points = class_points(across, up, self.labels, self.names, self.looks, in_both=self.n == 2, shrink=1.5 * small)
        return figure(title, [*fit[:-1], *points, fit[-1]], self.x, self.y, about=about)

    def frames(self, name: str, z: Array) -> Frames:
        """From θᵀx at each of `at`, (frames, points)."""
        if self.n == 1:
            return {f"{name}.sigmoid.y": sigmoid(z)}
        return (maps.straight_frames if z.shape[1] == 4 else maps.curved_frames)(name, z, self.x, self.y)


def class_name(target: str, name: str, most: int = 18) -> str:
    """Its own name or, if that has no word in it, also the column's: "Gentoo", "admit = 1" or "age ≥ 40"."""
    if any(letter.isalpha() for letter in name):
        return name
    return f"{shortened(target, most)} {'' if name.startswith(('<', '≥')) else '= '}{name}"


def class_names(data: Data) -> tuple[str, str]:
    negative, positive = data.train.classes or ("0", "1")
    if data.roles.grouped and len(data.train.features) != 2:
        return f"Mostly {negative}", f"Half or more {positive}"
    return class_name(data.train.target, negative), class_name(data.train.target, positive)


@remembered()
def class_picture(data: Data, cells: int) -> ClassPicture:
    """A map is evaluated on `cells` by `cells` points. Two are enough for a straight boundary."""
    train = data.train
    m, n = train.X.shape
    rows = data.drawn()
    X, looks = train.X[rows], Looks.of(data, rows)
    notes = [*sampling_note(len(rows), m), *looks.notes()]
    x, *others = (Axis.of(train, j, X[:, j]) for j in range(n))
    at: Array
    if n == 1:
        y, at = PROBABILITY, np.linspace(x.low, x.high, 241)[:, None]
    else:
        y, at, notes = others[0], maps.grid(x, others[0], cells), [*notes, maps.SHADING_NOTE]
    return ClassPicture(X, train.y[rows], class_names(data), x, y, at, notes, looks)
