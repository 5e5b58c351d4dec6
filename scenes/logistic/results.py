"""The tables under the logistic scenes."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from core import DataError, accuracy, costs, logit, logits, mean_loss, sigmoid, wald
from core.arrays import Array
from scenes.logistic.model import Features, Model
from scenes.logistic.paths import Moment
from scenes.text import DIGITS, Columns, number, p_value, theta_name
from scenes.work import remembered

ITERATES_SECONDS = 0.5  # for the table on the page; the download has every row


def predictions(model: Model, theta: Array, threshold: float, X: Array) -> Columns:
    z, names = model.logits(X, theta), np.array(model.data.train.classes)
    columns: Columns = {"P(y = 1)": sigmoid(z), "Called": names[(z >= logit(threshold)) * 1]}
    if model.has_maximum:
        columns["P(y = 1) at the maximum"] = sigmoid(model.logits(X, model.terrain.best.theta))
    return columns


def coefficients(model: Model, moments: Iterable[Moment]) -> Columns:
    """Of the best fit. Under separation there is none, so they are where each method has got to."""
    best = model.best
    columns: Columns = {"Term": ["Intercept", *model.names]}
    if not best.has_maximum:
        return columns | {
            f"θ, {moment.method.title} at step {moment.row:,}": model.map.to_data_units(moment.theta)
            for moment in moments
        }
    columns["θ"] = best.theta
    if not model.l2:
        tests = wald(best)
        columns |= {"Standard error": best.standard_errors, "z": tests.z, "p": tests.p}
        columns |= {"95% from": tests.low, "95% to": tests.high}
        odds = {"Odds ratio": tests.odds_ratio, "Odds from": tests.odds_low, "Odds to": tests.odds_high}
        columns |= {name: np.r_[np.nan, values[1:]] for name, values in odds.items()}  # The intercept has none.
    return columns


def coefficients_to_read(model: Model, moments: Sequence[Moment], digits: int = DIGITS) -> Columns:
    """With p rounded, and with θ named apart from the one on the chart while they differ."""
    columns = coefficients(model, moments)
    if "p" in columns:
        columns["p"] = [p_value(p) for p in columns["p"]]
    for name in columns.keys() & {"Odds ratio", "Odds from", "Odds to"}:
        columns[name] = [_ratio(value, digits) for value in columns[name].tolist()]
    arrived = all(moment.over and moment.trace.outcome == "converged" for moment in moments)
    return {name + " at the maximum" * (name == "θ" and not arrived): values for name, values in columns.items()}


def _ratio(value: float, digits: int) -> str:
    """Near 1, the digits that matter are those after the run of zeros or nines."""
    leading = -math.log10(abs(value - 1)) if 0 < abs(value - 1) < 0.01 else 0
    return number(value, max(digits, min(int(leading) + 3, 15)))


def about_coefficients(model: Model, digits: int) -> str:
    if not model.has_maximum:
        return "Separated classes have no best θ, so there are no standard errors, tests or odds ratios."
    if model.terrain.best.outcome == "unfinished":
        return "The maximum could not be found, so this is only where the search for it stopped."
    if model.l2:
        return "These are for the maximum. A penalty pulls θ towards zero, so there are no standard errors or tests."
    return (
        f"These are for the maximum, where ℓ = {number(model.ceiling, digits)}. Tests and 95% intervals use Wald's z."
    )


@remembered("Scoring")
def scores(features: Features, theta: Array, threshold: float) -> Columns:
    lines = []
    for part, rows in features.data.parts().datasets.items():
        X = features.map.apply(rows.X)
        right = accuracy(X, rows.y, theta[None], threshold, rows.weights)[0]
        lines.append([part.capitalize(), f"{len(rows.y):,}", right, mean_loss(logits(X, theta), rows.y, rows.weights)])
    return dict(zip(("Part", "Rows", "Accuracy", "Mean loss"), zip(*lines, strict=True), strict=True))


def iterates_shown(model: Model) -> int:
    m, n = model.features.shape
    return max(10, int(min(ITERATES_SECONDS / costs.log_likelihood(m, n), 5e5 / (n + 1))))


def iterates(model: Model, moments: Iterable[Moment], most: int | None = None) -> Columns:
    """Each method's steps up to the slider's, or its first `most`, with θ in the data's units."""
    parts = []
    for moment in sorted(moments, key=lambda moment: not moment.method.few_steps):
        steps = moment.trace.take(slice(min(moment.row + 1, most or moment.row + 1)))
        thetas = model.map.to_data_units(steps.thetas)
        part: Columns = {"Step": steps.steps, "Method": [moment.method.title] * len(thetas)}
        part |= {theta_name(j): column for j, column in enumerate(thetas.T)}
        part |= {
            model.symbol: _values(model, steps.thetas),
            "‖∇ℓ‖": np.linalg.norm(moment.trace.whole_gradients(slice(len(thetas))), axis=1),
        }
        parts.append(part | {"Halvings": steps.halvings})
    names = [name for name in parts[0] if name != "Halvings" or any(each.method.few_steps for each in moments)]
    return {name: np.concatenate([part[name] for part in parts]) for name in names}


@remembered("Listing the steps")
def _values(model: Model, thetas: Array) -> Array:
    return model.problem.log_likelihoods(thetas)


def at_theta(model: Model, typed: tuple[float, ...]) -> tuple[Columns, Columns]:
    """ℓ, and then its gradient, at a θ in the data's units."""
    if len(typed) != (size := model.problem.n + 1):
        raise DataError(f"θ needs {size:,} numbers here, the intercept first, and {len(typed):,} were typed.")
    theta = model.map.from_data_units(np.array(typed))
    value, gradient = float(model.problem.log_likelihood(theta)), model.problem.gradient(theta)
    loss = -(value + float(model.problem.penalty_at(theta))) / model.m
    values: Columns = {model.symbol: [value], "Mean loss, −ℓ/m": [loss]}
    if model.l2:
        values["With the penalty"] = [-value / model.m]
    gradient = model.map.gradient_in_data_units(gradient)
    return values, {"Term": ["Intercept", *model.names], "∂ℓ/∂θ": gradient, "Of the mean loss": -gradient / model.m}
