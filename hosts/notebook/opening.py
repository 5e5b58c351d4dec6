"""From the arguments of `show` to a visitor's state. A wrong argument is an error here, and not a notice."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from core import DataError
from core.wording import quoted
from hosts.notebook.given import Given
from scenes.pages import PAGES
from scenes.settings.declared import SCOPES
from scenes.settings.kinds import written
from scenes.settings.links import params_of
from scenes.state.events import Opened
from scenes.state.loading import NoFile, load
from scenes.state.state import State, Uploads
from scenes.update import update


def opened(page_or_link: str, X: Any, y: Any, settings: Mapping[str, Any]) -> State:
    page, query = _page_and_query(page_or_link)
    params, state = params_of(query), State()
    params.pop("present", None)
    if X is None and y is not None:
        if not isinstance(y, str):
            raise DataError("y was given without X. Pass the features as the second argument, or as a capital X.")
        settings = {**settings, "y": y}
    params |= _as_in_a_link(page, settings)
    if X is not None:
        if "data" not in SCOPES[PAGES[page].scope]:
            raise DataError(f"The page {quoted(page)} has data of its own, so call it without X and y.")
        given = Given.of(X, y)
        params = {key: texts for key, texts in params.items() if key != "table"} | {"data": ["file"]}
        params |= {"y": [given.roles.target]} if given.roles else {}
        state = State(uploads=Uploads(linked=given))
    return checked(update(state, Opened(page, params)))


def checked(state: State) -> State:
    """The same state, if its data can be fitted."""
    trouble = load(state).trouble
    if isinstance(trouble, NoFile):
        raise DataError("This view was made from a file that the link does not hold, so pass its table as X.")
    if trouble:
        raise trouble
    return state


def values_of(page: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    declared = SCOPES[PAGES[page].scope]
    return {key: declared[key].parse(texts) for key, texts in _as_in_a_link(page, settings).items()}


def _as_in_a_link(page: str, settings: Mapping[str, Any]) -> dict[str, list[str]]:
    """With whatever they need in order to take effect, such as `window="span"` for a span."""
    texts, declared = {key: _spelled(page, key, value) for key, value in settings.items()}, SCOPES[PAGES[page].scope]
    needed = {other: value for key in settings for other, value in declared[key].only_with.items()}
    return {other: [written(value)] for other, value in needed.items()} | texts


def _page_and_query(link: str) -> tuple[str, str]:
    """In a whole address, the page is the last part of the path. Home has none."""
    parts = urlsplit(link.strip()) if isinstance(link, str) else urlsplit("")
    page = parts.path.removesuffix("index.html").rstrip("/").rpartition("/")[2]
    if page not in PAGES and not parts.netloc:
        raise DataError(f"The first argument must be a link or one of these pages: {', '.join(PAGES)}.")
    return page if page in PAGES else "home", parts.query


def _spelled(page: str, key: str, value: Any) -> list[str]:
    declared = SCOPES[PAGES[page].scope]
    if key not in declared:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(key, declared, 1))
        raise DataError(f"{quoted(key)} is not a setting of {page}.{hint} Its settings are {', '.join(declared)}.")
    setting = declared[key]
    if not isinstance(value, str):
        value = tuple(np.asarray(value).tolist()) if np.ndim(value) else np.asarray(value).item()
    texts = list(map(written, value)) if setting.repeated and isinstance(value, tuple) and value else [written(value)]
    try:
        setting.parse(texts)
    except ValueError as needed:
        raise DataError(f"{key} needs {needed}, not {value!r}.") from None
    return texts
