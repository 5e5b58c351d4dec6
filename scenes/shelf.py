"""What a host offers beside generated data: the samples and, if it was given one, a course with its own files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from core import SAMPLES, Roles, Table, Task
from scenes.steps import Step
from scenes.work import CACHE


@dataclass(frozen=True)
class Shelved:
    """`roles` has an entry for each task that the data suit."""

    title: str
    credit: str
    roles: Mapping[Task, Roles]
    load: Callable[[], Table]


@dataclass(frozen=True)
class Course:
    title: str = ""
    slides: Sequence[Step] = ()
    files: Mapping[str, Shelved] = field(default_factory=dict)  # by file name


class Shelf:
    """It is stocked once, when the host starts, and is the same for every visitor."""

    def __init__(self) -> None:
        self.titles: dict[Task, dict[str, str]] = {task: {} for task in Task}  # The settings hold on to these.
        self.stock(Course())

    def stock(self, course: Course) -> None:
        built_in = {key: Shelved(each.title, each.credit, each.roles, each.load) for key, each in SAMPLES.items()}
        self.course, self.samples = course, {**built_in, **course.files}
        for task, titles in self.titles.items():
            titles.clear()
            titles.update({key: sample.title for key, sample in self.samples.items() if task in sample.roles})
        CACHE.release("public")  # Results are remembered under a sample's name.


SHELF = Shelf()
