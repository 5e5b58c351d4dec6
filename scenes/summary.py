"""A fit in words and in tables, for where there are no tabs of results: the report and the static site."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from core import DataError, Task
from core.wording import counted, listed, quoted
from scenes.data.parts import Data
from scenes.live import Scene
from scenes.logistic import calibration, inference, scoring
from scenes.logistic import results as logistic
from scenes.logistic.analysis import Analysis
from scenes.logistic.threshold import scored_part
from scenes.regression import results as regression
from scenes.regression.fit import LocalFit
from scenes.settings import Settings
from scenes.text import Columns, number
from scenes.work import OverBudget

MOST_ROWS = 300
LOCAL_FITS = ("a weighted mean", "a weighted straight line", "a weighted parabola")


class Results(NamedTuple):
    """The first of `rows` is the header."""

    title: str
    rows: list[list[str]]
    caption: str


class Summary(NamedTuple):
    """All of it is plain text, and some is the visitor's."""

    description: str
    tables: Sequence[Results] = ()
    charts: Sequence[Callable[[], Scene]] = ()  # without sliders, and made only for a report


def summary(page: str, settings: Settings, data: Data) -> Summary:
    features = [data.roles.transform(name).named(name) for name in data.roles.features]
    on = f"from {listed(features, most=8)}, fitted to {counted(len(data.train.y), 'row')} of {data.title}"
    if data.task == Task.regression:
        return _of_regression(settings, LocalFit.of(settings, data), on)
    analysis, train = Analysis.of(page, settings, data), data.train
    what = f"the probability that {quoted(train.target)} is {quoted((train.classes or ('0', '1'))[1])} {on}"
    tables: list[Results] = []
    with suppress(OverBudget, DataError):  # What takes too long is left out, and the rest still stands.
        tables.extend(_logistic_tables(analysis))
    plot = partial(calibration.calibration_scene, settings, analysis.classifier, scored_part(settings, data))
    is_scored = any(table.caption == calibration.ABOUT for table in tables)
    return Summary(_logistic_description(analysis, what), tables, [plot] * is_scored)


def _of_regression(settings: Settings, fit: LocalFit, on: str) -> Summary:
    tau, digits = settings[fit.setting], settings.digits
    description = (
        f"This is a locally weighted regression that predicts {quoted(fit.data.train.target)} {on}. Each prediction "
        f"comes from {LOCAL_FITS[fit.degree]}, in which a row counts for less the further away it is. The bandwidth is "
        f"{fit.stated(tau)}, {fit.unit}."
    )
    description += f" Outliers were discounted in {fit.passes}." * bool(fit.robust)
    description += " Each group has a curve of its own." * fit.by_group
    caption = "The local fit has other coefficients at every point. These are for one straight line. "
    line = _rows(regression.line_coefficients(fit), digits)
    tables = [Results("Least-squares coefficients", line, caption + regression.line_summary(fit, digits))]
    if fit.data.held:
        errors = {part.capitalize(): [fit.held_out_error(part, tau)] for part in fit.data.held}
        tables.append(
            Results("Scores", _rows(errors, digits), f"These are the local fit's mean {fit.error_kind} errors.")
        )
    return Summary(description, tables)


def _logistic_description(analysis: Analysis, what: str) -> str:
    if not (model := analysis.model):
        return f"This is a separate logistic regression at every point, which predicts {what}."
    description = f"This is a logistic regression that predicts {what}."
    description += f" It has every term up to degree {model.features.degree}." * (model.features.degree > 1)
    if model.features.extra:
        first, second = analysis.settings["term"]
        term = f"square of {quoted(first)}" if first == second else f"product of {listed([first, second])}"
        description += f" It also has the {term}."
    description += f" It has an L2 penalty of λ = {number(model.l2)}." * bool(model.l2)
    steps = (f"{moment.method.in_a_sentence} at step {moment.steps_taken:,}" for moment in analysis.moments)
    return f"{description} The charts show {' and '.join(steps) or analysis.name}."


def _logistic_tables(analysis: Analysis) -> Iterator[Results]:
    settings, model, digits = analysis.settings, analysis.model, analysis.settings.digits
    if model:
        rows = _rows(logistic.coefficients_to_read(settings, model, analysis.moments), digits)
        yield Results("Coefficients", rows, logistic.about_coefficients(settings, model))
    yield Results("Scores", _rows(scoring.scores(analysis.classifier, settings["threshold"]), digits), analysis.about)
    part = scored_part(settings, analysis.data)
    yield Results(
        f"Calibration on the {part} rows",
        _rows(calibration.by_tenths(analysis.classifier, part), digits),
        calibration.ABOUT,
    )
    if model and not model.l2:
        rows = _rows(inference.deviances(model), inference.digits_for_deviances(settings, model))
        yield Results("Deviance", rows, "The null deviance is that of the intercept alone.")
        yield Results(
            "Likelihood-ratio tests", _rows(inference.tests_to_read(model), digits), inference.about_tests(model)
        )


def _rows(columns: Columns, digits: int) -> list[list[str]]:
    lines = list(zip(*columns.values(), strict=True))
    cells = [[cell if isinstance(cell, str) else number(cell, digits) for cell in line] for line in lines[:MOST_ROWS]]
    more = [f"and {len(lines) - MOST_ROWS:,} more", *[""] * (len(columns) - 1)]
    return [list(columns), *cells, *[more] * (len(lines) > MOST_ROWS)]
