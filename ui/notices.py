"""Above the chart: what the last event did, what went wrong, and any question that the file leaves open."""

import streamlit as st

from scenes.data.sources import Uploaded
from scenes.state.events import Changed
from scenes.state.loading import Loading, NoFile
from scenes.state.state import Notice, Offer, State
from scenes.text import for_markdown
from ui import controls

MOST_BUTTONS = 3
ICONS = {"info": ":material/info:", "warning": ":material/warning:", "error": ":material/error:"}


def show_notices(state: State, loading: Loading) -> None:
    notices = [*state.notices, *_trouble(state, loading), *_questions(state, loading)]
    for place, notice in enumerate(notices):
        still = f" Still showing {loading.data.title}." if loading.data and notice.tone == "error" else ""
        with st.container(horizontal=True, vertical_alignment="center"):
            getattr(st, notice.tone)(for_markdown(notice.text + still), icon=ICONS[notice.tone])
            if len(notice.offers) > MOST_BUTTONS:
                _offer_list(state, notice.offers, place)
                continue
            for offer in notice.offers:
                controls.button(offer.label, offer.event, key=f"offer.{place}.{offer.label}")


def _offer_list(state: State, offers: tuple[Offer, ...], place: int) -> None:
    events = {offer.label: offer.event for offer in offers}
    arguments = controls.bound(state, f"offers.{place}", None, events.__getitem__)
    st.selectbox(
        "Encoding", list(events), placeholder="Choose an encoding", label_visibility="collapsed", width=280, **arguments
    )


def _trouble(state: State, loading: Loading) -> list[Notice]:
    if not loading.trouble or any(notice.tone == "error" for notice in state.notices):
        return []
    if not isinstance(loading.trouble, NoFile):
        return [Notice(str(loading.trouble), "error")]
    still = f" Still showing {loading.data.title}." if loading.data else ""
    return [Notice(f"{loading.trouble}{still}")]


def _questions(state: State, loading: Loading) -> list[Notice]:
    """Those that are about the columns in use, and that the visitor has not answered."""
    if not (isinstance(loading.source, Uploaded) and loading.roles):
        return []
    options, in_use = state.uploads.options, set(loading.roles.columns)
    return [
        Notice(
            each.text, "warning", tuple(Offer(label, Changed({each.option: value})) for label, value in each.choices)
        )
        for each in loading.source.table().questions
        if getattr(options, each.option) is None and (in_use & set(each.columns) or not each.columns)
    ]
