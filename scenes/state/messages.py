"""What a scene in the browser reports, as events."""

from collections.abc import Collection, Mapping
from typing import Any

from scenes.settings.kinds import Setting
from scenes.settings.links import params_of
from scenes.state.events import Armed, Assigned, Changed, Clicked, Event, Followed, Presented, Raced, Redrawn, Typed


def events_in(message: Mapping[str, Any], declared: Mapping[str, Setting], pages: Collection[str]) -> list[Event]:
    """`set` holds values as a link spells them, and `typed` a visitor's own text. `role` holds a column and its role.

    `click` names a figure, and `tool` and `redraw` come from the drawing tools. `open` names a page, with or without
    a `query`, and `present` starts or ends a presentation. `racer` names a method that joins or leaves the race.
    """
    events: list[Event] = [Typed(key, str(text)) for key, text in message.get("typed", {}).items() if key in declared]
    values = {}
    for key, text in message.get("set", {}).items():
        if key not in declared:
            continue
        texts = text if text and isinstance(text, list) else [text]
        try:
            values[key] = declared[key].parse(list(map(str, texts)))
        except ValueError:
            events.append(Typed(key, str(text)))  # which is refused, with the reason
    if values:
        events.append(Changed(values))
    if "role" in message:
        column, role = map(str, message["role"])
        events.append(Assigned(column, role))
    if "racer" in message and "racers" in declared:
        events.append(Raced(str(message["racer"])))
    if "tool" in message:
        events.append(Armed(str(message["tool"]) or None))
    if message.get("redraw") in ("undo", "set aside", "bring back"):
        events.append(Redrawn(message["redraw"]))
    if "open" in message and str(message["open"]) in pages:
        query = message.get("query")
        events.append(Followed(message["open"], None if query is None else params_of(str(query))))
    if "present" in message:
        events.append(Presented(bool(message["present"])))
    if "click" in message:
        across, up = message.get("reach") or (0, 0)
        reach = (abs(float(across)), abs(float(up))) if across and up else None
        events.append(Clicked(str(message["click"]), float(message["x"]), float(message["y"]), reach))
    return events
