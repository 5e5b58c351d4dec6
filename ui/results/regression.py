"""The tabs under the local regression chart."""

from functools import partial

import streamlit as st

from scenes.regression import results
from scenes.regression.fit import LocalFit
from scenes.scripts import local_script
from scenes.settings import Settings
from scenes.state.events import Changed
from ui.results.checking import check_tab
from ui.results.downloads import download_tab
from ui.results.predicting import predict_tab
from ui.results.tables import show_table
from ui.results.tabs import data_tab, show_tabs
from ui.session import send
from ui.stage import Stage


def regression_tabs(stage: Stage, settings: Settings, fit: LocalFit) -> None:
    listed, taus = settings["taus"], tuple(sorted({settings["tau"], *settings["taus"]}))
    predict = partial(results.predictions, fit, settings["tau"])

    def scores() -> None:
        table = results.scores(fit, taus)
        row, error = results.winner(table)
        show_table(table, "Mean squared errors", settings.digits, row if len(taus) > 1 else None)
        about = "These are mean squared errors." + f" The star marks the lowest {error} error." * (len(taus) > 1)
        if "validation" not in fit.data.held:
            st.caption(f"{about} To compare more, list values of τ under Model, or keep validation rows under Data.")
            return
        among = "the listed values" if listed else f"{results.CHOICES} values"
        st.caption(f"{about} The button chooses among {among} of τ.")
        if st.button("Choose τ on the validation data"):
            send(Changed({"tau": results.best_on_validation(fit, listed)}))
            st.rerun()

    def line() -> None:
        show_table(results.line_coefficients(fit), "Least-squares coefficients", settings.digits)
        st.text(results.line_summary(fit, settings.digits))

    tables = {"Coefficients": lambda: results.line_coefficients(fit), "Scores": lambda: results.scores(fit, taus)}
    show_tabs(
        stage.state,
        scores=scores,
        line=line,
        residuals=lambda: stage.show(results.residuals_scene(settings, fit)),
        check=lambda: check_tab(stage, settings, fit.data),
        predict=lambda: predict_tab(stage.state, fit.data, predict),
        data=lambda: data_tab(stage.loading),
        download=lambda: download_tab(fit.data, predict, tables, lambda: local_script(settings, fit)),
    )
