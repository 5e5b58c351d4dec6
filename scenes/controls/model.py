"""The controls under Model. Where one option rules out another, a note stands in that one's place."""

from core import Task
from core.datasets.encoding import Encoding
from scenes.controls.control import Control
from scenes.controls.effects import effect_controls
from scenes.controls.places import as_the_page_has_them, that_apply
from scenes.data.parts import Data
from scenes.data.roles import as_entries
from scenes.logistic.inference import usual_intervals
from scenes.logistic.model import Model, chosen_factors
from scenes.regression.fit import LocalFit
from scenes.regression.groups import has_categories, why_not_by_group
from scenes.settings import Settings
from scenes.state.events import Changed, Event
from scenes.text import shortened

MOST_CATEGORIES = 30


def model_controls(page: str, settings: Settings, data: Data | None) -> list[Control]:
    if settings.scope == Task.regression:
        return _regression_controls(settings, data)
    settings = as_the_page_has_them(page, settings)
    controls = [Control.of(settings, "dial", "degree"), *(_term_controls(settings, data) if data else [])]
    controls += _reference_controls(data) if data else []
    controls += _penalty_controls(page, settings, data)
    if page == "logistic_regression":
        controls.append(Control.of(settings, "switch", "local"))
    why = "Each local fit is a plain one with a small penalty, so it has no added terms, no Firth's fit and no tests."
    controls += [Control.note("local", why)] * settings["local"]
    return (effect_controls(page, settings, data) if data else []) + that_apply(page, settings, controls)


def _regression_controls(settings: Settings, data: Data | None) -> list[Control]:
    controls = [Control.of(settings, "segments", key) for key in ("window", "degree", "robust")]
    if not data:
        return controls
    fit = LocalFit.of(settings, data)
    if has_categories(data.train):
        # τ changes its units with this, from those of x to standard deviations.
        switch = Control.of(
            settings,
            "switch",
            "groups",
            event=lambda on: Changed({"groups": on, "tau": None, "taus": (), "query": None}),
        )
        controls.append(Control.note("groups", why) if (why := why_not_by_group(data)) else switch)
    if len(fit.columns) > 1:
        controls.append(Control.of(settings, "switch", "standardise"))
    elif fit.robust:
        controls.append(Control.note("band", "A robust fit has no confidence band, because its weights depend on y."))
    else:
        controls.append(Control.of(settings, "switch", "band"))
    key, example = ("spans", "0.1, 0.3, 0.75") if fit.by_span else ("taus", "0.1, 0.3, 1")
    controls.append(Control.of(settings, "text", key, example=example))
    if fit.compared(settings) and (fit.by_group or data.first_of_many or len(fit.columns) > 1):
        controls.append(Control.note(key, "This chart has no room for more curves, so the Scores tab compares them."))
    return controls


def _term_controls(settings: Settings, data: Data) -> list[Control]:
    if settings["degree"] > 1:
        return [Control.note("term", "From degree 2, every product and square is in the model.")]
    factors, encodings = chosen_factors(settings, data), {each.name: each for each in data.train.encodings}

    def partners(name: str) -> dict[str, str]:
        """A category's square is the category itself."""
        square = {} if encodings[name].levels else {name: f"{name} (its square)"}
        return square | {other: other for other in encodings if other != name}

    def choose_first(name: str | None) -> Event:
        return Changed({"term": () if name is None else (name, next(iter(partners(name))))})

    firsts = {None: "No added term"} | {name: name for name in encodings if partners(name)}
    first = Control.of(
        settings, "select", "term", value=next(iter(factors), None), options=firsts, event=choose_first, help=None
    )
    if not factors:
        return [first]
    options = partners(factors[0])
    return [
        first,
        Control(
            "select", "term.2", "Times", factors[1], options, event=lambda name: Changed({"term": (factors[0], name)})
        ),
    ]


def _reference_controls(data: Data) -> list[Control]:
    def control(place: int, encoding: Encoding, levels: tuple[str, ...]) -> Control:
        def event(level: str) -> Event:
            return Changed({"reference": as_entries(dict(data.roles.references) | {encoding.name: level})})

        label, options = f"Reference level of {shortened(encoding.name)}", {level: level for level in _in_order(levels)}
        return Control("select", f"reference.{place}", label, levels[0], options, event=event)

    categories = [(place, each, each.levels) for place, each in enumerate(data.train.encodings) if each.levels]
    return [control(*each) for each in categories[:MOST_CATEGORIES]]


def _in_order(levels: tuple[str, ...]) -> list[str]:
    """As they were before the reference was put first."""
    try:
        return sorted(levels, key=float)
    except ValueError:
        return sorted(levels)


def _penalty_controls(page: str, settings: Settings, data: Data | None) -> list[Control]:
    penalty = {"label": "L2 penalty", "value": settings["l2"] > 0, "event": lambda on: Changed({"l2": float(on)})}
    controls = [Control.of(settings, "switch", "l2", **penalty), Control.of(settings, "switch", "standardise")]
    if page == "logistic_regression":
        controls.append(Control.of(settings, "switch", "firth"))
    else:
        why = "Firth's fit has no steps to race, so it is on the Logistic regression page."
        controls.append(Control.note("firth", why))
    if settings["firth"]:
        why = "Firth's fit has its own penalty and its own iteration, so it has no L2 penalty and no method to choose."
        controls.append(Control.note("firth", why))
    if settings["l2"] and not settings["firth"]:
        controls.append(Control.note("l2", "An L2 penalty pulls θ towards zero, so there are no intervals or tests."))
    elif not settings["local"]:
        usual = usual_intervals(Model.of(settings, data)) if data and settings["firth"] else "wald"
        controls.append(Control.of(settings, "segments", "intervals", value=settings["intervals"] or usual))
    return controls
