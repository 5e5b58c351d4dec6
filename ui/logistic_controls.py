"""The controls of both logistic pages, beyond their sliders."""

import streamlit as st

from scenes.logistic.landscape import Landscape
from scenes.state.events import Changed
from scenes.state.state import State
from scenes.text import shortened, theta_name
from ui import controls


def model_controls(state: State) -> None:
    settings = state.settings
    by_hand = False if settings["hand"] else None
    features, start, stopping = st.columns(3, gap="medium")
    with features:
        controls.toggle(state, "standardise", by_hand)
        st.toggle(
            "L2 penalty", **controls.bound(state, "l2", settings["l2"] > 0, lambda on: Changed({"l2": float(on)}))
        )
        controls.segments(state, "degree")
    with start:
        controls.segments(state, "start", "zero" if settings["hand"] else None, disabled=settings["hand"])
        if settings["start"] == "random" and not settings["hand"]:
            controls.stepper(state, "start_seed")
        if settings["start"] == "typed" and not settings["hand"]:
            controls.typed(state, "start_theta", placeholder="0, 0, 0")
            controls.segments(state, "start_units")
    with stopping:
        controls.toggle(state, "halving", by_hand)
        controls.typed(state, "tolerance")


def slice_controls(state: State, landscape: Landscape) -> None:
    """Choosing the other axis's coefficient swaps the two."""
    names = {j: f"{theta_name(j)}: {shortened(name)}" for j, name in enumerate(["intercept", *landscape.model.names])}
    across, up = landscape.axes
    first, second, third = st.columns(3, gap="medium", vertical_alignment="bottom")
    with first:
        controls.select(
            state, "across", across, names, lambda j: Changed({"across": j, "up": across if j == up else up})
        )
    with second:
        controls.select(state, "up", up, names, lambda j: Changed({"up": j, "across": up if j == across else across}))
    with third:
        controls.toggle(state, "surface")
