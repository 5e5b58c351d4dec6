"""One feature: the curve through the rows, and the local fit at a query point."""

import numpy as np

from core import weights
from core.arrays import Array
from core.regression.formula import about_zero
from ui.figures.points import marker_size, sampling_note
from ui.figures.style import Axis, Trace, area, dots, figure, line
from ui.scene import Frames, Scene, Slider, Text, stops
from ui.state.view import View
from ui.text import number, numbers, vector
from ui.views.regression import bandwidth
from ui.views.regression.fit import LocalFit
from ui.work import remember

BELL = np.linspace(-3.5, 3.5, 29)  # in units of τ from the query
LOCAL = np.linspace(-1, 1, 9)
DASHES = ("dot", "dash", "dashdot", "longdash")


class CurveView:
    def __init__(self, fit: LocalFit, band: bool = False, compared: tuple[float, ...] = ()) -> None:
        self.fit, self.band, self.compared = fit, band, compared
        train = fit.data.train
        self.xs, self.ys = train.X[fit.drawn, 0], train.y[fit.drawn]
        self.x = Axis.around(train.features[0], self.xs, train.dates[0], margin=0.04)
        around = Axis.around(train.target, self.ys)
        # The weight bell stands in a strip of its own under the data.
        self.y = Axis(train.target, around.low - 0.16 * around.span, around.high)
        # Some of the queries follow the rows, so that skewed data keep their detail when zoomed.
        self.at = np.unique(
            np.r_[np.linspace(self.x.low, self.x.high, 341), np.sort(self.xs)[:: len(self.xs) // 60 + 1]]
        )

    def figure(self, clicks: bool = True) -> dict:
        fit, x, y = self.fit, self.x, self.y
        at, rows = x.plot(self.at), "Rows, by weight"
        traces = [dots("rows", "ink/0.75", rows, x.plot(self.xs), self.ys, marker_size(len(self.xs)) - 1, hover=True)]
        traces.append(self._veil())
        if "validation" in fit.data.held:
            held = fit.data.held["validation"]
            some = slice(None, None, len(held.y) // 500 + 1)
            traces.append(dots("held", "negative/0.7", "Validation", x.plot(held.X[some, 0]), held.y[some], 5, "x"))
        traces += [
            area("bell", "query/0.25", y=y.low + 0.14 * y.span * weights(BELL, 0, 1)),
            line("line", "plain", "Least squares", x.plot(x.ends), fit.line.predict(x.ends), width=1.5, dash="dash"),
        ]
        if self.band:
            traces.append(area("band", "curve/0.18", "95% band", x=np.r_[at, at[::-1]]))
        if self.compared:
            curves = remember((*fit.key, "compared", self.compared), lambda: fit.model.curves(self.at, self.compared))
            for k, (tau, curve) in enumerate(zip(self.compared, curves, strict=True)):
                colour = ("negative", "positive", "ascent", "newton", "query")[k % 5]
                traces.append(line(f"tau{k}", colour, f"τ = {number(tau)}", at, curve, 1.7, DASHES[k % 4]))
        traces += [
            line("far", "curve", x=at, width=1.5, dash="dot"),
            line("curve", "curve", "Local fit", at, width=2.5),
            line("local", "query", "At the query", width=2.5),
            dots("query", "query", size=11),
        ]
        return figure("The fit", traces, x, y, clicks, about=fit.data.title)

    def _veil(self) -> Trace:
        """Paper over the rows, thinner where they weigh more. Moving it shades any number of rows at once."""
        x, y = self.x.plot(self.x.ends), self.y.ends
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
            "fit.local.x": x.plot(query[:, None] + offsets),
            "fit.local.y": sum(theta[:, [power]] * offsets**power for power in range(theta.shape[1])),
            "fit.query.x": x.plot(query),
            "fit.query.y": theta[:, 0],
            "prediction": numbers(theta[:, 0]),
        }
        return frames | self._words(theta, *np.broadcast_arrays(tau, query)) | self.curve_frames(tau)

    def curve_frames(self, taus: Array) -> Frames:
        """All that depends on τ alone, so that moving the query reuses it."""

        def compute() -> Frames:
            model = self.fit.model
            curves = model.curves(self.at, taus)
            near = model.near(self.at, taus)
            # The dotted part overlaps its neighbours by a point, so that the curve has no gaps.
            far = ~(near & np.roll(near, 1, axis=1) & np.roll(near, -1, axis=1))
            frames = {"fit.curve.y": np.where(near, curves, np.nan), "fit.far.y": np.where(far, curves, np.nan)}
            if self.band:
                reach = model.bands(self.at, taus)
                frames["fit.band.y"] = np.hstack([curves + reach, (curves - reach)[:, ::-1]])
            return frames | bandwidth.error_frames(self.fit, taus)

        return remember((*self.fit.key, "curves", self.band, bool(self.fit.search), taus.tobytes()), compute)

    def _words(self, theta: Array, taus: Array, queries: Array) -> Frames:
        terms = ("θ₀", "θ₀ + θ₁q", "θ₀ + θ₁q + θ₂q²")[self.fit.model.degree]
        counted_in = " days since 1970" if self.x.dated else ""
        thetas = [vector(each) for each in about_zero(theta, queries)]
        formulas = [
            f"wᵢ = exp(−(xᵢ − q)² / (2τ²)),  with q = {number(query, 10)}{counted_in} and τ = {number(tau)}\n"
            f"θ = {shown} minimises Σ wᵢ (yᵢ − θᵀxᵢ)², and predicts {terms} = {number(value)}"
            for shown, tau, query, value in zip(
                thetas, taus.tolist(), queries.tolist(), theta[:, 0].tolist(), strict=True
            )
        ]
        return {"theta": thetas, "formula": formulas}


def curve_scene(view: View, fit: LocalFit) -> Scene:
    curve = CurveView(fit, view["band"], view["taus"])
    places = remember((*fit.key, "places"), lambda: stops.linear(curve.x.low, curve.x.high))
    for click in view.clicks:
        view.set(query=stops.nearest(places, curve.x.unplot(click.x)))
    query = view.or_else("query", stops.nearest(places, float(np.quantile(curve.xs, 0.45))))
    seconds = fit.model.cost(len(curve.at)) * (1 + 2 * curve.band)
    some = stops.logarithmic(*fit.model.tau_range, count=12)
    band_seconds = [curve.band * fit.model.errors_cost(taus) / len(taus) for taus in ([fit.tau], some)]
    notes = [
        *fit.notes,
        *sampling_note(len(fit.drawn), len(fit.data.train.y)),
        "The curve is dotted where no row is within 3τ.",
    ]
    if curve.band:
        notes.append(
            "The band is pointwise. It assumes independent noise of constant variance, and ignores the fit's bias."
        )
    return Scene(
        name="curve",
        key=(*fit.key, curve.band, bool(fit.search)),
        figures={"fit": curve.figure()} | bandwidth.error_figures(fit),
        sliders=[
            fit.bandwidth(seconds + band_seconds[1]),
            Slider(
                "query", "Query point q", places, query, show=curve.x.show, hint="as year-month-day" * curve.x.dated
            ),
        ],
        frames=curve.frames,
        texts=[
            *bandwidth.TEXTS,
            Text("readout", "prediction", "Prediction at q"),
            Text("readout", "theta", "Local θ"),
            Text("formula", "formula"),
        ],
        actions=bandwidth.actions(fit),
        notes=notes,
        layout="wide-narrow" if fit.search else "one",
        seconds=seconds + band_seconds[0],
    )
