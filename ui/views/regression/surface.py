"""Several features: a map of the fit for two, and fitted against observed for more."""

import numpy as np

from core.arrays import Array
from ui.figures import maps
from ui.figures.points import MOVING_POINTS, drawn_rows, marker_size, sampling_note
from ui.figures.style import Axis, area, dots, figure, line
from ui.scene import Frames, Scene, Slider, Text, stops
from ui.state.view import View
from ui.text import for_plotly, number, numbers, shortened, vector
from ui.views.regression import bandwidth
from ui.views.regression.fit import LocalFit
from ui.work import remember

LEVELS = 7
CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 41))


def surface_scene(view: View, fit: LocalFit) -> Scene:
    return _map_scene(view, fit) if fit.data.train.X.shape[1] == 2 else _agreement_scene(fit)


def _distance_note(fit: LocalFit) -> str:
    return f"Distances use {'standardised' if fit.model.standardise else 'raw'} features."


def _map_scene(view: View, fit: LocalFit) -> Scene:
    train, model = fit.data.train, fit.model
    X, target = train.X[fit.drawn], train.y[fit.drawn]
    x, y = (Axis.around(train.features[j], X[:, j], train.dates[j]) for j in (0, 1))
    at = maps.grid(x, y, next((count for count in (41, 31) if model.cost(count**2) < 0.05), 21))
    low, high = Axis.around("", np.quantile(target, [0.02, 0.98]), margin=0).ends.tolist()
    bands = {f"above{k}": (level, np.inf) for k, level in enumerate(np.linspace(low, high, LEVELS + 2)[1:-1])}

    rows = dots("rows", "ink", None, x.plot(X[:, 0]), y.plot(X[:, 1]), marker_size(len(X)), hover=True)
    # The scale repeats the tint that the stacked regions reach, so a row that the map predicts well blends in.
    scale = [[k / LEVELS, f"@curve/{1 - 0.86**k:.3f}"] for k in range(LEVELS + 1)]
    bar = {"thickness": 10, "outlinewidth": 0, "title": {"text": for_plotly(shortened(train.target)), "side": "right"}}
    rows["marker"] |= {"color": target, "colorscale": scale, "cmin": low, "cmax": high, "colorbar": bar}
    rows["marker"]["line"] = {"color": "@ink/0.5", "width": 0.5}
    traces = [
        *(area(uid, "curve/0.14") for uid in bands),
        rows,
        line("reach", "query"),
        dots("query", "query", size=11),
    ]

    places = [stops.linear(axis.low, axis.high) for axis in (x, y)]
    for click in view.clicks:
        view.set(query=stops.nearest(places[0], x.unplot(click.x)), query2=stops.nearest(places[1], y.unplot(click.y)))
    unit = train.X.std(axis=0) if model.standardise else np.ones(2)

    def frames(tau: Array, query: Array, query2: Array) -> Frames:
        queries = np.column_stack(np.broadcast_arrays(query, query2))
        theta = model.local_fits(queries, tau[0]) if len(queries) > 1 else model.local_fits_over(queries, tau)
        circle = tau[:, None] * CIRCLE
        regions = remember(
            (*fit.key, "map", tau.tobytes()), lambda: maps.region_frames("fit", model.curves(at, tau), x, y, bands, {})
        )
        return (regions | bandwidth.error_frames(fit, tau)) | {
            "fit.reach.x": x.plot(query[:, None] + unit[0] * circle.real),
            "fit.reach.y": y.plot(query2[:, None] + unit[1] * circle.imag),
            "fit.query.x": x.plot(query),
            "fit.query.y": y.plot(query2),
            "prediction": numbers(theta[:, 0]),
            "slopes": [vector(each[1:3]) if model.degree else "–" for each in theta],
        }

    seconds = model.cost(len(at)) + 1e-3
    queries = [
        Slider(name, f"Query point {label}", p, view.or_else(name, float(p[len(p) // 2])), model.cost(1), axis.show)
        for name, label, p, axis in zip(("query", "query2"), ("q₁", "q₂"), places, (x, y), strict=True)
    ]
    ring = f"The ring is one τ from the query. The colour deepens from {number(low, 3)} to {number(high, 3)}."
    return Scene(
        name="map",
        key=(*fit.key, bool(fit.search)),
        figures={"fit": figure("The fit, as a map", traces, x, y, True, fit.data.title)} | bandwidth.error_figures(fit),
        sliders=[fit.bandwidth(seconds), *queries],
        frames=frames,
        texts=[
            *bandwidth.TEXTS,
            Text("readout", "prediction", "Prediction at q"),
            Text("readout", "slopes", "Local slopes"),
        ],
        actions=bandwidth.actions(fit),
        notes=[*fit.notes, *sampling_note(len(X), len(train.y)), _distance_note(fit), ring],
        layout="wide-narrow" if fit.search else "one",
        seconds=seconds,
    )


def _agreement_scene(fit: LocalFit) -> Scene:
    train = fit.data.train
    rows = drawn_rows(train.y[:, None], most=MOVING_POINTS)
    x = Axis.around(f"Observed {train.target}", train.y[rows])
    y = Axis("Fitted", x.low, x.high)
    traces = [
        line("equal", "plain", None, x.ends, x.ends, 1.5, "dash"),
        dots("rows", "curve/0.7", x=train.y[rows], size=6),
    ]
    seconds = fit.model.cost(len(rows))
    return Scene(
        name="agreement",
        key=(*fit.key, bool(fit.search)),
        figures={"fit": figure("Fitted against observed", traces, x, y, about=fit.data.title)}
        | bandwidth.error_figures(fit),
        sliders=[fit.bandwidth(seconds)],
        frames=lambda tau: {"fit.rows.y": fit.model.curves(train.X[rows], tau)} | bandwidth.error_frames(fit, tau),
        texts=bandwidth.TEXTS,
        actions=bandwidth.actions(fit),
        notes=[*fit.notes, *sampling_note(len(rows), len(train.y)), _distance_note(fit)],
        layout="wide-narrow" if fit.search else "one",
        seconds=seconds,
    )
