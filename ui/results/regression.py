"""The tabs under the local regression chart."""

from functools import partial

import streamlit as st

from scenes.regression import results
from scenes.regression.columns import smoothed_columns
from scenes.regression.fit import LocalFit
from scenes.scripts.local import local_script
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
    tau, listed, symbol = settings[fit.setting], fit.compared(settings), fit.symbol
    taus, predict = tuple(sorted({tau, *listed})), partial(results.predictions, fit, tau, settings["band"])

    def scores() -> None:
        table = results.scores(fit, taus)
        row, error = results.winner(table)
        show_table(table, f"Mean {fit.error_kind} errors", settings.digits, row if len(taus) > 1 else None)
        about = f"These are mean {fit.error_kind} errors." + f" The star marks the lowest {error} error." * (
            len(taus) > 1
        )
        if "validation" not in fit.data.held:
            st.caption(
                f"{about} To compare more, list values of {symbol} under Model, or keep validation rows under Data."
            )
            return
        among = "the listed values" if listed else f"{results.CHOICES} values"
        st.caption(f"{about} The button chooses among {among} of {symbol}.")
        if st.button(f"Choose {symbol} on the validation data"):
            send(Changed({fit.setting: results.best_on_validation(fit, listed)}))
            st.rerun()

    def line() -> None:
        show_table(results.line_coefficients(fit), "Least-squares coefficients", settings.digits)
        st.text(results.line_summary(fit, settings.digits))

    tables = {"Coefficients": lambda: results.line_coefficients(fit), "Scores": lambda: results.scores(fit, taus)}
    if fit.data.first_of_many:
        tables["All columns smoothed"] = lambda: smoothed_columns(fit, tau)
    show_tabs(
        stage.state,
        scores=scores,
        line=line,
        residuals=lambda: stage.show(results.residuals_scene(settings, fit)),
        check=lambda: check_tab(stage, settings, fit.data),
        predict=lambda: predict_tab(stage.state, fit.data, predict),
        data=lambda: data_tab(stage.loading),
        download=lambda: download_tab(
            fit.data, predict, tables, {"NumPy script": partial(local_script, settings, fit)}
        ),
    )
