"""Newton's method takes few steps, but expensive ones."""

from ui.lesson import lesson
from ui.page import open_page

with open_page("cost_of_newton") as page:
    lesson(
        page,
        "A Newton step builds and solves an n by n system, so its cost grows with n², and at last n³, where a step "
        "of ascent grows with n. But ascent needs more steps the more the features resemble each other. Who wins "
        "depends on both.",
        [
            "Raise the correlation. The cost of a step hardly changes, but ascent needs far more of them.",
            "Time the large sizes, and see whether the two totals cross. With strong correlation they may not.",
            "Compare the slopes with the guides. At small n, fixed overheads flatten both.",
        ],
    )
