"""Sentences that more than one page says."""

from collections.abc import Sequence

from core.wording import listed

FAR = "far from any row, so not to be trusted"


def redundancy_note(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    return [f"Fitted without {listed(names)}: constant, or a combination of the other features."]
