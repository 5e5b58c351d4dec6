"""A fit in words and in tables, for where there are no tabs of results: the report and the static site."""

from collections.abc import Sequence
from typing import NamedTuple

from core import Task
from core.wording import counted, listed, quoted
from scenes.data.parts import Data
from scenes.logistic import results as logistic
from scenes.logistic.page import all_racers, one_method
from scenes.regression import results as regression
from scenes.regression.fit import LocalFit
from scenes.settings import Settings
from scenes.text import Columns, number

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


def summary(page: str, settings: Settings, data: Data) -> Summary:
    train = data.train
    on = f"from {listed(list(data.roles.features), most=8)}, fitted to {counted(len(train.y), 'row')} of {data.title}"
    if data.task == Task.regression:
        fit = LocalFit.of(settings, data)
        description = (
            f"This is a locally weighted regression that predicts {quoted(train.target)} {on}. Each prediction comes "
            f"from {LOCAL_FITS[fit.degree]}, in which a row counts for less the further away it is. The bandwidth is "
            f"τ = {number(settings['tau'])}, in {fit.unit}."
        )
        caption = "The local fit has other coefficients at every point. These are for one straight line. "
        line = _rows(regression.line_coefficients(fit), settings.digits)
        tables = [Results("Least-squares coefficients", line, caption + regression.line_summary(fit, settings.digits))]
        if data.held:
            errors = {part.capitalize(): [fit.held_out_error(part, settings["tau"])] for part in data.held}
            tables.append(
                Results("Scores", _rows(errors, settings.digits), "These are the local fit's mean squared errors.")
            )
        return Summary(description, tables)

    what = f"the probability that {quoted(train.target)} is {quoted((train.classes or ('0', '1'))[1])} {on}"
    if page == "logistic_regression" and settings["local"]:
        return Summary(f"This is a separate logistic regression at every point, which predicts {what}.")
    contest = (one_method if page == "logistic_regression" else all_racers)(settings, data)
    model, moments = contest.model, list(contest.moments.values())
    description = f"This is a logistic regression that predicts {what}."
    description += f" It has every term up to degree {settings['degree']}." * (settings["degree"] > 1)
    description += f" It has an L2 penalty of λ = {number(model.l2)}." * bool(model.l2)
    steps = (f"{moment.method.in_a_sentence} at step {moment.steps_taken:,}" for moment in moments)
    description += f" The charts show {' and '.join(steps)}."
    rows = _rows(logistic.coefficients_to_read(model, moments, settings.digits), settings.digits)
    tables = [Results("Coefficients", rows, logistic.about_coefficients(model, settings.digits))]
    if data.held:
        scores = _rows(logistic.scores(model.features, moments[-1].theta, settings["threshold"]), settings.digits)
        about = (
            f"These are for {moments[-1].method.in_a_sentence}, with a threshold of {number(settings['threshold'])}."
        )
        tables.append(Results("Scores", scores, about))
    return Summary(description, tables)


def _rows(columns: Columns, digits: int) -> list[list[str]]:
    lines = list(zip(*columns.values(), strict=True))
    cells = [[cell if isinstance(cell, str) else number(cell, digits) for cell in line] for line in lines[:MOST_ROWS]]
    more = [f"and {len(lines) - MOST_ROWS:,} more", *[""] * (len(columns) - 1)]
    return [list(columns), *cells, *[more] * (len(lines) > MOST_ROWS)]
