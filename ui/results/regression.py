"""The tabs under the local regression chart."""

import numpy as np
import pandas as pd
import streamlit as st

from core.arrays import Array
from ui.figures.points import marker_size, sampling_note
from ui.figures.style import Axis, dots, figure, line
from ui.page import Page
from ui.results.downloads import download_tab
from ui.results.script import local_script
from ui.results.tables import show_table
from ui.results.tabs import data_tab, predict_tab, show_tabs
from ui.scene import Scene, stops
from ui.state.view import View
from ui.text import number
from ui.views.regression.fit import LocalFit
from ui.work import remember, run


def regression_tabs(page: Page, fit: LocalFit) -> None:
    def predict(X: Array) -> dict[str, object]:
        return {"prediction": fit.predict(X, fit.tau), "least squares": fit.line.predict(X)}

    def downloads() -> None:
        X = fit.data.train.X
        tables = {"Coefficients": lambda: coefficients(fit), "Scores": lambda: scores(fit, taus)}
        download_tab(fit.data, predict, tables, lambda: local_script(fit, X[:: len(X) // 10 + 1]))

    taus = page.view["taus"]
    show_tabs(page, {
        "scores": ("Scores", lambda: _scores_tab(page.view, fit)),
        "line": ("Least squares", lambda: _line_tab(fit)),
        "residuals": ("Residuals", lambda: page.show(_residuals(fit))),
        "predict": ("Predict", lambda: predict_tab(page.view, fit.data, predict)),
        "data": ("Data", lambda: data_tab(page.loading)),
        "download": ("Download", downloads),
    })  # fmt: skip


def scores(fit: LocalFit, compared: tuple[float, ...]) -> pd.DataFrame:
    taus = sorted({fit.tau, *compared})
    errors = run(lambda: fit.model.errors_over(taus), "Scoring", fit.model.errors_cost(taus))
    columns = {"τ": taus, "Training": [e.training for e in errors], "Leave-one-out": [e.loo for e in errors]}
    columns |= {part.capitalize(): [fit.held_out_error(part, tau) for tau in taus] for part in fit.data.held}
    return pd.DataFrame(columns | {"Degrees of freedom": [e.degrees_of_freedom for e in errors]})


def _scores_tab(view: View, fit: LocalFit) -> None:
    def choose() -> None:
        taus = view["taus"] or stops.logarithmic(*fit.model.tau_range, count=40).tolist()
        view.set(tau=min(taus, key=lambda tau: fit.held_out_error("validation", tau)))

    show_table(scores(fit, view["taus"]), "Mean squared errors")
    if "validation" not in fit.data.held:
        st.caption("Mean squared errors. Under More, list other values of τ, or hold out rows for validation.")
        return
    st.caption(
        f"Mean squared errors. The choice is among {'the listed values of τ' if view['taus'] else '40 values of τ'}."
    )
    if st.button("Choose τ on the validation data"):
        choose()
        st.rerun()


def coefficients(fit: LocalFit) -> pd.DataFrame:
    names = ["Intercept", *fit.data.train.features]
    return pd.DataFrame({"Term": names, "θ": fit.line.theta, "Standard error": fit.line.standard_errors})


def _line_tab(fit: LocalFit) -> None:
    line = fit.line
    show_table(coefficients(fit), "Least-squares coefficients")
    summary = f"σ = {number(line.sigma)}, R² = {number(line.r_squared)}, ℓ = {number(line.log_likelihood)}."
    for part, rows in fit.data.held.items():
        summary += f" Mean squared {part} error {number(float(np.mean((rows.y - line.predict(rows.X)) ** 2)))}."
    st.text(summary + " Dates count days since 1970." * any(fit.data.train.dates))


def _residuals(fit: LocalFit) -> Scene:
    train = fit.data.train
    X, key = train.X[fit.drawn], (*fit.key, "residuals", fit.tau)
    fitted = remember(key, lambda: fit.predict(X, fit.tau))
    residuals, alone = train.y[fit.drawn] - fitted, X.shape[1] == 1
    across = X[:, 0] if alone else fitted
    x = Axis.around(train.features[0] if alone else "Fitted", across, alone and train.dates[0])
    traces = [
        line("zero", "plain", None, x.plot(x.ends), [0, 0], 1.5, "dash"),
        dots("rows", "curve/0.7", None, x.plot(across), residuals, marker_size(len(X)) - 1, hover=True),
    ]
    chart = figure(f"Residuals at τ = {number(fit.tau)}", traces, x, Axis.around("y − ŷ", np.r_[residuals, -residuals]))
    return Scene(
        "residuals", key, {"residuals": chart}, [], dict, notes=sampling_note(len(X), len(train.y)), layout="small"
    )
