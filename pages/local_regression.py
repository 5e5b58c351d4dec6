"""Locally weighted regression on the visitor's data."""

import streamlit as st

from scenes.regression.fit import LocalFit
from ui import controls
from ui.more import more
from ui.page import open_page
from ui.results.regression import regression_tabs

with open_page("local_regression") as page:
    state, data = page.state, page.loading.data
    several = bool(data and len(data.train.features) > 1)

    def page_controls() -> None:
        degree, taus, band = st.columns(3, vertical_alignment="bottom")
        with degree:
            controls.segments(state, "degree")
        with taus:
            controls.typed(state, "taus", placeholder="0.1, 0.3, 1")
        with band:
            controls.toggle(state, "band", forced=False if several else None)

    if several:
        with page.heading:
            controls.toggle(state, "standardise")
    page.show_the_pages_scene()
    more(page, page_controls)
    if data and page.settings and not state.present:
        regression_tabs(page, page.settings, LocalFit.of(page.settings, data))
