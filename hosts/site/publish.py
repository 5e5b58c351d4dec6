"""Write the static site into a folder."""

import io
import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from core import DataError
from hosts.site import parts, stock
from hosts.site.first_views import first_views
from hosts.site.markup import BROWSER, page_html
from scenes.course.folder import open_course
from scenes.pages import PAGES
from scenes.shelf import SHELF, Course

ROOT = Path(__file__).parent.parent.parent
PACKAGE = __name__.removesuffix("hosts.site.publish")  # "fitscope." once it is installed
SOURCES = ("core/**/*.py", "core/datasets/sample_files/*", "scenes/**/*.py", "hosts/__init__.py", "hosts/site/*.py")
RECORD = ".fitscope-site.json"  # the files that were written, and so may be replaced


def publish(folder: Path, course_folder: Path | None = None, say: Callable[[str], None] = lambda text: None) -> Course:
    """Returns what has become public of the course. Raises DataError before anything is changed."""
    earlier = _written_before(folder)
    try:
        course = stock.public_part(open_course(course_folder)) if course_folder else Course()
        shipped = stock.written(course)
        SHELF.stock(stock.read(shipped))  # The first views are of what the browser gets.
        say("Building the site, which takes about a minute.")
        files = _site(shipped)
    finally:
        SHELF.stock(Course())
    if taken := [name for name in files if name not in earlier and (folder / name).exists()]:
        raise DataError(f"{folder / taken[0]} was not written by Fitscope, so move it away first.")
    _write(folder, files, earlier)
    return course


def _written_before(folder: Path) -> set[str]:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    with suppress(OSError, ValueError, TypeError):
        names = json.loads((folder / RECORD).read_text(encoding="utf-8"))
        return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}
    raise DataError(f"{folder} is not empty, and Fitscope did not make it. Choose a new or an empty folder.")


def _site(course: str) -> dict[str, bytes]:
    """Folders are named after what they hold, so that no cache can mix two builds."""
    others, licences, views = parts.scripts(), parts.licences(), first_views()
    ours = views.files | {"worker.js": (BROWSER / "worker.js").read_bytes(), "fitscope.zip": _sources(course)}
    folders = {"parts": f"parts-{_digest(others)}/", "ours": f"fitscope-{_digest(ours)}/"}
    wheels = [folders["parts"] + wheel.filename for wheel in parts.WHEELS]
    python = {"package": PACKAGE, "archives": [*wheels, folders["ours"] + "fitscope.zip"]}

    files = {".nojekyll": b"", "index.html": page_html("home", "./", folders, python, views).encode()}
    files |= {f"{page}/index.html": page_html(page, "../", folders, python, views).encode() for page in PAGES}
    for prefix, some in ((folders["parts"], others), (folders["ours"], ours), ("licences/", licences)):
        files |= {prefix + name: raw for name, raw in some.items()}
    return files


def _digest(files: dict[str, bytes]) -> str:
    return sha256(b"".join(files.values())).hexdigest()[:10]


def _sources(course: str) -> bytes:
    """The browser has no pandas, so the file reader stays behind."""
    paths = (path.relative_to(ROOT).as_posix() for pattern in SOURCES for path in sorted(ROOT.glob(pattern)))
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        files = {
            PACKAGE.replace(".", "/") + name: (ROOT / name).read_bytes()
            for name in paths
            if not name.startswith("core/tables/")
        }
        for name, raw in (files | {"course.json": course.encode()}).items():
            archive.writestr(zipfile.ZipInfo(name), raw, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def _write(folder: Path, files: dict[str, bytes], earlier: set[str]) -> None:
    """Files that someone has added, such as CNAME or .git, are left alone. A run that is cut short can be repeated."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECORD).write_text(json.dumps(sorted({*files, *earlier})), encoding="utf-8")
    for name, raw in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(raw)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # A folder that still holds something stays.
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    (folder / RECORD).write_text(json.dumps(sorted(files)), encoding="utf-8")
