"""What is said above the chart: what the last event did, what went wrong, and any question that a file leaves open."""

from dataclasses import replace

from scenes.data.sources import Uploaded
from scenes.state.events import Changed
from scenes.state.loading import Loading, NoFile
from scenes.state.state import Notice, Offer, State

BROKEN = "Something went wrong on our side. Your data and settings are kept, so try another setting."


def notices(state: State, loading: Loading) -> list[Notice]:
    still = f" Still showing {loading.data.title}." if loading.data else ""
    said = [replace(each, text=each.text + still * (each.tone == "error")) for each in state.notices]
    if loading.trouble and not any(each.tone == "error" for each in said):
        said.append(Notice(f"{loading.trouble}{still}", "info" if isinstance(loading.trouble, NoFile) else "error"))
    return [*said, *_questions(state, loading)]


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
