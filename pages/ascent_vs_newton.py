"""Gradient ascent and Newton's method on the same problem, from the same start."""

from scenes.logistic.landscape import Landscape
from scenes.logistic.page import all_racers
from ui import controls
from ui.logistic_controls import model_controls, slice_controls
from ui.more import more
from ui.page import open_page
from ui.results.logistic import logistic_tabs

with open_page("ascent_vs_newton") as page:
    state, data = page.state, page.loading.data
    with page.heading:
        controls.toggle(state, "hand")
        controls.segments(state, "axis", label_visibility="collapsed")
    page.show_the_pages_scene()
    contest = all_racers(page.settings, data) if data and page.settings else None

    def page_controls() -> None:
        model_controls(state)
        if contest:
            slice_controls(state, Landscape.of(contest.model, contest.settings))

    more(page, page_controls)
    if contest and not state.present:
        logistic_tabs(page, contest)
