"""A parametric model keeps a fixed set of numbers, and a non-parametric one keeps the data."""

from ui import controls
from ui.lesson import lesson
from ui.page import open_page

with open_page("parametric_or_not") as page:
    with page.heading:
        controls.toggle(page.state, "discard")
    lesson(
        page,
        "A line is *parametric*: however many rows it sees, it boils them down to two numbers. Locally weighted "
        "regression is *non-parametric*: it keeps every row and fits afresh for each query, so it can go on learning.",
        [
            "Add rows. The line's error soon levels off, while the local fit's sinks towards the noise.",
            "Watch what that costs: the numbers kept and the work per prediction grow with every row.",
            "Throw the data away. Only one of the two models still works.",
        ],
    )
