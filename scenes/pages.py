"""The list of pages, and the two steps from the state to a page's scene: `resolve`, then `scene_of`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scenes.data.parts import Data
from scenes.figures.style import for_drawing
from scenes.figures.truth import with_truth
from scenes.guides import lesson_guide, slide_guide
from scenes.home import home_scene
from scenes.lessons.bias import bias_scene
from scenes.lessons.cost import cost_scene
from scenes.lessons.far_point import far_point_scene
from scenes.lessons.growth import growth_scene
from scenes.lessons.least_squares import least_squares_scene
from scenes.lessons.steps import bias, cost, far_point, growth, least_squares, tangent
from scenes.lessons.tangent import tangent_scene
from scenes.live import Scene
from scenes.logistic import page as logistic
from scenes.regression import page as regression
from scenes.settings import Settings
from scenes.state.drawing import CHARTS, buttons, tools_for
from scenes.state.loading import settings_for
from scenes.state.state import State
from scenes.steps import Guide, Place, Step


@dataclass(frozen=True)
class Page:
    """A fitting page's `scene` takes settings and data, and any other's the settings alone."""

    title: str
    heading: str
    scope: str
    scene: Callable[..., Scene]
    summary: str = ""
    steps: Sequence[Step] = ()  # of a lesson
    tried_on: str = ""  # the fitting page where a lesson's idea can be tried
    # Fills in the settings that are left to the data.
    decide: Callable[[Settings, Data], Settings] = lambda settings, data: settings
    # The settings that a click at x and y on the named figure changes.
    click: Callable[[Settings, Data, str, float, float], dict[str, Any]] = lambda settings, data, figure, x, y: {}

    @property
    def lesson(self) -> bool:
        return bool(self.steps)


def _lesson(
    name: str, title: str, heading: str, scene: Callable[[Settings], Scene], steps: Sequence[Step], tried_on: str
) -> dict[str, Page]:
    return {name: Page(title, heading, name, scene, steps=steps, tried_on=tried_on)}


# A page's key is its URL path.
PAGES = {
    "home": Page("Home", "Fitscope", "home", home_scene),
    "local_regression": Page(
        "Local regression",
        "Locally weighted regression",
        "regression",
        regression.scene,
        "Fit a new line at every point, and choose how smooth the curve is.",
        decide=regression.decide,
        click=regression.click,
    ),
    "logistic_regression": Page(
        "Logistic regression",
        "Logistic regression",
        "classification",
        logistic.one_method_scene,
        "Watch the boundary move as ℓ rises, step by step.",
        decide=logistic.decide_one_method,
    ),
    "ascent_vs_newton": Page(
        "Ascent vs Newton",
        "Ascent vs Newton",
        "classification",
        logistic.comparison_scene,
        "Two ways up the same hill: many cheap steps, or a few expensive ones.",
        decide=logistic.decide_comparison,
        click=logistic.click,
    ),
    **_lesson(
        "why_least_squares",
        "Why least squares?",
        "Why square the errors?",
        least_squares_scene,
        least_squares.STEPS,
        "local_regression",
    ),
    **_lesson(
        "parametric_or_not",
        "Parametric or not?",
        "What does a model keep?",
        growth_scene,
        growth.STEPS,
        "local_regression",
    ),
    **_lesson(
        "bias_and_variance",
        "Bias and variance",
        "In which ways can a fit be wrong?",
        bias_scene,
        bias.STEPS,
        "local_regression",
    ),
    **_lesson(
        "why_not_a_line",
        "Why not a line?",
        "Why not classify with a straight line?",
        far_point_scene,
        far_point.STEPS,
        "logistic_regression",
    ),
    **_lesson(
        "newtons_tangent",
        "Newton's tangent",
        "How does a tangent find a maximum?",
        tangent_scene,
        tangent.STEPS,
        "ascent_vs_newton",
    ),
    **_lesson(
        "cost_of_newton",
        "The cost of Newton",
        "Why not always use Newton's method?",
        cost_scene,
        cost.STEPS,
        "ascent_vs_newton",
    ),
}
SCOPE_OF = {name: page.scope for name, page in PAGES.items()}


def resolve(state: State, data: Data | None) -> Settings:
    """The open page's settings with nothing left to decide. They are its cache key and its lasting link."""
    settings = settings_for(state, data)
    return PAGES[state.page or "home"].decide(settings, data) if data else settings


def scene_of(state: State, settings: Settings, data: Data | None) -> Scene:
    page = PAGES[state.page or "home"]
    scene = replace(page.scene(settings, data), tools=buttons(state, data)) if data else page.scene(settings)
    scene = replace(scene, of_page=True, guide=_guide(state, settings), present=state.present)
    charts = {name: chart for name, chart in scene.figures.items() if data and name in CHARTS}
    if data and settings["truth"]:
        charts = {name: with_truth(chart, data) for name, chart in charts.items()}
    if data and tools_for(data):
        charts = {name: for_drawing(chart) for name, chart in charts.items()}
    return replace(scene, figures={**scene.figures, **charts})


def _guide(state: State, settings: Settings) -> Guide | None:
    name, names = state.page or "home", list(PAGES)
    if state.slide:
        return slide_guide(state.slide, SCOPE_OF)
    if not (page := PAGES[name]).lesson:
        return None
    onward = [Place(f"Next lesson: {PAGES[each].heading}", each) for each in names[names.index(name) + 1 :][:1]]
    onward.append(Place(f"Try it on other data: {PAGES[page.tried_on].title}", page.tried_on))
    return lesson_guide(name, page.steps, settings["step"], onward)
