"""Gradient ascent and Newton's method on the same problem, from the same start."""

from core import Task
from ui.data.drawing import tool
from ui.page import open_page
from ui.results.logistic import logistic_tabs
from ui.results.tabs import more
from ui.state import controls
from ui.views.logistic.comparison import comparison_scene, start_from_clicks
from ui.views.logistic.model import Model
from ui.views.logistic.settings_panel import chart_controls, hand_switch, model_controls

with open_page("ascent_vs_newton", scope=Task.classification) as page:
    view = page.view
    if data := page.load(Task.classification):
        with page.stage():
            start_from_clicks(view, Model.of(view, data))
            model = Model.of(view, data)
            page.show(comparison_scene(view, model, drawing=bool(tool(view))))

    if data and not page.present:
        with page.controls():
            hand_switch(view)
            axes = {"steps": "By step", "time": "By time"}
            controls.segments(view, "axis", "Gap to the maximum", axes, label_visibility="collapsed")
        with more(page) as opened:
            if opened:
                model_controls(view)
            if opened and page.scenes:
                chart_controls(view, model)
        if page.scenes:
            logistic_tabs(page, model, ["ascent", "newton"])
