"""The tables and the chart under the local regression scene."""

import numpy as np

from core.arrays import Array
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


def predictions(fit: LocalFit, tau: float, X: Array) -> Columns:
    local = fit.predict(X, tau)
    caution = np.where(run(lambda: fit.model.near(X, tau), "Predicting"), "", FAR)
    return {"prediction": local, "least squares": fit.line.predict(X), "caution": caution}


@remembered("Scoring", lambda fit, taus: fit.model.errors_cost(taus))
def scores(fit: LocalFit, taus: tuple[float, ...]) -> Columns:
    errors = fit.model.errors_over(taus)
    columns: Columns = {"τ": taus, "Training": [e.training for e in errors], "Leave-one-out": [e.loo for e in errors]}
    columns |= {part.capitalize(): [fit.held_out_error(part, tau) for tau in taus] for part in fit.data.held}
    return columns | {"Degrees of freedom": [e.degrees_of_freedom for e in errors]}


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
    train, drawn, tau = fit.data.train, fit.data.drawn(), settings["tau"]
    fitted, alone = _fitted_on_the_chart(fit, tau), len(train.features) == 1
    residuals, across = train.y[drawn] - fitted, train.X[drawn, 0] if alone else fitted
    x = Axis.around(train.features[0] if alone else "Fitted", across, alone and train.dates[0])
    layers = [
        line("zero", "plain", None, x.plot(x.ends), [0, 0], 1.5, "dash"),
        Looks.of(fit.data, drawn).applied(
            dots("rows", "curve/0.7", None, x.plot(across), residuals, marker_size(len(drawn)) - 1)
        ),
    ]
    y = Axis.around("y − ŷ", np.r_[residuals, -residuals])
    return Scene(
        name="residuals",
        settings=settings,
        data=fit.data,
        figures={"residuals": figure(f"Residuals at τ = {number(tau)}", layers, x, y)},
        sliders=[],
        frames=dict,
        notes=sampling_note(len(drawn), len(train.y)),
        layout="small",
    )
