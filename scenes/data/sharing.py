"""Data inside a link."""

from scenes.data.packing import pack
from scenes.data.parts import Data
from scenes.data.roles import role_settings
from scenes.data.sources import Linked
from scenes.settings import Settings
from scenes.work import remembered


@remembered(need="data")
def packed(data: Data) -> str:
    """The rows and columns in use, or nothing if they are far too many."""
    return pack({part: rows.table for part, rows in data.parts().rows.items()}) or ""


def settings_beside(settings: Settings, data: Data) -> Settings:
    """For a link that holds the data, whose rows are already read, split and edited.

    Another host may lack their sample, and of many columns the link holds one.
    """
    already_done = settings.reset(("validation", "test", "omitted", "sample", "many", "column"))
    return already_done.changed(**Linked(packed(data)).settings(), **role_settings(data.roles) | {"label": None})
