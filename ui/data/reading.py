"""The controls for how a file is read."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from core import DataError, ReadOptions
from scenes.controls import Control
from scenes.data.files import table_of
from scenes.data.sources import Source
from scenes.settings.declared import READING
from scenes.state.state import State
from scenes.text import for_markdown
from ui import controls


def reading_controls(state: State, source: Source | None) -> None:
    options = state.uploads.options
    # The sheets are listed even when the chosen one cannot be read, so that there is a way back.
    with suppress(DataError):
        table = source.table() if source else table_of(state.uploads.data, ReadOptions())
        if len(table.sheets) > 1:
            sheets = {name: name for name in table.sheets}
            _select(state, "sheet", options.sheet or table.sheet, sheets)
    with st.expander("How the file is read"):
        for key, setting in READING.items():
            if setting.options:
                chosen = {option: title for option, title in setting.options.items() if option is not None}
                _select(state, key, getattr(options, key), {None: "Decide from the file", **chosen})
    for note in source.table().notes if source else ():
        st.caption(for_markdown(note))


def _select(state: State, key: str, value: object, titles: Mapping[Any, str]) -> None:
    controls.show(state, Control.of(state.settings, "select", key, value=value, options=titles))
