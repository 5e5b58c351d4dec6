"""The formulas under a curve, with the numbers of the local fit at the query."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.lazy import cached_property
from core.polynomial import all_terms, shifted
from scenes.figures.style import SCALE_NAMES, Axis
from scenes.live import Frames, Line
from scenes.regression.fit import LocalFit
from scenes.text import column, number, numbers, vector

GAUSSIAN = Line(r"$w_i = \exp\tall{−\frac{(x_i − q)^2}{2τ^2}},$ with $\query{q = #0}$#1 and $\query{τ = #2}.$")
TRICUBE = Line(
    r"$w_i = \tall{1 − \frac{|x_i − q|^3}{h^3}}^3$ within $\query{h = #2}$ of $\query{q = #0}$#1, "
    "which holds the nearest #3 of the rows."
)
DISCOUNTING = Line(
    r"Each of #0 multiplies $w_i$ by $\tall{1 − \frac{r_i^2}{s^2}}^2,$ or by 0 where $|r_i| > s.$ "
    "Here $r$ is the last fit's residual, and $s$ is 6 times the median of $|r|.$"
)
EACH_GROUP = Line(r"In each group, $θ$ minimises $\sum_i w_i (y_i − θ^T x_i)^2$ over that group's rows alone.")
FITTING = [  # by degree
    Line(
        r"$\query{θ = \vector{#0}}$ minimises $\sum_i w_i (y_i − θ^T x_i)^2,$ "
        rf"and predicts ${terms} = \query{{#1}}$ #2"
    )
    for terms in ("θ_0", "θ_0 + θ_1 q", "θ_0 + θ_1 q + θ_2 q^2")
]


@dataclass(frozen=True)
class Formulas:
    fit: LocalFit
    x: Axis
    digits: int

    @cached_property
    def lines(self) -> list[Line]:
        fit = self.fit
        return [TRICUBE if fit.by_span else GAUSSIAN, DISCOUNTING, EACH_GROUP if fit.by_group else FITTING[fit.degree]]

    def frames(self, theta: Array, taus: Array, queries: Array, widths: Array, predicted: list[str]) -> Frames:
        """`theta` is in powers of x − query. `widths` has each frame's τ or h for each curve, (curves, frames)."""
        weighing, _, fitting = self.lines
        taus, queries = np.broadcast_arrays(taus, queries)
        thetas = shifted(theta, all_terms(1, self.fit.degree), -queries[:, None])
        scale = SCALE_NAMES.get(self.x.transform, "")
        unit, places = " days since 1970" if self.x.dated else scale, self.digits if scale else 10
        discounting = [DISCOUNTING(self.fit.passes)] if self.fit.robust else []
        formulas = []
        for each, value, tau, query, width, text in zip(
            thetas, theta[:, 0], taus, queries, widths.T, predicted, strict=True
        ):
            sizes = ", ".join(numbers(width if self.fit.by_span else width[:1], self.digits))
            caution = f"{SCALE_NAMES.get(self.fit.y_transform, '')} {text.partition(' ')[2]}".strip()
            lines = [
                weighing(number(query, places), unit, sizes, f"{number(100 * tau)}%"),
                *discounting,
                fitting(column(each, self.digits), number(value, self.digits), caution),
            ]
            formulas.append("\n".join(lines))
        return {"theta": [vector(each, self.digits) for each in thetas], "formula": formulas}
