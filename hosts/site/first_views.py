"""Views that are worked out when the site is built, so that they can be seen and dragged before Python has started."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from core import DataError
from hosts.site.visit import Visit
from scenes.guides import lesson_places, slide_places
from scenes.home import EXAMPLES
from scenes.live import Scene
from scenes.live.payload import sweep_ahead
from scenes.pages import PAGES, SCOPE_OF
from scenes.work import Worker, working_as


@dataclass
class FirstViews:
    """`index` has, for each "page?query", the name of its screen's file and those of each slider's frames."""

    files: dict[str, bytes] = field(default_factory=dict)
    index: dict[str, dict] = field(default_factory=dict)

    def add(self, page: str, query: str) -> None:
        # The clock stands still, so that a slow machine builds the same site.
        with working_as(Worker(clock=lambda: 0.0)):
            visit = Visit()
            visit.take([{"id": 0, "open": page, "query": query}])
            screen = visit.screen()
            if isinstance(screen.trouble, DataError):
                where = f"Slide {visit.state.slide}" if visit.state.slide else page
                raise DataError(f"{where}: {screen.trouble}")
            if (address := f"{page}?{screen.query}") not in self.index:
                self.index[address] = {
                    "screen": self._stored(screen.payload()),
                    "frames": self._frames([screen.scene] if screen.scene else []),
                    # Dials cost far more than other sliders, so only a page's opening view has their frames.
                    "dials": {} if query else self._frames(screen.dials.values()),
                }
        self.index[f"{page}?{query}"] = self.index[address]

    def _frames(self, scenes: Iterable[Scene]) -> dict[str, str]:
        """The name of each slider's file."""
        return {
            slider.name: self._stored(sweep_ahead(scene, slider))
            for scene in scenes
            for slider in scene.sliders
            if len(slider.framed)
        }

    def _stored(self, payload: bytes) -> str:
        """Compressed here, since hosts compress only the kinds of file that they know."""
        name = f"views/{sha256(payload).hexdigest()[:12]}.bin"
        self.files[name] = gzip.compress(payload, mtime=0)
        return name


def _addresses() -> Iterator[tuple[str, str]]:
    yield from ((page, "") for page in PAGES)
    yield from ((example.page, example.query) for example in EXAMPLES)
    steps = [place for name, page in PAGES.items() for place in lesson_places(name, page.steps)]
    yield from ((place.page, place.query or "") for place in (*steps, *slide_places(SCOPE_OF)))


def first_views() -> FirstViews:
    """Of every page, example, step and slide."""
    views = FirstViews()
    for page, query in _addresses():
        views.add(page, query)
    return views
