"""Read a course's folder, and check every slide by opening it."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from core import LIMITS, DataError, Roles, Table, Task, guess_roles, read_table
from core.wording import listed, quoted
from scenes.data.parts import Data
from scenes.data.series import series_of
from scenes.data.sources import Sampled
from scenes.pages import PAGES
from scenes.settings.declared import SCOPES
from scenes.settings.links import params_of, read_link, short_link
from scenes.settings.values import Settings
from scenes.shelf import SHELF, Course, Shelved
from scenes.state.events import Opened
from scenes.state.loading import load
from scenes.state.state import State
from scenes.steps import Step
from scenes.update import update

FORMAT = 1
MOST_SLIDES = 200
DATA_SUFFIXES = ".csv .tsv .txt .dat .data .tab .xlsx .xls .ods .parquet .json .arff .dta .npy .gz .zip".split()  # noqa: SIM905
KEYS = {"format": int, "title": str, "files": list, "slides": list}
SLIDE_KEYS = {"link": str, "caption": str, "title": str, "predict": bool}
KINDS = {int: "a whole number", str: "text in quotes", list: "a list", bool: "true or false"}


def open_course(folder: Path) -> Course:
    """Put the course on the shelf. Raises DataError, which names the slide or the file, and leaves the shelf empty."""
    try:
        plan = _plan(folder)
        files = {path.name: _shelved(path) for path in _data_files(folder, plan.get("files"))}
        SHELF.stock(Course(plan["title"], files=files))  # A slide can name only a file that is on the shelf.
        slides = [_slide(number, entry) for number, entry in enumerate(plan.get("slides", []), start=1)]
        course = _with_the_slides_roles(Course(plan["title"], slides, files))
        SHELF.stock(course)
        return course
    except DataError:
        SHELF.stock(Course())
        raise


def _plan(folder: Path) -> dict[str, Any]:
    try:
        plan = tomllib.loads(_inside(folder, "course.toml").read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise DataError("course.toml is not UTF-8 text, so save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise DataError(
            f"course.toml cannot be read{_slide_at(folder, str(error))}: {error}. Is each text in quotes?"
        ) from None
    if plan.get("format") != FORMAT:
        raise DataError(f"course.toml must have the line “format = {FORMAT}”, the only format that this release knows.")
    _check(plan, KEYS, ["title"], "course.toml")
    if len(plan.get("slides", [])) > MOST_SLIDES:
        raise DataError(f"course.toml has over {MOST_SLIDES} slides, so split it into several courses.")
    return plan


def _slide_at(folder: Path, complaint: str) -> str:
    """The slide in which the line of TOML's `complaint` lies."""
    lines = (folder / "course.toml").read_text(encoding="utf-8-sig").splitlines()
    line = complaint.rpartition("at line ")[2].partition(",")[0]
    so_far = lines[: int(line)] if line.isdigit() else lines
    number = sum(text.replace(" ", "").startswith("[[slides]]") for text in so_far)
    return f" in slide {number}" if number else ""


def _check(entry: Any, kinds: Mapping[str, type], needed: list[str], where: str) -> None:
    if not isinstance(entry, dict):
        raise DataError(f"{where} must start with the line [[slides]].")
    for key, value in entry.items():
        if key not in kinds:
            raise DataError(f"{where} has the key {quoted(key)}, and the only keys are {listed(list(kinds))}.")
        if not isinstance(value, kinds[key]):
            raise DataError(f"{where}: {quoted(key)} must be {KINDS[kinds[key]]}.")
    for key in needed:
        if key not in entry:
            raise DataError(f"{where} has no {quoted(key)}.")


def _inside(folder: Path, name: object) -> Path:
    path = folder / str(name)
    if not path.resolve().is_relative_to(folder.resolve()):
        raise DataError(f"{quoted(str(name))} leads outside the course's folder, so copy the file into it.")
    if not path.is_file():
        raise DataError(f"There is no file {quoted(str(name))} in {folder}.")
    return path


def _data_files(folder: Path, named: list[Any] | None) -> list[Path]:
    """Those that are `named`, or else all in the folder itself. Hidden files and editors' lock files are not data."""
    if named is None:
        found = (path for path in sorted(folder.iterdir()) if path.suffix.lower() in DATA_SUFFIXES)
        named = [path.name for path in found if not path.name.startswith((".", "~$"))]
    paths = [_inside(folder, name) for name in named]
    for path in paths:
        if [other.name for other in paths].count(path.name) > 1 or not path.suffix:
            raise DataError(f"Give {quoted(path.name)} a name of its own with an ending such as .csv, as links use it.")
    return paths


def _shelved(path: Path) -> Shelved:
    try:
        if path.stat().st_size > LIMITS.file_megabytes * 10**6:
            raise DataError(f"It is over the limit of {LIMITS.file_megabytes} MB.")
        table = read_table(path.read_bytes(), path.name)
        if table.questions:  # No visitor is there to be asked.
            raise DataError(f"{table.questions[0].text} Save the file so that this is clear.")
        return Shelved(path.name, "", _guessed(table), lambda: table)
    except DataError as error:
        raise DataError(f"{path.name}: {error} To leave it out, list the others under “files”.") from None


def _guessed(table: Table) -> dict[Task, Roles]:
    """Without a label, since names of people are not needed for a fit."""
    roles, trouble = {}, DataError("It cannot be fitted.")
    for task in Task:
        try:
            roles[task] = replace(guess_roles(table, task), label=None)
        except DataError as error:
            trouble = error
    if not roles:
        raise trouble
    return roles


def _slide(number: int, entry: Any) -> Step:
    where = f"Slide {number}"
    _check(entry, SLIDE_KEYS, ["link", "caption"], where)
    try:
        address = urlsplit(entry["link"].strip())
    except ValueError:
        raise DataError(f"{where}: its link is not an address.") from None
    page = address.path.removesuffix("index.html").strip("/").rpartition("/")[2] or "home"
    if page not in PAGES:
        raise DataError(f"{where}: its link must lead to one of the pages {listed(list(PAGES), most=len(PAGES))}.")
    link = read_link(params_of(address.query), SCOPES[PAGES[page].scope])
    if link.ignored:
        raise DataError(f"{where} has a fault in its link: {link.ignored[0].replace('was ignored', 'cannot be used')}.")
    if link.values.get("omitted") or (link.values.get("data") == "file" and not link.packed):
        raise DataError(
            f"{where}: its link needs data that it does not hold. Put the file in the course's folder, start "
            "`fitscope --course` on that folder, choose the file under Sample, and copy the link again."
        )
    title, hidden = entry.get("title", PAGES[page].heading), entry.get("predict", False)
    slide = Step(title, entry["caption"], settings=link.values, page=page, packed=link.packed, hides_verdict=hidden)
    try:
        _data_of(slide)
    except DataError as error:
        raise DataError(f"{where}: {error}") from None
    return slide


def _data_of(slide: Step) -> Data | None:
    """Raises DataError unless the slide opens without a notice."""
    params = short_link(Settings.defaults(PAGES[slide.page].scope).changed(**slide.settings), slide.packed)
    state = update(State(), Opened(slide.page, params))
    if state.notices:
        raise DataError(state.notices[0].text)
    loading = load(state)
    if loading.trouble:
        raise loading.trouble
    return loading.data


def data_on_slides(course: Course, name: str) -> list[Data]:
    """Of each slide that shows the course's file `name`."""
    shown = (_data_of(slide) for slide in course.slides)
    return [data for data in shown if data and data.source == Sampled(name)]


def columns_of(roles: Roles) -> set[str]:
    return {*roles.columns, *filter(None, [roles.label])}


def columns_shown(shown: list[Data]) -> set[str]:
    """Those with a role, and all that a slide steps through when it smooths every column."""
    columns: set[str] = set()
    for data in shown:
        columns |= columns_of(data.chosen_roles)
        if data.first_of_many:
            columns.update(series_of(data.source, data.first_of_many))
    return columns


def _with_the_slides_roles(course: Course) -> Course:
    """A file opens with the guessed roles, unless those need a column that its slides do not use."""
    files = {}
    for name, file in course.files.items():
        shown = data_on_slides(course, name)
        in_use = columns_shown(shown)
        first = {data.task: data.chosen_roles for data in reversed(shown)}
        better = {task: roles for task, roles in first.items() if not columns_of(file.roles[task]) <= in_use}
        files[name] = replace(file, roles={**file.roles, **better})
    return replace(course, files=files)
