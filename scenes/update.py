"""The one way in which a visitor's state changes: `update(state, event)`, a pure function."""

from dataclasses import replace

from scenes.logistic.comparison import racers_after
from scenes.pages import PAGES, resolve
from scenes.state import assigning, changes, drawing, dropping, first_page, visiting
from scenes.state.events import (
    Armed,
    Asked,
    Assigned,
    Changed,
    Clicked,
    Discarded,
    Dropped,
    Event,
    Followed,
    Inspected,
    Opened,
    Presented,
    Raced,
    Redrawn,
    Told,
    Typed,
    Undone,
)
from scenes.state.loading import load
from scenes.state.parking import follow_data
from scenes.state.state import Notice, State, Tool


def update(state: State, event: Event) -> State:
    """A notice is about the last event alone, so each event starts by clearing them."""
    if isinstance(event, Undone):
        return next((notice.before for notice in state.notices if notice.before), state)
    if isinstance(event, Told):
        return state.with_notice(Notice(event.text, "warning"))
    after = _apply(replace(state, notices=()), event)
    return follow_data(after, just_set=event.values if isinstance(event, Changed) else ())


def _apply(state: State, event: Event) -> State:
    match event:
        case Opened(page, params):
            return visiting.open_page(state, page, PAGES[page].scope, params)
        case Followed(page, params):
            return replace(_apply(replace(state, present=False), Opened(page, params)), present=state.present)
        case Presented(on):
            return replace(state, present=on)
        case Changed(values):
            return changes.change(state, values)
        case Typed(key, text):
            return changes.type_in(state, key, text)
        case Asked(column, text):
            return replace(state, asked={**state.asked, (state.scope, column): text})
        case Dropped(files) if not state.fits_data:
            return first_page.drop_on_a_fitting_page(state, files)
        case Dropped(files, purpose):
            return dropping.drop(state, files, purpose)
        case Discarded(purpose):
            return dropping.discard(state, purpose)
        case Inspected(showing):
            return replace(state, inspecting=showing)
        case Assigned(column, role):
            return assigning.assign(state, column, role)
        case Raced(method) if racers := racers_after(state.settings["racers"], method):
            return changes.change(state, {"racers": racers})
        case Armed(tool) if data := load(state).data:
            return replace(state, tool=Tool(tool, data.subject) if tool in drawing.tools_for(data) and tool else None)
        case Redrawn() if data := load(state).wanted:
            return drawing.redraw(state, data, event)
        case Clicked():
            return _click(state, event)
    return state


def _click(state: State, click: Clicked) -> State:
    """With a tool armed it draws. Otherwise the page says which settings it changes."""
    if not (state.page and (data := load(state).data)):
        return state
    if (tool := drawing.armed_tool(state, data)) and click.figure in drawing.CHARTS:
        return drawing.draw(state, data, tool, click)
    return changes.change(state, PAGES[state.page].click(resolve(state, data), data, click.figure, click.x, click.y))
