"""The scripts and styles in `browser/`."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("browser")


@cache
def asset(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
