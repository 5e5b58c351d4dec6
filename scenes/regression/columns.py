"""Many columns with one τ: a slider steps through them, and a table has them all."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core import DataError, costs, progress
from core.arrays import Array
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
    for k, name in enumerate(names):
        with progress.stretch(k / len(names), (k + 1) / len(names)):
            progress.report(0)
            one = _fit_to(fit, name)
        yield one


def smoothed_columns(fit: LocalFit, tau: float) -> Columns:
    """x, and each column's curve at every row that has an x. A column that cannot be fitted is left empty."""
    table, (feature,) = fit.data.source.table(), fit.data.train.encodings
    x = feature.transform.apply(table.column(feature.name).numbers())
    rows = np.flatnonzero(np.isfinite(x))
    columns: Columns = {feature.name: table.column(feature.name).take(rows).cells()}
    for one in _each_fit(fit, list(_names(fit))):
        columns[one.data.roles.target] = np.full(len(rows), np.nan)
        with suppress(DataError):
            columns[one.data.roles.target] = one.y_transform.undo(one.model.predict(x[rows], tau))
    return columns


def columns_scene(settings: Settings, fit: LocalFit) -> Scene:
    names, chart = _names(fit), CurveChart.of(settings, fit)
    x, at = chart.x, chart.x.plot(chart.at)

    def words(name: str, taus: Array) -> Frames:
        lead = f"This is “{shortened(name)}”, number {names.index(name) + 1:,} of {len(names):,} columns"
        return {"verdict": [f"{lead} that all have {fit.symbol} = {number(tau)}." for tau in taus.tolist()]}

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
