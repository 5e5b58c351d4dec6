"""The tables under the logistic scenes."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from core import DataError, costs, wald
from core.arrays import Array
from scenes.logistic.inference import by_profile, intervals
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment
from scenes.settings import Settings
from scenes.text import Columns, number, p_value, theta_name
from scenes.work import remembered

ITERATES_SECONDS = 0.5  # for the table on the page; the download has every row


def coefficients(settings: Settings, model: Model, moments: Iterable[Moment]) -> Columns:
    """Of the best fit. Under separation there is none, so they are where each method has got to."""
    best, (low, high) = model.best, intervals(settings, model).T
    columns: Columns = {"Term": ["Intercept", *model.names]}
    ends = {"95% from": low, "95% to": high}
    if not best.has_maximum:
        for moment in moments:
            columns[f"θ, {moment.method.title} at step {moment.row:,}"] = model.map.to_data_units(moment.theta)
        return columns | (ends if by_profile(settings, model) else {})
    columns["θ"] = best.theta
    if not model.l2:
        tests = wald(best)
        columns |= {"Standard error": best.standard_errors, "z": tests.z, "p": tests.p} | ends
        with np.errstate(over="ignore"):
            odds = {"Odds ratio": tests.odds_ratio, "Odds from": np.exp(low), "Odds to": np.exp(high)}
        columns |= {name: np.r_[np.nan, values[1:]] for name, values in odds.items()}  # The intercept has none.
    return columns


def coefficients_to_read(settings: Settings, model: Model, moments: Sequence[Moment]) -> Columns:
    """With p rounded, and with θ named apart from the one on the chart while they differ."""
    columns = coefficients(settings, model, moments)
    if "p" in columns:
        columns["p"] = [p_value(p) for p in columns["p"]]
    for name in columns.keys() & {"Odds ratio", "Odds from", "Odds to"}:
        columns[name] = [_ratio(value, settings.digits) for value in columns[name].tolist()]
    arrived = all(moment.over and moment.trace.outcome == "converged" for moment in moments)
    return {name + " at the maximum" * (name == "θ" and not arrived): values for name, values in columns.items()}


def _ratio(value: float, digits: int) -> str:
    """Near 1, the digits that matter are those after the run of zeros or nines."""
    leading = -math.log10(abs(value - 1)) if 0 < abs(value - 1) < 0.01 else 0
    return number(value, max(digits, min(int(leading) + 3, 15)))


def about_coefficients(settings: Settings, model: Model) -> str:
    profiled = by_profile(settings, model)
    if not model.has_maximum:
        text = "Separated classes have no best θ, so there are no standard errors or odds ratios. Firth's fit has both."
        return text + " The intervals are profile ones, which can be endless." * profiled
    if model.fit.outcome == "unfinished":
        return "The maximum could not be found, so this is only where the search for it stopped."
    if model.l2:
        return "These are for the maximum. A penalty pulls θ towards zero, so there are no standard errors or tests."
    where = "Firth's fit" if model.firth else f"the maximum, where ℓ = {number(model.ceiling, settings.digits)}"
    if profiled:
        return (
            f"These are for {where}. The 95% intervals are profile ones. p uses Wald's z, which can disagree with them."
        )
    return f"These are for {where}. Tests and 95% intervals use Wald's z."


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
