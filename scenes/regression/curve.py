"""One feature: the curve through the rows, and the local fit at a query point."""

from dataclasses import dataclass

import numpy as np

from core import weights
from core.arrays import Array
from core.lazy import cached_property
from core.polynomial import all_terms, shifted
from scenes.data.parts import Data
from scenes.data.sampling import sampling_note
from scenes.figures.points import Looks, marker_size
from scenes.figures.style import Axis, Layer, area, dots, figure, label, line, marked, pinned
from scenes.live import Frames, Line, Scene, Slider, Text, stops
from scenes.regression import bandwidth
from scenes.regression.fit import LocalFit
from scenes.regression.queries import predictions, query_axes
from scenes.settings import Settings
from scenes.text import column, number, vector
from scenes.work import Keyed, remembered

BELL = np.linspace(-3.5, 3.5, 29)  # in units of τ from the query
LOCAL = np.linspace(-1, 1, 9)
DASHES = ("dot", "dash", "dashdot", "longdash")
WEIGHING = Line(r"$w_i = \exp\tall{−\frac{(x_i − q)^2}{2τ^2}},$ with $\query{q = #0}$#1 and $\query{τ = #2}.$")
FITTING = [  # by degree
    Line(
        r"$\query{θ = \vector{#0}}$ minimises $\sum_i w_i (y_i − θ^T x_i)^2,$ "
        rf"and predicts ${terms} = \query{{#1}}$ #2"
    )
    for terms in ("θ_0", "θ_0 + θ_1 q", "θ_0 + θ_1 q + θ_2 q^2")
]


def opening_query(data: Data) -> float:
    return stops.nearest(query_axes(data)["query"].stops, float(np.quantile(data.train.X[data.drawn(), 0], 0.45)))


@dataclass(frozen=True)
class CurveChart(Keyed):
    fit: LocalFit
    band: bool
    digits: int

    @cached_property
    def xs(self) -> Array:
        return self.fit.data.train.X[self.fit.data.drawn(), 0]

    @cached_property
    def x(self) -> Axis:
        return query_axes(self.fit.data)["query"].axis

    @cached_property
    def at(self) -> Array:
        """Some of the queries follow the rows, so that skewed data keep their detail when zoomed."""
        evenly = np.linspace(self.x.low, self.x.high, 341)
        return np.unique(np.r_[evenly, np.sort(self.xs)[:: len(self.xs) // 60 + 1]])

    @remembered("Fitting")
    def _curves(self, taus: tuple[float, ...]) -> Array:
        return self.fit.model.curves(self.at, taus)

    def figure(self, compared: tuple[float, ...]) -> dict:
        fit, x, train = self.fit, self.x, self.fit.data.train
        ys = train.y[fit.data.drawn()]
        around = Axis.around(train.target, ys)
        # The weight bell stands in a strip of its own under the data.
        y = Axis(train.target, around.low - 0.16 * around.span, around.high)
        at, rows = x.plot(self.at), "Rows, by weight"
        layers = [dots("rows", "ink/0.75", rows, x.plot(self.xs), ys, marker_size(len(self.xs)) - 1)]
        layers = [Looks.of(fit.data, fit.data.drawn()).applied(layers[0]), pinned(self._veil(y))]
        if "validation" in fit.data.held:
            held = fit.data.held["validation"]
            some = slice(None, None, len(held.y) // 500 + 1)
            layers.append(dots("held", "negative/0.7", "Validation", x.plot(held.X[some, 0]), held.y[some], 5, "x"))
        layers += [
            pinned(area("bell", "query/0.25", y=y.low + 0.14 * y.span * weights(BELL, 0, 1))),
            pinned(label("weights", "query", "  weights", y=y.low + 0.05 * y.span, at="middle right")),
            line("line", "plain", "Least squares", x.plot(x.ends), fit.line.predict(x.ends), width=1.5, dash="dash"),
        ]
        if self.band:
            layers.append(area("band", "curve/0.18", "95% band", x=np.r_[at, at[::-1]]))
        if compared:
            for k, (tau, curve) in enumerate(zip(compared, self._curves(compared), strict=True)):
                colour = ("negative", "positive", "ascent", "newton", "query")[k % 5]
                layers.append(marked(line(f"tau{k}", colour, f"τ = {number(tau)}", at, curve, 1.7, DASHES[k % 4])))
        layers += [
            marked(line("far", "curve", x=at, width=1.5, dash="dot")),
            marked(line("curve", "curve", "Local fit", at, width=2.5)),
            line("local", "query", "At the query", width=2.5),
            dots("query", "query", size=11),
        ]
        return figure("The fit", layers, x, y, clicks=True, about=fit.data.title)

    def _veil(self, heights: Axis) -> Layer:
        """Paper over the rows, thinner where they weigh more. Moving it shades any number of rows at once."""
        x, y = self.x.plot(self.x.ends), heights.ends
        veil = area("veil", "paper/0", x=x[[0, 1, 1, 0]], y=y[[0, 0, 1, 1]])
        shades = zip(np.linspace(0, 1, len(BELL)).tolist(), (0.62 * (1 - weights(BELL, 0, 1))).tolist(), strict=True)
        del veil["fillcolor"]
        return veil | {
            "fillgradient": {"type": "horizontal", "colorscale": [[p, f"@paper/{a:.3f}"] for p, a in shades]}
        }

    def frames(self, tau: Array, query: Array) -> Frames:
        model, x = self.fit.model, self.x
        theta = model.local_fits(query, tau[0]) if len(query) > 1 else model.local_fits_over(query, tau)
        offsets = np.clip(2 * tau, 0.05 * x.span, x.span)[:, None] * LOCAL
        frames: Frames = {
            "fit.veil.fillgradient.start": x.plot(query + BELL[0] * tau),
            "fit.veil.fillgradient.stop": x.plot(query + BELL[-1] * tau),
            "fit.bell.x": x.plot(query[:, None] + tau[:, None] * BELL),
            "fit.weights.x": x.plot(np.minimum(query + 1.5 * tau, x.high - 0.13 * x.span)),
            "fit.local.x": x.plot(query[:, None] + offsets),
            "fit.local.y": sum(theta[:, [power]] * offsets**power for power in range(theta.shape[1])),
            "fit.query.x": x.plot(query),
            "fit.query.y": theta[:, 0],
        }
        errors = bandwidth.error_frames(self.fit, tau, self.digits)
        return frames | self._words(theta, tau, query) | self._curve_frames(tau) | errors

    @remembered()
    def _curve_frames(self, taus: Array) -> Frames:
        """All that depends on τ alone, so that moving the query reuses it."""
        model = self.fit.model
        curves, near = model.curves(self.at, taus), model.near(self.at, taus)
        # The dotted part overlaps its neighbours by a point, so that the curve has no gaps.
        far = ~(near & np.roll(near, 1, axis=1) & np.roll(near, -1, axis=1))
        frames = {"fit.curve.y": np.where(near, curves, np.nan), "fit.far.y": np.where(far, curves, np.nan)}
        if self.band:
            reach = model.bands(self.at, taus)
            frames["fit.band.y"] = np.hstack([curves + reach, (curves - reach)[:, ::-1]])
        return frames

    def _words(self, theta: Array, taus: Array, queries: Array) -> Frames:
        predicted = predictions(self.fit, theta[:, 0], queries, taus, self.digits)
        taus, queries = np.broadcast_arrays(taus, queries)
        counted_in = " days since 1970" if self.x.dated else ""
        thetas = shifted(theta, all_terms(1, self.fit.degree), -queries[:, None])
        formulas = []
        for each, tau, query, text in zip(thetas, taus.tolist(), queries.tolist(), predicted, strict=True):
            value, _, caution = text.partition(" ")
            weighing = WEIGHING(number(query, 10), counted_in, number(tau, self.digits))
            formulas.append(f"{weighing}\n{FITTING[self.fit.degree](column(each, self.digits), value, caution)}")
        return {"prediction": predicted, "theta": [vector(each, self.digits) for each in thetas], "formula": formulas}


def curve_scene(settings: Settings, fit: LocalFit) -> Scene:
    curve, places = CurveChart(fit, settings["band"], settings.digits), query_axes(fit.data)["query"].stops
    seconds = fit.model.cost(len(curve.at)) * (1 + 2 * curve.band)
    some = stops.logarithmic(*fit.model.tau_range, count=12)
    band_seconds = [curve.band * fit.model.errors_cost(taus) / len(taus) for taus in ([settings["tau"]], some)]
    notes = [
        *fit.notes,
        *sampling_note(len(curve.xs), len(fit.data.train.y)),
        *Looks.of(fit.data, fit.data.drawn()).notes(),
        "The curve is dotted where no row is within 3τ.",
    ]
    if curve.band:
        notes.append(
            "The band holds for one x at a time. It assumes independent noise of one size, and ignores the fit's bias."
        )
    return Scene(
        name="curve",
        settings=settings,
        data=fit.data,
        also=(bool(fit.search),),
        figures={"fit": curve.figure(settings["taus"])} | bandwidth.error_figures(fit),
        sliders=[
            bandwidth.slider(settings, fit, seconds + band_seconds[1]),
            Slider.of(settings, "query", places, show=curve.x.show, hint="as year-month-day" * curve.x.dated),
        ],
        frames=curve.frames,
        texts=[
            *bandwidth.TEXTS,
            Text("readout", "prediction", "Prediction at q", "query"),
            Text("readout", "theta", "Local θ", "query"),
            Text("formula", "formula", lines=[WEIGHING, FITTING[fit.degree]]),
        ],
        actions=bandwidth.actions(fit),
        notes=notes,
        layout="wide-narrow" if fit.search else "one",
        seconds=seconds + band_seconds[0],
    )
