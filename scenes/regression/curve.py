"""One feature: the curve through the rows, or one for each group, and the local fit at a query point."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Array
from core.lazy import cached_property
from core.regression.formula import gaussian, tricube
from scenes.data.sampling import sampling_note
from scenes.figures.points import Looks, marker_size
from scenes.figures.style import DASHES, Axis, Layer, area, dots, figure, label, line, marked, pinned
from scenes.live import Frames, Scene, Slider, Text, stops
from scenes.regression import bandwidth, discounted
from scenes.regression.fit import LocalFit
from scenes.regression.formulas import Formulas
from scenes.regression.groups import Curve, curves_of
from scenes.regression.queries import predictions, query_axes
from scenes.settings import Settings
from scenes.text import number, shortened
from scenes.work import Keyed, remembered

ALONG_THE_LOCAL_FIT = np.linspace(-1, 1, 9)  # where it is drawn, in units of its reach from the query
COMPARED_COLOURS = ("negative", "positive", "ascent", "newton", "query")
BAND_NOTE = "The band holds for one x at a time. It assumes independent noise of one size, and ignores the fit's bias."


def opening_query(fit: LocalFit) -> float:
    xs = fit.data.train.X[fit.data.drawn(), fit.columns[0]]
    return query_axes(fit)["query"].nearest(float(np.quantile(xs, 0.45)))


@dataclass(frozen=True)
class CurveChart(Keyed):
    fit: LocalFit
    band: bool
    digits: int
    on: LocalFit | None = None  # the fit whose chart this one is drawn on, if that is another

    @classmethod
    def of(cls, settings: Settings, fit: LocalFit) -> "CurveChart":
        return cls(fit, settings["band"] and not fit.robust, settings.digits)

    @cached_property
    def xs(self) -> Array:
        return self.fit.data.train.X[self.fit.data.drawn(), self.fit.columns[0]]

    @cached_property
    def ys(self) -> Array:
        return self.fit.data.train.y[self.fit.data.drawn()]

    @cached_property
    def x(self) -> Axis:
        return query_axes(self.on or self.fit)["query"].axis

    @cached_property
    def at(self) -> Array:
        """Some of the queries follow the rows, so that skewed data keep their detail when zoomed."""
        if self.on:
            return replace(self, fit=self.on, on=None).at
        evenly = np.linspace(self.x.low, self.x.high, 341)
        return np.unique(np.r_[evenly, np.sort(self.xs)[:: len(self.xs) // 60 + 1]])

    @cached_property
    def curves(self) -> list[Curve]:
        return curves_of(self.fit.data, self.fit.model)

    @cached_property
    def formulas(self) -> Formulas:
        return Formulas(self.fit, self.x, self.digits)

    @cached_property
    def bell(self) -> tuple[Array, Array]:
        """Distances from the query, in units of τ or of h, and the weights there."""
        u = np.linspace(-1, 1, 29) * (1 if self.fit.by_span else 3.5)
        return u, (tricube if self.fit.by_span else gaussian)(np.abs(u))

    @property
    def windows(self) -> list[Curve]:
        """The curves whose weights are drawn. With a fixed τ, all have the same."""
        return self.curves if self.fit.by_span else self.curves[:1]

    @remembered("Fitting")
    def _compared(self, taus: tuple[float, ...]) -> Array:
        return self.curves[0].model.curves(self.at, taus)

    def figure(self, compared: tuple[float, ...]) -> dict:
        fit, x = self.fit, self.x
        # The weight bell stands in a strip of its own under the data.
        y = Axis.of_target(fit.data.train, self.ys).with_room_below(0.16)
        layers = [*self.row_layers(), *[pinned(self._veil(y))] * (len(self.windows) == 1), *self._validation_layers()]
        for curve in self.windows:
            colour = "query" if len(self.windows) == 1 else curve.colour
            layers.append(pinned(area(f"bell{curve.uid}", f"{colour}/0.25", y=y.low + 0.14 * y.span * self.bell[1])))
        layers.append(pinned(label("weights", "query", "  weights", y=y.low + 0.05 * y.span, at="middle right")))
        if not fit.by_group:
            heights = fit.line.predict(x.ends)
            layers.append(line("line", "plain", "Least squares", x.plot(x.ends), heights, width=1.5, dash="dash"))
            layers += self._compared_layers(compared) if compared else []
        layers += self.curve_layers()
        if fit.by_group:  # Each group's local line would hide its curve.
            layers += [dots(f"query{curve.uid}", curve.colour, size=13, symbol=curve.symbol) for curve in self.curves]
        else:
            layers += [line("local", "query", "At the query", width=2.5), dots("query", "query", size=11)]
        return figure("The fit", layers, x, y, clicks=True, about=fit.data.title)

    def row_layers(self) -> list[Layer]:
        looks, size, layers = Looks.of(self.fit.data, self.fit.data.drawn()), marker_size(len(self.xs)) - 1, []
        xs, fitted = self.x.plot(self.xs), np.concatenate([curve.rows for curve in self.curves])
        if not self.fit.by_group:
            return [looks.applied(dots("rows", "ink/0.75", "Rows, by weight", xs, self.ys, size))]
        for curve in self.curves:
            rows = curve.rows
            layer = dots(
                f"rows{curve.uid}", f"{curve.colour}/0.8", curve.name, xs[rows], self.ys[rows], size, curve.symbol
            )
            layers.append(looks.applied(layer, rows))
        if len(rest := np.setdiff1d(np.arange(len(xs)), fitted)):
            layers.append(looks.applied(dots("rows", "plain", "No curve", xs[rest], self.ys[rest], size), rest))
        return layers

    def curve_layers(self) -> list[Layer]:
        at, layers = self.x.plot(self.at), discounted.layers(self.fit)
        for curve in self.curves:
            uid, colour, alone = curve.uid, curve.colour, not self.fit.by_group
            if self.band:
                layers.append(area(f"band{uid}", f"{colour}/0.18", "95% band" * alone, x=np.r_[at, at[::-1]]))
            layers.append(marked(line(f"far{uid}", colour, x=at, width=1.5, dash="dot")))
            layers.append(marked(line(f"curve{uid}", colour, "Local fit" * alone, at, width=2.5, dash=curve.dash)))
        return layers

    def _validation_layers(self) -> list[Layer]:
        if not (held := self.fit.data.held.get("validation")):
            return []
        some, colour = slice(None, None, len(held.y) // 500 + 1), "plain" if self.fit.by_group else "negative/0.7"
        return [
            dots("held", colour, "Validation", self.x.plot(held.X[some, self.fit.columns[0]]), held.y[some], 5, "x")
        ]

    def _compared_layers(self, taus: tuple[float, ...]) -> list[Layer]:
        layers, at = [], self.x.plot(self.at)
        for k, (tau, curve) in enumerate(zip(taus, self._compared(taus), strict=True)):
            colour, name = COMPARED_COLOURS[k % len(COMPARED_COLOURS)], f"{self.fit.symbol} = {number(tau)}"
            layers.append(marked(line(f"tau{k}", colour, name, at, curve, 1.7, ("dot", *DASHES)[k % 4])))
        return layers

    def _veil(self, heights: Axis) -> Layer:
        """Paper over the rows, thinner where they weigh more. Moving it shades any number of rows at once."""
        x, y, weights = self.x.plot(self.x.ends), heights.ends, self.bell[1]
        veil = area("veil", "paper/0", x=x[[0, 1, 1, 0]], y=y[[0, 0, 1, 1]])
        shades = zip(np.linspace(0, 1, len(weights)).tolist(), (0.62 * (1 - weights)).tolist(), strict=True)
        del veil["fillcolor"]
        return veil | {
            "fillgradient": {"type": "horizontal", "colorscale": [[p, f"@paper/{a:.3f}"] for p, a in shades]}
        }

    def frames(self, tau: Array, query: Array) -> Frames:
        query = self.x.transform.apply(query)
        frames = self.curve_frames(tau) | bandwidth.error_frames(self.fit, tau, self.digits)
        widths = np.array([curve.model.widths(query, tau).ravel() for curve in self.curves])
        for curve, width in zip(self.curves, widths, strict=True):
            model = curve.model
            theta = model.local_fits(query, tau[0]) if len(query) > 1 else model.local_fits_over(query, tau)
            predicted = predictions(self.fit, model, theta[:, 0], query, tau, self.digits)
            frames |= self._local_frames(curve, theta, query, width) | {f"prediction{curve.uid}": predicted}
        return frames | self._window_frames(query, widths) | self.formulas.frames(theta, tau, query, widths, predicted)

    def _local_frames(self, curve: Curve, theta: Array, query: Array, width: Array) -> Frames:
        x, reach = self.x, width * (1 if self.fit.by_span else 2)
        offsets = np.clip(reach, 0.05 * x.span, x.span)[:, None] * ALONG_THE_LOCAL_FIT
        heights = sum(theta[:, [power]] * offsets**power for power in range(theta.shape[1]))
        local = {} if self.fit.by_group else {"fit.local.x": x.plot(query[:, None] + offsets), "fit.local.y": heights}
        return local | {f"fit.query{curve.uid}.x": x.plot(query), f"fit.query{curve.uid}.y": theta[:, 0]}

    def _window_frames(self, query: Array, widths: Array) -> Frames:
        x, u = self.x, self.bell[0]
        widths = np.maximum(widths, 1e-4 * x.span) if self.fit.by_span else widths  # Tied rows can make h zero.
        bells = {
            f"fit.bell{curve.uid}.x": x.plot(query[:, None] + width[:, None] * u)
            for curve, width in zip(self.windows, widths, strict=False)
        }
        shoulder = query + u[20] * widths.max(axis=0)  # of the widest bell, where the label stands
        return bells | {
            "fit.veil.fillgradient.start": x.plot(query + u[0] * widths[0]),
            "fit.veil.fillgradient.stop": x.plot(query + u[-1] * widths[0]),
            "fit.weights.x": x.plot(np.minimum(shoulder, x.high - 0.13 * x.span)),
        }

    @remembered()
    def curve_frames(self, taus: Array) -> Frames:
        """All that depends on τ alone, so that moving the query reuses it."""
        frames: Frames = {}
        for curve in self.curves:
            heights, near = curve.model.curves(self.at, taus), curve.model.near(self.at, taus)
            # The dotted part overlaps its neighbours by a point, so that the curve has no gaps.
            far = ~(near & np.roll(near, 1, axis=1) & np.roll(near, -1, axis=1))
            frames[f"fit.curve{curve.uid}.y"] = np.where(near, heights, np.nan)
            frames[f"fit.far{curve.uid}.y"] = np.where(far, heights, np.nan)
            if self.band:
                reach = curve.model.bands(self.at, taus)
                frames[f"fit.band{curve.uid}.y"] = np.hstack([heights + reach, (heights - reach)[:, ::-1]])
        return frames | discounted.frames(self.fit, taus, self.fit.data.drawn(), self.x.plot(self.xs), self.ys)

    def seconds(self, taus: Array) -> float:
        """For the curves at one of these τ."""
        model = self.fit.model
        curves = model.cost(len(self.at) * len(self.curves)) * (1 + 2 * self.band)
        return curves + model.passes_cost() + self.band * model.errors_cost(taus) / len(taus)

    @property
    def notes(self) -> list[str]:
        fit = self.fit
        dotted = "in the inner half of the window" if fit.by_span else "within 3τ"
        return [
            *fit.notes,
            *sampling_note(len(self.xs), len(fit.data.train.y)),
            *Looks.of(fit.data, fit.data.drawn()).notes(),
            f"The curve is dotted where no row is {dotted}.",
            *[BAND_NOTE] * self.band,
        ]


def curve_scene(settings: Settings, fit: LocalFit) -> Scene:
    chart, places = CurveChart.of(settings, fit), query_axes(fit)["query"].stops
    readouts = [
        Text("readout", "prediction", "Prediction at q", "query"),
        Text("readout", "theta", "Local θ", "query"),
    ]
    if fit.by_group:
        readouts = [
            Text("readout", f"prediction{curve.uid}", f"At q, {shortened(curve.name, 24)}", curve.colour)
            for curve in chart.curves
        ]
    return Scene(
        name="curve",
        settings=settings,
        data=fit.data,
        also=(bool(fit.search),),
        figures={"fit": chart.figure(fit.compared(settings))} | bandwidth.error_figures(fit),
        sliders=[
            bandwidth.slider(settings, fit, chart.seconds(stops.logarithmic(*fit.model.tau_range, count=12))),
            Slider.of(settings, "query", places, show=chart.x.show, hint="as year-month-day" * chart.x.dated),
        ],
        frames=lambda query, **widths: chart.frames(widths[fit.setting], query),
        texts=[*bandwidth.TEXTS, *readouts, Text("formula", "formula", lines=chart.formulas.lines)],
        actions=bandwidth.actions(fit),
        notes=chart.notes,
        layout="wide-narrow" if fit.search else "one",
        seconds=chart.seconds(np.array([settings[fit.setting]])),
    )
