"""What a scene in the browser reports, as events."""

from collections.abc import Mapping
from typing import Any

from scenes.settings.kinds import Setting
from scenes.state.events import Assigned, Changed, Clicked, Event, Typed


def events_in(message: Mapping[str, Any], declared: Mapping[str, Setting]) -> list[Event]:
    """`set` holds values as a link spells them, `typed` holds a visitor's own text, `role` holds a column and
    its new role, and `click` names a figure.
    """
    events: list[Event] = [Typed(key, str(text)) for key, text in message.get("typed", {}).items() if key in declared]
    values = {}
    for key, text in message.get("set", {}).items():
        try:
            values[key] = declared[key].parse([str(text)])
        except KeyError:
            continue
        except ValueError:
            events.append(Typed(key, str(text)))  # which is refused, with the reason
    if values:
        events.append(Changed(values))
    if "role" in message:
        column, role = map(str, message["role"])
        events.append(Assigned(column, role))
    if "click" in message:
        across, up = message.get("reach") or (0, 0)
        reach = (abs(float(across)), abs(float(up))) if across and up else None
        events.append(Clicked(str(message["click"]), float(message["x"]), float(message["y"]), reach))
    return events
