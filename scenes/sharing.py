"""What Share offers: a lasting link to the view, and a snippet that embeds it in another page."""

from core import LIMITS
from scenes.data.parts import Data
from scenes.data.sharing import packed, settings_beside
from scenes.settings import Settings
from scenes.settings.links import lasting_link, query_string
from scenes.text import for_html

AGREE = "Put my data in the link. Anyone who has the link can read them."
WITHOUT_DATA = "This link holds the settings and the names of the columns, but none of your rows."
TOO_LARGE = f"The data are too large for a link of {LIMITS.link_characters:,} characters."
PRESENTING = "Open it as a presentation, for a projector"


def lasting_query(settings: Settings, data: Data | None, present: bool, room: int) -> str | None:
    """With `data` it holds their rows. None if it would be longer than `room`."""
    table = packed(data) if data else None
    if data and not table:
        return None
    link = lasting_link(settings_beside(settings, data) if data else settings, table, present)
    return query if len(query := query_string(link)) <= room else None


def iframe(address: str, title: str) -> str:
    """Streamlit's hosts need `embed`, and every other host ignores it."""
    source, title = for_html(f"{address}&embed=true"), for_html(title)
    return f'<iframe src="{source}" title="{title}" width="100%" height="640" style="border: 0"></iframe>'
