"""Sentences that more than one page says."""

from collections.abc import Sequence

from core.wording import listed

FAR = "far from any row, so do not trust it"


def redundancy_note(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    return [f"The fit leaves out what is constant or a combination of other features: {listed(names)}."]
