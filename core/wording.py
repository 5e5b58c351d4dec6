"""How notes and messages quote cells and count things."""

from collections.abc import Sequence


def quoted(text: str) -> str:
    """In quotation marks, on one line, and cut short if it is long."""
    text = " ".join(text[:200].split())
    return f"“{text}”" if len(text) <= 50 else f"“{text[:49]}…”"


def listed(names: Sequence[str], most: int = 4) -> str:
    """“a”, “b” and “c”, cut short after `most`."""
    parts = [quoted(name) for name in names[:most]]
    if len(names) > most:
        parts.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted_row(cells: Sequence[str]) -> str:
    return quoted(" ".join(cells[:50]))
