"""Locally weighted regression on the visitor's data."""

import streamlit as st

from core import LIMITS, Task
from ui.page import open_page
from ui.results.regression import regression_tabs
from ui.results.tabs import more
from ui.state import controls
from ui.views.regression.curve import curve_scene
from ui.views.regression.fit import LocalFit
from ui.views.regression.surface import surface_scene

with open_page("local_regression", scope=Task.regression) as page:
    view, fit = page.view, None
    if data := page.load(Task.regression):
        one_feature = data.train.X.shape[1] == 1
        if not one_feature:
            with page.controls():
                controls.toggle(view, "standardise", "Standardise distances")
        with page.stage():
            fit = LocalFit.of(view, data)
            page.show(curve_scene(view, fit) if one_feature else surface_scene(view, fit))

    if data and not page.present:
        with more(page) as opened:
            if opened:
                degree, taus, band = st.columns(3, vertical_alignment="bottom")
                with degree:
                    controls.segments(view, "degree", "Local degree", {0: "0: mean", 1: "1: line", 2: "2: parabola"})
                with taus:
                    label = f"Compare up to {LIMITS.compared_taus} values of τ"
                    controls.typed(view, "taus", label, placeholder="0.1, 0.3, 1")
                with band:
                    controls.toggle(view, "band", "95% confidence band", forced=None if one_feature else False)
        if fit:
            regression_tabs(page, fit)
