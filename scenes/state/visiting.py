"""What opening a page does, with or without a link."""

from dataclasses import replace

from core import DataError, ReadOptions, Task
from core.wording import counted
from scenes.data.sources import Linked, Source, Uploaded
from scenes.settings import Settings
from scenes.settings.declared import DATA_BOUND, READING, SOURCE_BOUND
from scenes.settings.links import Link, Params, presents, read_link, slide_in
from scenes.state.drawing import redraw
from scenes.state.events import Redrawn
from scenes.state.loading import address, load
from scenes.state.parking import follow_sources, park_everything
from scenes.state.state import Notice, Offer, State


def open_page(state: State, page: str, scope: str, params: Params | None) -> State:
    """Without a link, and at the visitor's own address, the page is as they left it."""
    state = replace(state, page=page, scope=scope, present=presents(params or {}), slide=slide_in(params or {}))
    if params is None or params == address(state, state.working.get(scope)):
        return state
    link = read_link(params, state.settings.declared)
    settings, notes = Settings.defaults(scope).changed(**link.values), list(link.ignored)
    if state.fits_data:
        state, about_the_data = _open_data(state, settings, link)
        notes += about_the_data
    else:
        state = state.with_settings(settings)
    if notes:
        state = state.with_notice(Notice(f"About this link: {'; '.join(notes[:6])}.", "warning"))
    return state


def suited(settings: Settings, source: Source) -> Settings | None:
    """The settings as they apply to the source. None if it cannot be read, or lacks the columns that they name."""
    try:
        columns = list(source.table().columns)
    except DataError:
        return None
    lists = {
        key: tuple(_as_named_now(name, columns) for name in settings[key])
        for key in ("x", "categories")
        if settings[key]
    }
    settings = settings.changed(**lists, y=settings["y"] and _as_named_now(settings["y"], columns))
    return settings if {settings["y"], *(settings["x"] or ())} <= {None, *columns} else None


def _as_named_now(name: str, columns: list[str]) -> str:
    """Links from the first release keep a name's single quotes, and call any unnamed first column "row"."""
    if name in columns:
        return name
    return columns[0] if name == "row" and columns[0] in ("date", "year") else name.strip("'")


def _open_data(before: State, settings: Settings, link: Link) -> tuple[State, list[str]]:
    """The link's view, with all that the visitor had put away and none of it lost."""
    state, notes = park_everything(before, before.scope).with_settings(settings.reset(["omitted"])), []
    if settings["data"] == "file" and link.packed:
        try:
            state = _with_linked_data(state, Linked(link.packed))
        except DataError as error:
            notes.append(str(error))
    elif settings["data"] == "file" and state.uploads.data:
        named = Uploaded(state.uploads.data, ReadOptions(**settings.only(READING)))
        if not (fitting := suited(state.settings, named)):
            # The address is from before this file, so the file's own columns and sliders stand.
            own = before.settings.only((*SOURCE_BOUND, *DATA_BOUND))
            state = before.with_settings(state.settings.changed(**own))
            about_the_file = ["it names columns that your file does not have"] if link.lasting else []
            return follow_sources(before, state), about_the_file
        state = state.with_uploads(options=named.options, linked=None).with_settings(fitting)
    state = follow_sources(before, state, but=state.scope)

    if not (data := load(state).wanted):
        return state, notes + _lacking(settings, ())
    if link.lasting and data.edits and "drawing" not in settings["omitted"]:
        state = redraw(state, data, Redrawn("set aside"))
        text = (
            f"Your drawing ({counted(len(data.edits), 'change')}) is set aside, so that this link shows its own data."
        )
        state = state.with_notice(Notice(text, offers=(Offer("Bring it back", Redrawn("bring back")),)))
    return state, notes + _lacking(settings, data.settings()["omitted"])


def _with_linked_data(state: State, linked: Linked) -> State:
    """Raises DataError if they are damaged."""
    linked.table()
    for task in Task:
        state = state.with_settings(state.settings_of(task.value).changed(data="file"))
    return state.with_uploads(linked=linked)


def _lacking(settings: Settings, at_hand: tuple[str, ...]) -> list[str]:
    titles = settings.declared["omitted"].options
    missing = " and ".join(titles[part] for part in settings["omitted"] if part not in at_hand)
    return [f"it was made with {missing} that it does not hold, so the numbers may differ"] if missing else []
