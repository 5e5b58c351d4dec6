"""The notices above the chart, with their buttons."""

import streamlit as st

from scenes.notices import notices
from scenes.state.loading import Loading
from scenes.state.state import Offer, State
from scenes.text import for_markdown
from ui import controls
from ui.binding import bound

MOST_BUTTONS = 3
ICONS = {"info": ":material/info:", "warning": ":material/warning:", "error": ":material/error:"}


def show_notices(state: State, loading: Loading) -> None:
    for place, notice in enumerate(notices(state, loading)):
        with st.container(horizontal=True, vertical_alignment="center"):
            getattr(st, notice.tone)(for_markdown(notice.text), icon=ICONS[notice.tone])
            if len(notice.offers) > MOST_BUTTONS:
                _offer_list(state, notice.offers, place)
                continue
            for offer in notice.offers:
                controls.button(offer.label, offer.event, key=f"offer.{place}.{offer.label}")


def _offer_list(state: State, offers: tuple[Offer, ...], place: int) -> None:
    """Only the question of a file's encoding has so many answers."""
    events = {offer.label: offer.event for offer in offers}
    key = bound(state, f"offers.{place}", None, events.__getitem__)
    st.selectbox(
        "Encoding",
        list(events),
        None,
        placeholder="Choose an encoding",
        label_visibility="collapsed",
        width=280,
        key=key,
    )
