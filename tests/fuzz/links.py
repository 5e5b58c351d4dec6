"""Fuzz the link parser and the data that a link carries, starting from the stored links. Any exception is a fault.

It runs as `read_table.py` does:

    python -m tests.fuzz.links -max_total_time=120
"""

import json
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["scenes"]):
    from scenes.pages import PAGES
    from scenes.settings.links import params_of, query_string
    from scenes.state.events import Opened
    from scenes.state.loading import address, load
    from scenes.state.state import State
    from scenes.update import update

STORED = Path(__file__).parent.parent / "scenes/stored_links.json"


def open_link(data: bytes) -> None:
    page, _, query = data.decode(errors="replace").partition("?")
    state = update(State(), Opened(page if page in PAGES else "logistic_regression", params_of(query)))
    query_string(address(state, load(state).data))


def main() -> None:
    warnings.simplefilter("error", RuntimeWarning)
    with tempfile.TemporaryDirectory() as folder:
        for number, stored in enumerate(json.loads(STORED.read_text(encoding="utf-8"))):
            Path(folder, str(number)).write_text(stored["link"], encoding="utf-8")
        replay = any(not argument.startswith("-") for argument in sys.argv[1:])
        atheris.Setup([*sys.argv, "-timeout=20", *([] if replay else [folder])], open_link)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
