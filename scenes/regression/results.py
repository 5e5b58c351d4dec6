"""The tables and the chart under the local regression scene."""

from dataclasses import replace

import numpy as np

from core.arrays import Array
from core.datasets.transforms import Transform
from scenes.data.ranges import outside
from scenes.data.sampling import sampling_note
from scenes.figures.points import Looks, marker_size
from scenes.figures.style import Axis, dots, figure, line
from scenes.live import Scene, stops
from scenes.regression.fit import LocalFit
from scenes.settings import Settings
from scenes.text import Columns, number, numbers
from scenes.wording import FAR
from scenes.work import remembered, run

CHOICES = 40


def predictions(fit: LocalFit, tau: float, band: bool, X: Array) -> Columns:
    local, undo = fit.predict(X, tau), fit.y_transform.undo
    columns: Columns = {"prediction": undo(local)}
    if band and not fit.robust:
        reach = run(lambda: fit.model.band(X, tau), "Predicting", fit.model.errors_cost(tau) + fit.model.cost(len(X)))
        columns |= {"95% from": undo(local - reach), "95% to": undo(local + reach)}
    caution = np.where(run(lambda: fit.model.near(X, tau), "Predicting"), outside(fit.data.train, X), FAR)
    caution = np.where(np.isnan(local), "its group has no curve", caution)
    return columns | {"least squares": undo(fit.line.predict(X)), "caution": caution}


@remembered("Scoring", lambda fit, taus: fit.model.errors_cost(taus))
def scores(fit: LocalFit, taus: tuple[float, ...]) -> Columns:
    training, loo, freedom = fit.model.mean_errors(np.array(taus)).tolist()
    columns: Columns = {"Span" if fit.by_span else "τ": taus, "Training": training, "Leave-one-out": loo}
    columns |= {part.capitalize(): [fit.held_out_error(part, tau) for tau in taus] for part in fit.data.held}
    return columns | {"Degrees of freedom": freedom}


def winner(table: Columns) -> tuple[int, str]:
    """The row of the `scores` with the lowest error on rows that it was not fitted to, and which error that is.

    Test rows never choose.
    """
    error = "Validation" if "Validation" in table else "Leave-one-out"
    return int(np.nan_to_num(table[error], nan=np.inf).argmin()), error.lower()


def best_on_validation(fit: LocalFit, listed: tuple[float, ...]) -> float:
    taus = listed or stops.logarithmic(*fit.model.tau_range, count=CHOICES).tolist()
    return min(taus, key=lambda tau: fit.held_out_error("validation", tau))


def line_coefficients(fit: LocalFit) -> Columns:
    names = ["Intercept", *fit.data.train.features]
    return {"Term": names, "θ": fit.line.theta, "Standard error": fit.line.standard_errors}


def line_summary(fit: LocalFit, digits: int) -> str:
    line = fit.line
    sigma, explained, value = numbers([line.sigma, line.r_squared, line.log_likelihood], digits)
    summary = f"σ = {sigma}, R² = {explained}, ℓ = {value}."
    for part, rows in fit.data.held.items():
        error = np.average((rows.y - line.predict(rows.X)) ** 2, weights=rows.weights)
        summary += f" The mean squared {part} error is {number(float(error), digits)}."
    return summary + " Dates count days since 1970." * any(fit.data.train.dates)


@remembered("Predicting", lambda fit, tau: fit.model.cost(len(fit.data.drawn())))
def _fitted_on_the_chart(fit: LocalFit, tau: float) -> Array:
    return fit.model.predict(fit.data.train.X[fit.data.drawn()], tau)


def residuals_scene(settings: Settings, fit: LocalFit) -> Scene:
    train, tau = fit.data.train, settings[fit.setting]
    fitted = _fitted_on_the_chart(fit, tau)
    known = ~np.isnan(fitted)  # A group may have no curve.
    drawn, fitted = fit.data.drawn()[known], fitted[known]
    residuals = train.y[drawn] - fitted
    if len(fit.columns) == 1:
        across = train.X[drawn, fit.columns[0]]
        x = Axis.of(train, fit.columns[0], across)
    else:
        across, x = fitted, replace(Axis.of_target(train, fitted), title="Fitted")
    layers = [
        line("zero", "plain", None, x.plot(x.ends), [0, 0], 1.5, "dash"),
        Looks.of(fit.data, drawn).applied(
            dots("rows", "curve/0.7", None, x.plot(across), residuals, marker_size(len(drawn)) - 1)
        ),
    ]
    y = Axis.around(
        "y − ŷ" if fit.y_transform is Transform.none else f"Residual of {fit.y_transform.named('y')}",
        np.r_[residuals, -residuals],
    )
    return Scene(
        name="residuals",
        settings=settings,
        data=fit.data,
        figures={"residuals": figure(f"Residuals at {fit.symbol} = {number(tau)}", layers, x, y)},
        sliders=[],
        frames=dict,
        notes=sampling_note(len(drawn), len(train.y)),
        layout="small",
    )
