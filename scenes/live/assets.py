"""What a host sends to the browser beside the payloads: the scene's script and styles, and plotly.js."""

import os
import tarfile
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

BROWSER = Path(__file__).with_name("browser")
PARTS = (
    "dom.js",
    "frames.js",
    "shapes.js",
    "pinch.js",
    "tools.js",
    "chart.js",
    "slider.js",
    "texts.js",
    "guide.js",
    "presenter.js",
    "scene.js",
    "dials.js",
)
STYLES = ("scene.css", "words.css", "guide.css", "present.css")
SMALL_PLOTLY = "plotly.js-basic-dist-min-4.2.0.tgz"
SMALL_PLOTLY_SHA256 = "58567c92c45bea6c7813c9b43defa118baec278f7abba56ab5d67e6be81b672c"


@cache
def script() -> str:
    """It defines `Scene` and `sceneFor`. A host adds the few lines that start one."""
    return "\n".join((BROWSER / part).read_text(encoding="utf-8") for part in PARTS)


@cache
def styles() -> str:
    return "\n".join((BROWSER / part).read_text(encoding="utf-8") for part in STYLES)


def theme() -> str:
    return (BROWSER / "theme.css").read_text(encoding="utf-8")


def downloads() -> Path:
    """Where the parts of the static site are kept once they have been fetched."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fitscope"


def small_plotly_js() -> bytes | None:
    """A quarter of the size, and without 3-D charts. It is at hand once a site has been published."""
    path = downloads() / SMALL_PLOTLY
    if not path.is_file() or sha256(path.read_bytes()).hexdigest() != SMALL_PLOTLY_SHA256:
        return None
    with tarfile.open(path) as package:
        script = package.extractfile("package/plotly-basic.min.js")
        return script.read() if script else None


def plotly_js() -> Path:
    """The copy that comes with the installed Python package."""
    return Path(str(getattr(find_spec("plotly"), "origin", ""))).with_name("package_data") / "plotly.min.js"
