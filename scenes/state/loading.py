"""From the state to the data that a page shows, and to the settings that say so."""

from dataclasses import dataclass, replace

from core import DataError, Roles, Task
from scenes.data.parts import HELD_OUT, Data, Split
from scenes.data.roles import chosen_roles, role_settings
from scenes.data.series import series_of, with_target
from scenes.data.sources import Generated, Linked, Sampled, Source, Uploaded
from scenes.settings import Settings
from scenes.settings.declared import ROLES, SPLIT
from scenes.settings.links import Params, short_link
from scenes.state.state import State

NOT_IN_THE_LINK = "This view was made from a file that the link does not hold."
ASK_FOR_ITS_FILE = f"{NOT_IN_THE_LINK} Drop that file on this page, and these settings will apply to it."
ASK_FOR_ANY_FILE = "Drop a file on this page, or paste a table in the sidebar."


class NoFile(DataError):
    """The settings are for a file that the visitor has not given."""


@dataclass(frozen=True)
class Loading:
    """`source`, `roles` and `wanted` are as far as the settings could be followed. If they led to `trouble`, `data`
    are the last that worked.
    """

    data: Data | None = None
    source: Source | None = None
    roles: Roles | None = None
    wanted: Data | None = None
    trouble: DataError | None = None


def source_of(state: State, scope: str) -> Source | None:
    """None while the settings ask for a file and there is none."""
    settings, uploads = state.settings_of(scope), state.uploads
    if settings["data"] == "generate":
        return Generated(Task(scope), **settings.only(("shape", "rows", "noise", "seed")))
    if settings["data"] == "sample":
        return Sampled(settings["sample"])
    return uploads.linked or (Uploaded(uploads.data, uploads.options) if uploads.data else None)


def load(state: State) -> Loading:
    if not state.fits_data:
        return Loading()
    last = state.working.get(state.scope)
    if not (source := source_of(state, state.scope)):
        from_a_link = state.settings["y"] and not last
        return Loading(last, trouble=NoFile(ASK_FOR_ITS_FILE if from_a_link else ASK_FOR_ANY_FILE))
    try:
        source.table()
    except DataError as error:
        return Loading(last, trouble=error)
    roles = wanted = None
    try:
        roles = chosen_roles(state.settings, source)
        wanted = _wanted(state, source, roles)
        wanted.parts()
    except DataError as error:
        return Loading(last, source, roles, wanted, trouble=error)
    return Loading(wanted, source, roles, wanted)


def _wanted(state: State, source: Source, roles: Roles) -> Data:
    files = [(part, getattr(state.uploads, part)) for part in HELD_OUT if isinstance(source, Uploaded)]
    split = Split(**state.settings.only(SPLIT))
    data = Data(Task(state.scope), source, roles, split, tuple((part, each) for part, each in files if each))
    if state.settings.values.get("many") and (names := series_of(source, roles)):
        column = state.settings["column"]
        shown = names[min(column, len(names)) - 1] if column else roles.target
        return replace(data, roles=with_target(roles, shown), first_of_many=roles)
    return replace(data, edits=state.drawing_of(data.subject).edits)


def settings_for(state: State, data: Data | None) -> Settings:
    """The open page's settings, with those of the data saying exactly what is shown."""
    if data is None:
        return state.settings
    settings, roles = state.settings.changed(**data.settings()), role_settings(data.chosen_roles)
    if isinstance(data.source, Generated):
        return settings.reset(ROLES)
    if roles == role_settings(data.source.known_roles(data.task) or Roles("", ())):
        return settings.reset(ROLES).deciding(**roles)
    # A later release may guess a file's columns differently, so even its short link names them.
    return settings.changed(**roles)


def address(state: State, data: Data | None) -> Params:
    """What the address bar should hold."""
    packed = data.source.packed if data and isinstance(data.source, Linked) else None
    return short_link(settings_for(state, data), packed, state.present, state.slide)
