"""The tabs under the logistic charts."""

from functools import partial

import numpy as np
import streamlit as st

from scenes.controls import Control
from scenes.logistic import results
from scenes.logistic.contest import Contest
from scenes.logistic.threshold import scorable_parts, scored_part, threshold_scene
from scenes.scripts import logistic_script
from scenes.text import HAND_DIGITS, for_markdown, number, vector
from ui import controls
from ui.results.checking import check_tab
from ui.results.downloads import download_tab
from ui.results.predicting import predict_tab
from ui.results.tables import show_table
from ui.results.tabs import data_tab, show_tabs
from ui.stage import Stage


def logistic_tabs(stage: Stage, contest: Contest) -> None:
    """Scores, predictions and the script are for the last of the methods, at the step on the slider."""
    state, settings, model, moments = stage.state, contest.settings, contest.model, list(contest.moments.values())
    shown, threshold = moments[-1], settings["threshold"]
    about = (
        f"These are for {shown.method.in_a_sentence} at step {shown.row:,}, with a threshold of {number(threshold)}."
    )
    predict = partial(results.predictions, model, shown.theta, threshold)

    def coefficients() -> None:
        show_table(results.coefficients_to_read(model, moments, settings.digits), "Coefficients", settings.digits)
        st.caption(results.about_coefficients(model, settings.digits))

    def scores() -> None:
        st.caption(about)
        show_table(results.scores(model.features, shown.theta, threshold), "Scores", settings.digits)
        if len(parts := scorable_parts(model.data)) > 1:
            options, part = {part: part.capitalize() for part in parts}, scored_part(settings, model.data)
            controls.show(state, Control.of(settings, "segments", "scored", value=part, options=options))
        stage.show(threshold_scene(settings, model, shown.theta))

    def iterates() -> None:
        most = results.iterates_shown(model)
        show_table(results.iterates(model, moments, most), "Iterates", settings.digits)
        cut = f" The first {most:,} steps are shown, and Download has them all."
        st.caption(
            "θ is in the data's units. ∇ℓ is for the features as they are fitted."
            + cut * any(m.row >= most for m in moments)
        )

    def probe() -> None:
        size = model.problem.n + 1
        order = for_markdown(", ".join(["intercept", *model.names[:8]]) + ", …" * (size > 9))
        label, example = f"{settings.declared['probe'].label}: {order}", vector(np.zeros(size)).strip("()")
        controls.show(state, Control.of(settings, "text", "probe", label=label, example=example))
        if settings["probe"]:
            values, gradient = results.at_theta(model, settings["probe"])
            show_table(values, "Values at θ", HAND_DIGITS)
            show_table(gradient, "Gradient at θ", HAND_DIGITS)

    def predictions() -> None:
        st.caption(about)
        predict_tab(state, model.data, predict)

    tables = {
        "Coefficients": lambda: results.coefficients(model, moments),
        "Iterates": lambda: results.iterates(model, moments),
    }
    show_tabs(
        state,
        coefficients=coefficients,
        scores=scores,
        iterates=iterates,
        probe=probe,
        check=lambda: check_tab(stage, settings, model.data),
        predict=predictions,
        data=lambda: data_tab(stage.loading),
        download=lambda: download_tab(model.data, predict, tables, lambda: logistic_script(model, shown)),
    )
