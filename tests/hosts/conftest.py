import pytest

from scenes.shelf import SHELF, Course

GRADES = "name,hours,score,secret,passed\n" + "".join(
    f"pupil {k},{k % 13 + k / 50},{k * 7 % 31},{k * k % 97}77123,{int(k * k % 11 < k % 13)}\n" for k in range(60)
)


@pytest.fixture
def course(tmp_path):
    """Write a course with these lines after its heading."""

    def write(*lines, heading='format = 1\ntitle = "Week 3"'):
        (folder := tmp_path / "course").mkdir(exist_ok=True)
        (folder / "grades.csv").write_text(GRADES)
        (folder / "course.toml").write_text("\n".join([heading, *lines]), encoding="utf-8")
        return folder

    yield write
    SHELF.stock(Course())
