"""The tabs under the local regression chart."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from scenes.regression import results
from scenes.regression.columns import smoothed_columns
from scenes.regression.fit import LocalFit
from scenes.scripts.local import local_script
from scenes.settings import Settings
from scenes.state.events import Changed
from scenes.text import Columns
from ui.results.checking import check_tab
from ui.results.downloads import download_tab
from ui.results.predicting import predict_tab
from ui.results.tables import show_table
from ui.results.tabs import data_tab, show_tabs
from ui.session import send
from ui.stage import Stage


def regression_tabs(stage: Stage) -> None:
    settings, data = stage.settings, stage.loading.data
    if not (data and settings) or stage.state.present:
        return
    fit = LocalFit.of(settings, data)
    predict = partial(results.predictions, fit, settings[fit.setting], settings["band"])
    scripts = {"NumPy script": partial(local_script, settings, fit)}
    show_tabs(
        stage.state,
        scores=lambda: _scores(settings, fit),
        line=lambda: _line(settings, fit),
        residuals=lambda: stage.show(results.residuals_scene(settings, fit)),
        check=lambda: check_tab(stage, settings, fit.data),
        predict=lambda: predict_tab(stage.state, fit.data, predict),
        data=lambda: data_tab(stage.loading),
        download=lambda: download_tab(fit.data, predict, _tables(settings, fit), scripts),
    )


def _scored_taus(settings: Settings, fit: LocalFit) -> tuple[float, ...]:
    """The slider's value, and those that are listed for comparison."""
    return tuple(sorted({settings[fit.setting], *fit.compared(settings)}))


def _scores(settings: Settings, fit: LocalFit) -> None:
    taus, listed, symbol = _scored_taus(settings, fit), fit.compared(settings), fit.symbol
    table = results.scores(fit, taus)
    row, error = results.winner(table)
    show_table(table, f"Mean {fit.error_kind} errors", settings.digits, row if len(taus) > 1 else None)
    about = f"These are mean {fit.error_kind} errors."
    if len(taus) > 1:
        about += f" The star marks the lowest {error} error."
    if "validation" not in fit.data.held:
        st.caption(f"{about} To compare more, list values of {symbol} under Model, or keep validation rows under Data.")
        return
    among = "the listed values" if listed else f"{results.CHOICES} values"
    st.caption(f"{about} The button chooses among {among} of {symbol}.")
    if st.button(f"Choose {symbol} on the validation data"):
        send(Changed({fit.setting: results.best_on_validation(fit, listed)}))
        st.rerun()


def _line(settings: Settings, fit: LocalFit) -> None:
    show_table(results.line_coefficients(fit), "Least-squares coefficients", settings.digits)
    st.text(results.line_summary(fit, settings.digits))


def _tables(settings: Settings, fit: LocalFit) -> dict[str, Callable[[], Columns]]:
    tables: dict[str, Callable[[], Columns]] = {
        "Coefficients": partial(results.line_coefficients, fit),
        "Scores": partial(results.scores, fit, _scored_taus(settings, fit)),
    }
    if fit.data.first_of_many:
        tables["All columns smoothed"] = partial(smoothed_columns, fit, settings[fit.setting])
    return tables
