"""Several features: a map of the fit for two, and fitted against observed for more."""

from dataclasses import replace

import numpy as np

from core import Scaling
from core.arrays import Array
from core.datasets.transforms import Transform
from scenes.data.sampling import MOVING_POINTS, sampling_note
from scenes.figures.points import Looks, marker_size
from scenes.figures.style import Axis, area, dots, figure, line
from scenes.live import Frames, Scene, Slider, Text
from scenes.regression import bandwidth, discounted, shading
from scenes.regression.fit import LocalFit
from scenes.regression.queries import predictions, query_axes
from scenes.settings import Settings
from scenes.text import for_plotly, shortened, vector

LEVELS = 7
CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 41))


def _distance_note(fit: LocalFit) -> str:
    return f"Distances use {'standardised' if fit.standardise else 'raw'} features."


def _colour_range(target: Array) -> Array:
    """Nearly all of the rows, or all of them if those are one value."""
    bulk = np.quantile(target, [0.02, 0.98])
    return Axis.around("", bulk if bulk[0] < bulk[1] else target, margin=0).ends


def map_scene(settings: Settings, fit: LocalFit) -> Scene:
    train, model, axes = fit.data.train, fit.one_model, query_axes(fit)
    X, target = train.X[fit.data.drawn()], train.y[fit.data.drawn()]
    x, y = (each.axis for each in axes.values())
    looks = Looks.of(fit.data, fit.data.drawn())
    low, high = _colour_range(target).tolist()
    bands = {f"above{k}": (level, np.inf) for k, level in enumerate(np.linspace(low, high, LEVELS + 2)[1:-1])}

    rows = dots("rows", "ink", None, x.plot(X[:, 0]), y.plot(X[:, 1]), marker_size(len(X)))
    # The scale repeats the tint that the stacked regions reach, so a row that the map predicts well blends in.
    scale = [[k / LEVELS, f"@curve/{1 - 0.86**k:.3f}"] for k in range(LEVELS + 1)]
    bar = {
        "thickness": 10,
        "outlinewidth": 0,
        "title": {"text": for_plotly(shortened(train.roles.target)), "side": "right"},
    }
    if fit.y_transform is not Transform.none:
        ticks = Axis("", low, high, transform=fit.y_transform).transformed_ticks()
        bar |= {"tickvals": list(ticks), "ticktext": list(ticks.values())}
    rows["marker"] |= {"color": target, "colorscale": scale, "cmin": low, "cmax": high, "colorbar": bar}
    rows["marker"]["line"] = {"color": "@ink/0.5", "width": 0.5}
    layers = [
        *(area(uid, "curve/0.14") for uid in bands),
        looks.applied(rows),
        *discounted.layers(fit),
        line("reach", "query"),
        dots("query", "query", size=11),
    ]

    unit = Scaling.of(train.X, train.weights).scale if model.standardise else np.ones(2)

    def frames(query: Array, query2: Array, **widths: Array) -> Frames:
        tau, query, query2 = widths[fit.setting], x.transform.apply(query), y.transform.apply(query2)
        queries = np.column_stack(np.broadcast_arrays(query, query2))
        theta = model.local_fits(queries, tau[0]) if len(queries) > 1 else model.local_fits_over(queries, tau)
        circle = model.widths(queries, tau).reshape(-1, 1) * CIRCLE
        rings = discounted.frames(fit, tau, fit.data.drawn(), x.plot(X[:, 0]), y.plot(X[:, 1]))
        return (shading.regions(fit, bands, tau) | rings | bandwidth.error_frames(fit, tau, settings.digits)) | {
            "fit.reach.x": x.plot(query[:, None] + unit[0] * circle.real),
            "fit.reach.y": y.plot(query2[:, None] + unit[1] * circle.imag),
            "fit.query.x": x.plot(query),
            "fit.query.y": y.plot(query2),
            "prediction": predictions(fit, model, theta[:, 0], queries, tau, settings.digits),
            "slopes": [vector(each[1:3], settings.digits) if model.degree else "–" for each in theta],
        }

    queries = [
        Slider.of(
            settings,
            key,
            each.stops,
            label=f"Query point: {shortened(each.axis.title, 24)}",
            seconds=model.cost(1),
            show=each.axis.show,
        )
        for key, each in axes.items()
    ]
    ring = f"The line round the query point is {'the edge of its window' if fit.by_span else 'one τ from it'}."
    return Scene(
        name="map",
        settings=settings,
        data=fit.data,
        also=(bool(fit.search),),
        figures={"fit": figure("The fit, as a map", layers, x, y, True, fit.data.title)} | bandwidth.error_figures(fit),
        sliders=[bandwidth.slider(settings, fit, shading.frame_seconds(fit)), *queries],
        frames=frames,
        texts=[
            *bandwidth.TEXTS,
            Text("readout", "prediction", "Prediction at q", "query"),
            Text("readout", "slopes", "Local slopes", "query"),
        ],
        actions=bandwidth.actions(fit),
        notes=[*fit.notes, *sampling_note(len(X), len(train.y)), *looks.notes(), _distance_note(fit), ring],
        layout="wide-narrow" if fit.search else "one",
        seconds=shading.map_seconds(fit) + model.passes_cost(),
    )


def agreement_scene(settings: Settings, fit: LocalFit) -> Scene:
    train = fit.data.train
    rows = fit.data.drawn(MOVING_POINTS)
    x = replace(Axis.of_target(train, train.y[rows]), title=f"Observed {train.roles.target}")
    y = replace(x, title="Fitted")
    layers = [
        line("equal", "plain", None, x.ends, x.ends, 1.5, "dash"),
        Looks.of(fit.data, rows).applied(dots("rows", "curve/0.7", x=train.y[rows], size=6)),
        *discounted.layers(fit),
    ]

    def frames(**widths: Array) -> Frames:
        tau = widths[fit.setting]
        fitted = fit.one_model.curves(train.X[rows], tau)
        rings = discounted.frames(fit, tau, rows, train.y[rows], fitted)
        return {"fit.rows.y": fitted} | rings | bandwidth.error_frames(fit, tau, settings.digits)

    seconds = fit.model.cost(len(rows)) + fit.model.passes_cost()
    return Scene(
        name="agreement",
        settings=settings,
        data=fit.data,
        also=(bool(fit.search),),
        figures={"fit": figure("Fitted against observed", layers, x, y, about=fit.data.title)}
        | bandwidth.error_figures(fit),
        sliders=[bandwidth.slider(settings, fit, seconds)],
        frames=frames,
        texts=bandwidth.TEXTS,
        actions=bandwidth.actions(fit),
        notes=[*fit.notes, *sampling_note(len(rows), len(train.y)), _distance_note(fit)],
        layout="wide-narrow" if fit.search else "one",
        seconds=seconds,
    )
