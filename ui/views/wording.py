"""Sentences that more than one page says."""

from collections.abc import Sequence

from core.tables.wording import listed


def redundancy_note(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    return [f"Fitted without {listed(names)}: constant, or a combination of the other features."]
