"""Logistic regression by one method, step by step."""

from core import Task
from ui.data.drawing import tool
from ui.page import open_page
from ui.results.logistic import logistic_tabs
from ui.results.tabs import more
from ui.state import controls
from ui.views.logistic.local import local_scene
from ui.views.logistic.model import Model
from ui.views.logistic.settings_panel import hand_switch, model_controls
from ui.views.logistic.single import single_scene

with open_page("logistic_regression", scope=Task.classification) as page:
    view = page.view
    if not view["local"]:
        with page.controls():
            hand_switch(view)
            methods = {"ascent": "Gradient ascent", "newton": "Newton"}
            controls.segments(view, "method", "Method", methods, label_visibility="collapsed")
    if data := page.load(Task.classification):
        model, drawing = Model.of(view, data), bool(tool(view))
        with page.stage():
            page.show(local_scene(view, data, drawing) if view["local"] else single_scene(view, model, drawing))

    if data and not page.present:
        with more(page) as opened:
            if opened:
                controls.toggle(view, "local", "Locally weighted: a separate fit at every point")
            if opened and not view["local"]:
                model_controls(view)
        if page.scenes and not view["local"]:
            logistic_tabs(page, model, [view["method"]])
