"""Many columns with one τ: a slider steps through them, and a table has them all."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core import DataError, costs, progress
from core.arrays import Array
from core.datasets.transforms import Transform
from core.regression.fast.many_columns import smooth_columns
from scenes.data.series import series_of, with_target
from scenes.figures.style import Axis, figure
from scenes.live import Frames, Scene, Slider, Text, joined, stops
from scenes.regression import bandwidth
from scenes.regression.curve import CurveChart
from scenes.regression.fit import LocalFit
from scenes.settings import Settings
from scenes.text import Columns, number, shortened


def _names(fit: LocalFit) -> tuple[str, ...]:
    return series_of(fit.data.source, fit.data.chosen_roles)


def _fit_to(fit: LocalFit, name: str) -> LocalFit:
    return replace(fit, data=replace(fit.data, roles=with_target(fit.data.chosen_roles, name)))


def _each_fit(fit: LocalFit, names: list[str]) -> Iterator[LocalFit]:
    return (_fit_to(fit, name) for name in progress.each(names))


def smoothed_columns(fit: LocalFit, tau: float) -> Columns:
    """x, and each column's curve at every row that has an x. A column that cannot be fitted is left empty."""
    table, (feature,) = fit.data.source.table(), fit.data.train.encodings
    x = feature.transform.apply(table.column(feature.name).numbers())
    rows = np.flatnonzero(np.isfinite(x))
    together, columns = _smoothed_together(fit, x[rows], tau), dict[str, Array]()
    for one in _each_fit(fit, [name for name in _names(fit) if name not in together]):
        with suppress(DataError):
            columns[one.data.roles.target] = one.model.predict(x[rows], tau)
    columns, blank = together | columns, np.full(len(rows), np.nan)
    how = "" if fit.y_transform is Transform.none else f", smoothed as its {fit.y_transform.noun}"
    smoothed = {name + how: fit.y_transform.undo(columns.get(name, blank)) for name in _names(fit)}
    return {feature.name: table.column(feature.name).take(rows).cells()} | smoothed


def _smoothed_together(fit: LocalFit, at: Array, tau: float) -> dict[str, Array]:
    """The columns with values in the same rows as the one that is shown, if one run for all of them is quicker."""
    table, train, m = fit.data.source.table(), fit.data.train, len(fit.data.train.y)
    apart = len(_names(fit)) * (fit.model.cost(len(at)) + costs.another_column(m))
    if fit.by_span or fit.robust or costs.plain_fits(m, 1, fit.degree + 1, len(at)) > apart:
        return {}
    values = {name: fit.y_transform.apply(table.column(name).values) for name in _names(fit)}
    filled, rows = np.isfinite(values[fit.data.roles.target]), fit.data.parts().rows["training"].numbers - 1
    alike = {name: column[rows] for name, column in values.items() if (np.isfinite(column) == filled).all()}
    smoothed = smooth_columns(train.X[:, 0], np.column_stack(list(alike.values())), at, tau, fit.degree, train.weights)
    return dict(zip(alike, smoothed.T, strict=True))


def columns_scene(settings: Settings, fit: LocalFit) -> Scene:
    names, chart = _names(fit), CurveChart.of(settings, fit)
    x, at = chart.x, chart.x.plot(chart.at)

    def words(name: str, taus: Array) -> Frames:
        lead = f"This is curve {names.index(name) + 1:,} of {len(names):,}, which the table calls “{shortened(name)}”."
        return {"verdict": [f"{lead} All have {fit.symbol} = {number(tau)}." for tau in taus.tolist()]}

    def picture(one: LocalFit, tau: Array) -> Frames:
        """All of it on this chart's own x, and blank if the column cannot be fitted."""
        try:
            train, drawn = one.data.train, one.data.drawn()
            rows = {"fit.rows.x": x.plot(train.X[drawn, 0]), "fit.rows.y": train.y[drawn]}
            return rows | replace(chart, fit=one, on=fit).curve_frames(tau) | words(one.data.roles.target, tau)
        except DataError as error:
            blank: Frames = {name: np.full(len(at), np.nan) for name in picture(fit, tau)}
            return blank | {"verdict": [f"“{shortened(one.data.roles.target)}” cannot be smoothed. {error}"]}

    def frames(column: Array, **widths: Array) -> Frames:
        tau = widths[fit.setting]
        if len(column) == 1:
            return chart.curve_frames(tau) | words(fit.data.roles.target, tau)
        return joined([picture(one, tau) for one in _each_fit(fit, [names[int(k) - 1] for k in column])])

    seconds = chart.seconds(stops.logarithmic(*fit.model.tau_range, count=12))
    layers = [chart.row_layers()[0] | {"name": "Rows"}, *chart.curve_layers()]
    y = Axis.of_target(fit.data.train, chart.ys)
    return Scene(
        name="columns",
        settings=settings,
        data=fit.data,
        figures={"fit": figure("One of many columns", layers, x, replace(y, title="y"), about=fit.data.title)},
        sliders=[
            bandwidth.slider(settings, fit, seconds),
            Slider.of(
                settings,
                "column",
                np.arange(1.0, len(names) + 1),
                seconds=seconds + costs.another_column(len(fit.data.train.y)),
                show="{:,.0f}".format,
                plays_to=len(names),
            ),
        ],
        frames=frames,
        texts=[Text("sentence", "verdict")],
        actions=bandwidth.actions(fit),
        notes=[*chart.notes, "The tabs below are about the column that is shown. Download has them all, smoothed."],
        seconds=seconds,
    )
