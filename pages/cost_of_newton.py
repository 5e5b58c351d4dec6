"""Newton's method takes few steps, but dear ones."""

from ui.page import open_page
from ui.views.lessons.cost import cost_scene
from ui.views.lessons.frame import lesson

with open_page("cost_of_newton") as page:
    lesson(
        page,
        "A Newton step builds and solves an n by n system, so its cost grows with n², and at last n³, where a step "
        "of ascent grows with n. But ascent needs more steps the more the features resemble each other. Who wins "
        "depends on both.",
        cost_scene,
        [
            "Raise the correlation. The cost of a step hardly changes, but ascent needs far more of them.",
            "Time the large sizes, and look for the n at which the two totals cross.",
            "Compare the slopes with the guides. At small n, fixed overheads flatten both.",
        ],
    )
