"""The tabs under the logistic charts."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import streamlit as st

from core import DataError, accuracy, logit, logits, mean_loss, sigmoid, wald
from core.arrays import Array
from ui.figures.style import METHODS
from ui.page import Page
from ui.results.downloads import download_tab
from ui.results.script import logistic_script
from ui.results.tables import show_table, side_by_side
from ui.results.tabs import data_tab, predict_tab, show_tabs
from ui.state import controls
from ui.state.view import View
from ui.text import for_markdown, number, theta_name, vector
from ui.views.logistic.model import Model
from ui.views.logistic.runs import Moment, value_seconds
from ui.views.logistic.sliders import moments_of
from ui.views.logistic.threshold import threshold_scene
from ui.work import remember

ITERATES_SECONDS = 0.5  # for the table on the page; the download has every row


def logistic_tabs(page: Page, model: Model, methods: list[str]) -> None:
    """Scores, predictions and the script are for the last of `methods`, at the step on the slider."""
    view = page.view
    moments = moments_of(view, model, methods)
    shown, threshold = moments[methods[-1]], view["threshold"]
    theta, title = shown.trace.thetas[shown.row], f"{METHODS[methods[-1]][0]} at step {shown.row:,}"

    def predict(X: Array) -> dict[str, object]:
        z = model.logits(X, theta)
        columns = {"P(y = 1)": sigmoid(z), "Called": np.array(model.data.train.classes)[(z >= logit(threshold)) * 1]}
        if model.problem.best.has_maximum:
            columns["P(y = 1) at the maximum"] = sigmoid(model.logits(X, model.problem.best.theta))
        return dict(columns)

    def scores_tab() -> None:
        st.caption(f"{title}, with a threshold of {number(threshold)}.")
        show_table(_scores(model, theta, threshold), "Scores")
        page.show(threshold_scene(view, model, theta))

    def predictions() -> None:
        st.caption(f"{title}, with a threshold of {number(threshold)}.")
        predict_tab(view, model.data, predict)

    def downloads() -> None:
        tables = {"Coefficients": lambda: coefficients(model, moments), "Iterates": lambda: iterates(model, moments)}
        halvings = shown.trace.halvings[1 : shown.row + 1]
        download_tab(model.data, predict, tables, lambda: logistic_script(model, shown.trace.alpha, halvings))

    show_tabs(page, {
        "coefficients": ("Coefficients", lambda: _coefficients_tab(model, moments)),
        "scores": ("Scores", scores_tab),
        "iterates": ("Iterates", lambda: _iterates_tab(model, moments)),
        "probe": ("Try a θ", lambda: _probe_tab(view, model)),
        "predict": ("Predict", predictions),
        "data": ("Data", lambda: data_tab(page.loading)),
        "download": ("Download", downloads),
    })  # fmt: skip


def coefficients(model: Model, moments: Mapping[str, Moment]) -> pd.DataFrame:
    """Of the best fit. Under separation there is none, so they are where each method has got to."""
    best, columns = model.best, dict[str, object](Term=["Intercept", *model.names])
    if not best.has_maximum:
        for method, moment in moments.items():
            theta = model.features.to_data_units(moment.trace.thetas[moment.row])
            columns[f"θ, {METHODS[method][0]} at step {moment.row:,}"] = theta
        return pd.DataFrame(columns)
    columns["θ"] = best.theta
    if not model.l2:
        tests = wald(best)
        columns |= {
            "Standard error": best.standard_errors,
            "z": tests.z,
            "p": tests.p,
            "95% from": tests.low,
            "95% to": tests.high,
        }
        columns |= {"Odds ratio": tests.odds_ratio, "Odds from": tests.odds_low, "Odds to": tests.odds_high}
    return pd.DataFrame(columns)


def _coefficients_tab(model: Model, moments: Mapping[str, Moment]) -> None:
    show_table(coefficients(model, moments), "Coefficients")
    if not model.problem.best.has_maximum:
        st.caption("Separated classes have no best θ, so there are no standard errors, tests or odds ratios.")
    elif model.l2:
        st.caption(
            "At the maximum. A penalty biases θ towards zero, so standard errors, tests and odds ratios are left out."
        )
    else:
        st.caption(
            f"At the maximum, ℓ = {number(model.ceiling, 8)}, in the data's units. Tests and intervals are Wald's."
        )


def _scores(model: Model, theta: Array, threshold: float) -> pd.DataFrame:
    def score() -> pd.DataFrame:
        lines = []
        for part, rows in model.data.parts.items():
            X = model.features.apply(rows.X)
            right = accuracy(X, rows.y, theta[None], threshold)[0]
            lines.append([part.capitalize(), f"{len(rows.y):,}", right, mean_loss(logits(X, theta), rows.y)])
        return pd.DataFrame(lines, columns=["Part", "Rows", "Accuracy", "Mean loss"])

    return remember((*model.features_key, "scores", theta.tobytes(), threshold), score, "Scoring")


def iterates(model: Model, moments: Mapping[str, Moment], most: int | None = None) -> pd.DataFrame:
    """Each method's steps up to the slider's, or its first `most`, with θ in the data's units."""
    parts = []
    for method, moment in moments.items():
        trace, rows = moment.trace, slice(min(moment.row + 1, most or moment.row + 1))
        names = [theta_name(j) for j in range(model.problem.n + 1)]
        scores = {
            model.symbol: model.problem.fast.values(trace.thetas[rows]),
            "‖∇ℓ‖": np.linalg.norm(trace.gradients[rows], axis=1),
        }
        thetas = pd.DataFrame(model.features.to_data_units(trace.thetas[rows]), columns=names)
        halvings = {"Halvings": trace.halvings[rows]} if "newton" in moments else {}
        parts.append(side_by_side({"Step": trace.steps[rows], "Method": METHODS[method][0]}, thetas, scores | halvings))
    return pd.concat(parts[::-1], ignore_index=True)


def _iterates_tab(model: Model, moments: Mapping[str, Moment]) -> None:
    most = max(10, int(min(ITERATES_SECONDS / value_seconds(model), 5e5 / (model.problem.n + 1))))
    key = (*model.settings_key, model.l2, "iterates", *((m.trace.alpha, m.row) for m in moments.values()))
    show_table(remember(key, lambda: iterates(model, moments, most), "Listing the steps"), "Iterates")
    cut = f" The first {most:,} steps are shown, and Download has them all." * any(
        m.row >= most for m in moments.values()
    )
    st.caption(f"θ is in the data's units, and ∇ℓ in those that are fitted.{cut}")


def _probe_tab(view: View, model: Model) -> None:
    size, features, problem = model.problem.n + 1, model.features, model.problem
    order = for_markdown(", ".join(["intercept", *model.names[:8]]) + ", …" * (size > 9))
    controls.typed(view, "probe", f"θ, in the data's units: {order}", placeholder=vector(np.zeros(size)).strip("()"))
    if not view["probe"]:
        return
    if len(view["probe"]) != size:
        raise DataError(f"θ needs {size:,} numbers here, the intercept first, and {len(view['probe']):,} were typed.")
    theta = features.from_data_units(np.array(view["probe"]))
    loss = mean_loss(problem.X @ theta, problem.y)
    values = {model.symbol: [problem.log_likelihood(theta)], "Mean loss, −ℓ/m": [loss]}
    show_table(
        pd.DataFrame(values | ({"With the penalty": [-values[model.symbol][0] / problem.m]} if model.l2 else {})),
        "Values at θ",
    )
    gradient = features.gradient_in_data_units(problem.gradient(theta))
    names = ["Intercept", *model.names]
    show_table(
        pd.DataFrame({"Term": names, "∂ℓ/∂θ": gradient, "Of the mean loss": -gradient / problem.m}), "Gradient at θ"
    )
