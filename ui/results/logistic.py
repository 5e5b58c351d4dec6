"""The tabs under the logistic charts. One that has nothing to show for this kind of fit says why."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from scenes.controls import Control
from scenes.logistic import calibration, inference, results, scoring
from scenes.logistic.analysis import Analysis
from scenes.logistic.threshold import scorable_parts, scored_part, threshold_scene
from scenes.scripts.inference import inference_script
from scenes.scripts.logistic import local_logistic_script, logistic_script
from scenes.text import HAND_DIGITS, Columns, for_markdown, vector
from ui import controls
from ui.results.checking import check_tab
from ui.results.downloads import download_tab
from ui.results.predicting import Predictor, predict_tab
from ui.results.tables import show_table
from ui.results.tabs import data_tab, show_tabs
from ui.stage import Stage, guarded

NO_SINGLE_THETA = "The locally weighted fit has another θ at every point, so there is no single one for this tab."
NO_STEPS = "Firth's fit is found by an iteration of its own. Switch it off under Model to follow a method's steps."


def logistic_tabs(stage: Stage) -> None:
    if not (stage.loading.data and stage.settings) or stage.state.present:
        return
    analysis = Analysis.of(str(stage.state.page), stage.settings, stage.loading.data)
    predict = partial(scoring.predictions, analysis.classifier, analysis.model, analysis.settings["threshold"])
    show_tabs(
        stage.state,
        coefficients=lambda: _coefficients(analysis),
        scores=lambda: _scores(stage, analysis),
        iterates=lambda: _iterates(analysis),
        probe=lambda: _probe(stage, analysis),
        check=lambda: check_tab(stage, analysis.settings, analysis.data) if analysis.moments else _why_not(analysis),
        predict=lambda: _predictions(stage, analysis, predict),
        data=lambda: data_tab(stage.loading),
        download=lambda: download_tab(analysis.data, predict, _tables(analysis), _scripts(analysis)),
    )


def _why_not(analysis: Analysis) -> None:
    st.caption(NO_STEPS if analysis.model else NO_SINGLE_THETA)


def _coefficients(analysis: Analysis) -> None:
    settings, model = analysis.settings, analysis.model
    if not model:
        _why_not(analysis)
        return
    show_table(results.coefficients_to_read(settings, model, analysis.moments), "Coefficients", settings.digits)
    st.caption(results.about_coefficients(settings, model))
    if not model.l2:
        show_table(inference.deviances(model), "Deviance", inference.digits_for_deviances(settings, model))
        with guarded("tests"):
            show_table(inference.tests_to_read(model), "Likelihood-ratio tests", settings.digits)
            st.caption(inference.about_tests(model))


def _scores(stage: Stage, analysis: Analysis) -> None:
    settings, part = analysis.settings, scored_part(analysis.settings, analysis.data)
    st.caption(analysis.about)
    show_table(scoring.scores(analysis.classifier, settings["threshold"]), "Scores", settings.digits)
    if len(parts := scorable_parts(analysis.data)) > 1:
        options = {part: part.capitalize() for part in parts}
        controls.show(stage.state, Control.of(settings, "segments", "scored", value=part, options=options))
    stage.show(threshold_scene(settings, analysis.classifier))
    stage.show(calibration.calibration_scene(settings, analysis.classifier, part))


def _iterates(analysis: Analysis) -> None:
    if not (analysis.model and analysis.moments):
        _why_not(analysis)
        return
    most = results.iterates_shown(analysis.model)
    show_table(results.iterates(analysis.model, analysis.moments, most), "Iterates", analysis.settings.digits)
    about = "θ is in the data's units. ∇ℓ is for the features as they are fitted."
    if any(moment.row >= most for moment in analysis.moments):
        about += f" The first {most:,} steps are shown, and Download has them all."
    st.caption(about)


def _probe(stage: Stage, analysis: Analysis) -> None:
    settings, model = analysis.settings, analysis.model
    if not model:
        _why_not(analysis)
        return
    size = model.problem.n + 1
    order = ", ".join(["intercept", *model.names[:8]]) + (", …" if size > 9 else "")
    label, example = f"{settings.declared['probe'].label}: {order}", vector(np.zeros(size)).strip("()")
    controls.show(stage.state, Control.of(settings, "text", "probe", label=label, example=example))
    if settings["probe"]:
        values, gradient = results.at_theta(model, settings["probe"])
        show_table(values, "Values at θ", HAND_DIGITS)
        show_table(gradient, "Gradient at θ", HAND_DIGITS)


def _predictions(stage: Stage, analysis: Analysis, predict: Predictor) -> None:
    st.caption(for_markdown(f"{analysis.about} {scoring.about_predictions(analysis.data, analysis.model)}"))
    predict_tab(stage.state, analysis.data, predict)


def _tables(analysis: Analysis) -> dict[str, Callable[[], Columns]]:
    settings, model, classifier = analysis.settings, analysis.model, analysis.classifier
    tables: dict[str, Callable[[], Columns]] = {}
    if model:
        tables["Coefficients"] = partial(results.coefficients, settings, model, analysis.moments)
    if model and not model.l2:
        tables["Deviance"] = partial(inference.deviances, model)
        tables["Tests"] = partial(inference.likelihood_ratio_tests, model.features, model.firth)
    if model and analysis.moments:
        tables["Iterates"] = partial(results.iterates, model, analysis.moments)
    return tables | {
        "Scores": partial(scoring.scores, classifier, settings["threshold"]),
        "Calibration": partial(calibration.by_tenths, classifier, scored_part(settings, analysis.data)),
    }


def _scripts(analysis: Analysis) -> dict[str, Callable[[], str]]:
    settings, model = analysis.settings, analysis.model
    if not model:
        return {"NumPy script": partial(local_logistic_script, analysis.data, settings["tau"])}
    if model.firth:
        return {"NumPy script": partial(inference_script, settings, model)}
    steps: dict[str, Callable[[], str]] = {"NumPy script": partial(logistic_script, model, analysis.moments[-1])}
    return steps | ({"Script of the tests": partial(inference_script, settings, model)} if model.has_errors else {})
