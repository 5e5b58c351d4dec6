import io
import json
from pathlib import Path

import numpy as np
import pytest

from core import DataError
from hosts.site import stock
from hosts.site.visit import Visit
from scenes.course.folder import open_course
from scenes.guides import slide_places
from scenes.live.payload import view_payload
from scenes.pages import SCOPE_OF
from scenes.shelf import SHELF

ROOT = Path(__file__).parent.parent.parent
GOOD = """[[slides]]
link = "https://x.test/a/logistic_regression/?data=sample&sample=grades.csv&x=hours&y=passed"
caption = "One"
"""


def screens():
    for place in slide_places(SCOPE_OF):
        visit = Visit()
        visit.take([{"id": 1, "open": place.page, "query": place.query}])
        yield visit.screen()


def test_a_course_in_the_first_format_still_opens_whole(course):
    """This text is as a teacher stored it. Add formats beside it; never change it."""
    folder = course(
        'files = ["grades.csv"]\n[[slides]]\ntitle = "Why?"\npredict = true\ncaption = """Two\nlines"""',
        'link = "https://x.test/local_regression?v=1&data=generate&shape=step&tau=0.5&present=1&end=1"',
        GOOD,
    )
    first, second = open_course(folder).slides
    assert (first.title, first.words, first.hides_verdict, first.page) == (
        "Why?",
        "Two\nlines",
        True,
        "local_regression",
    )
    one, two = screens()
    assert (one.settings["tau"], one.settings["shape"]) == (0.5, "step")
    assert one.query == "shape=step&tau=0.5&groups=0&slide=1"  # The link is older than curves by group.
    assert (second.title, two.loading.data.train.features) == ("Logistic regression", ("hours",))


def test_the_example_course_shows_what_its_captions_say(course):
    assert len(open_course(ROOT / "docs/course").slides) == 12
    said = {k: screen.scene.current()["verdict"][0] for k, screen in enumerate(screens(), start=1)}
    expected = {1: "too large", 3: "too small", 8: "climbing", 9: "too large", 11: "in 7 steps", 12: "Converged"}
    assert [k for k, words in expected.items() if words not in said[k]] == []


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ('link = "local_regression"', "Slide 2 has no “caption”"),
        ('link = "local_regression"\ncaption = 3', "Slide 2: “caption” must be text"),
        ('link = "local_regression"\ncaption = "a"\ncolour = "red"', "Slide 2 has the key “colour”"),
        ('link = "softmax"\ncaption = "a"', "Slide 2: its link must lead"),
        ('link = "local_regression?tau=-1"\ncaption = "a"', "Slide 2 has a fault in its link: tau"),
        ('link = "local_regression?v=1&tau=1"\ncaption = "a"', "Slide 2 has a fault in its link: it was cut off"),
        ('link = "local_regression?data=file&y=a"\ncaption = "a"', "Slide 2: its link needs data"),
        ('link = "local_regression?data=sample&sample=../x.csv"\ncaption = "a"', "Slide 2 .*grades.csv"),
        ('link = "local_regression?data=sample&y=none"\ncaption = "a"', "Slide 2: The table has no column"),
        ('link = "local_regression\ncaption = "a"', "cannot be read in slide 2"),
    ],
)
def test_a_mistake_is_told_with_the_slides_number(course, second, said):
    with pytest.raises(DataError, match=said):
        open_course(course(GOOD, "[[slides]]", second))
    assert "grades.csv" not in SHELF.samples


def test_another_format_and_paths_that_leave_the_folder_are_refused(course, tmp_path):
    with pytest.raises(DataError, match="format = 1"):
        open_course(course(heading='format = 2\ntitle = "a"'))
    (outside := tmp_path / "outside.csv").write_text("a,b\n1,2\n3,5\n")
    for name in ("../outside.csv", outside.as_posix()):
        with pytest.raises(DataError, match="outside the course's folder"):
            open_course(course(f'files = ["{name}"]'))
    (course() / "link.csv").symlink_to(outside)
    with pytest.raises(DataError, match="outside the course's folder"):
        open_course(course())


def test_a_caption_stays_text(course):
    open_course(course('[[slides]]\nlink = "why_not_a_line"\ncaption = "<b>$5 or $6</b> #1"'))
    (screen,) = screens()
    assert b"&lt;b&gt;$5 or $6&lt;/b&gt; #1" in view_payload(screen.scene, screen.scene.current())


def test_only_the_columns_in_use_are_shipped_and_they_give_the_same_fit(course):
    opened = open_course(folder := course(GOOD))
    (before,) = (screen.scene.current()["theta"] for screen in screens())
    shipped = stock.written(stock.public_part(opened))
    assert list(json.loads(shipped)["files"]["grades.csv"]["columns"]) == ["hours", "passed"]
    assert "pupil" not in shipped and "77123" not in shipped
    SHELF.stock(stock.read(shipped))
    (screen,) = screens()
    hours = np.loadtxt(io.StringIO((folder / "grades.csv").read_text()), delimiter=",", skiprows=1, usecols=1)
    assert screen.scene.current()["theta"] == before
    assert (screen.loading.data.train.X[:, 0] == hours).all()
    assert screen.query == "data=sample&sample=grades.csv&slide=1"


def test_a_slide_that_smooths_every_column_ships_those_columns(course):
    link = "local_regression?data=sample&sample=grades.csv&x=hours&y=score&many=1&column=3"
    opened = open_course(course(f'[[slides]]\nlink = "{link}"\ncaption = "a"'))
    (before,) = (screen.scene.current()["verdict"] for screen in screens())
    shipped = stock.written(stock.public_part(opened))
    assert "pupil" not in shipped
    SHELF.stock(stock.read(shipped))
    (screen,) = screens()
    assert not screen.loading.trouble
    assert screen.scene.current()["verdict"] == before


def test_roles_reach_the_browser_as_they_were(course):
    link = "local_regression?data=sample&sample=grades.csv&x=hours&x=passed&y=score&categories=passed"
    public = stock.public_part(
        open_course(course(f'[[slides]]\nlink = "{link}&reference=passed+%3D+1"\ncaption = "a"'))
    )
    roles = public.files["grades.csv"].roles
    assert roles["regression"].references == (("passed", "1"),)
    assert stock.read(stock.written(public)).files["grades.csv"].roles == roles
