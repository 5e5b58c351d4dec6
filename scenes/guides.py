"""The guide beside a scene: the course's slides if the visitor is on one, or else a lesson's steps."""

from collections.abc import Mapping, Sequence

from scenes.settings import Settings
from scenes.settings.links import query_string, short_link
from scenes.shelf import SHELF
from scenes.steps import Guide, Place, Step


def _query(step: Step, scope: str, slide: int | None, /, **more: int) -> str:
    settings = Settings.defaults(scope).changed(**step.settings, **more)
    return query_string(short_link(settings, step.packed, slide=slide))


def lesson_places(page: str, steps: Sequence[Step]) -> list[Place]:
    return [Place(step.title, page, _query(step, page, None, step=k)) for k, step in enumerate(steps, start=1)]


def lesson_guide(page: str, steps: Sequence[Step], number: int, onward: Sequence[Place]) -> Guide:
    index = min(number, len(steps)) - 1
    return Guide(steps[index], index, lesson_places(page, steps), onward)


def slide_places(scopes: Mapping[str, str]) -> list[Place]:
    """`scopes` has each page's."""
    slides = enumerate(SHELF.course.slides, start=1)
    return [Place(slide.title, slide.page, _query(slide, scopes[slide.page], k)) for k, slide in slides]


def slide_guide(number: int, scopes: Mapping[str, str]) -> Guide:
    course = SHELF.course
    return Guide(course.slides[number - 1], number - 1, slide_places(scopes), [], course.title)
