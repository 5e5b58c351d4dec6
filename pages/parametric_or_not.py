"""A parametric model keeps a fixed set of numbers, and a non-parametric one keeps the data."""

from ui.page import open_page
from ui.state import controls
from ui.views.lessons.frame import lesson
from ui.views.lessons.growth import growth_scene

with open_page("parametric_or_not") as page:
    with page.controls():
        controls.toggle(page.view, "discard", "Throw the data away")
    lesson(
        page,
        "A line is *parametric*: however many rows it sees, it boils them down to two numbers. Locally weighted "
        "regression is *non-parametric*: it keeps every row and fits afresh for each query, so it can go on learning.",
        growth_scene,
        [
            "Add rows. The line's error soon levels off, while the local fit's sinks towards the noise.",
            "Watch what that costs: the numbers kept and the work per prediction grow with every row.",
            "Throw the data away. Only one of the two models still works.",
        ],
    )
