"""The controls of both logistic pages, beyond their sliders."""

import streamlit as st

from core.datasets.polynomial import HIGHEST_DEGREE
from ui.state import controls
from ui.state.view import View
from ui.text import shortened, theta_name
from ui.views.logistic.landscape import chosen_axes
from ui.views.logistic.model import Model


def hand_switch(view: View) -> None:
    help = "Raw features, a start at zero and no step halving: the textbook's own iterates."
    controls.toggle(view, "hand", "Match my hand calculation", help=help)


def model_controls(view: View) -> None:
    by_hand = False if view["hand"] else None
    features, start, stopping = st.columns(3, gap="medium")
    with features:
        controls.toggle(view, "standardise", "Standardise the features", by_hand)
        st.toggle("L2 penalty", **controls.bound(view, "l2", view["l2"] > 0, lambda on: view.set(l2=float(on))))
        controls.segments(view, "degree", "Polynomial degree", {k: str(k) for k in range(1, HIGHEST_DEGREE + 1)})
    with start:
        starts = {"zero": "Zero", "random": "Random", "typed": "Typed"}
        controls.segments(view, "start", "Start", starts, "zero" if view["hand"] else None, disabled=view["hand"])
        if view["start"] == "random" and not view["hand"]:
            controls.stepper(view, "start_seed", "Seed of the start")
        if view["start"] == "typed" and not view["hand"]:
            controls.typed(view, "start_theta", "Starting θ, intercept first", placeholder="0, 0, 0")
    with stopping:
        controls.toggle(view, "halving", "Halve Newton steps that lower ℓ", by_hand)
        rule = "Both methods stop when √(∇ℓᵀ (−H)⁻¹ ∇ℓ) is this small, with H taken at the maximum."
        controls.typed(view, "tolerance", "Tolerance, in standard errors", help=rule)


def chart_controls(view: View, model: Model) -> None:
    names = {j: f"{theta_name(j)}: {shortened(name)}" for j, name in enumerate(["intercept", *model.names])}
    across, up = chosen_axes(model, view["across"], view["up"])
    first, second, third = st.columns(3, gap="medium", vertical_alignment="bottom")
    with first:
        controls.select(
            view, "across", "Slice across", names, across, lambda j: view.set(across=j, up=up if j != up else across)
        )
    with second:
        controls.select(
            view, "up", "Slice up", names, up, lambda j: view.set(up=j, across=across if j != across else up)
        )
    with third:
        controls.toggle(view, "surface", "Show ℓ as a 3-D surface")
