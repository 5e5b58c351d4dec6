"""Least squares is maximum likelihood under Gaussian noise."""

from ui.page import open_page
from ui.state import controls
from ui.views.lessons.frame import lesson
from ui.views.lessons.least_squares import least_squares_scene

with open_page("why_least_squares") as page:
    with page.controls():
        noises = {"gaussian": "Gaussian noise", "laplace": "Laplace noise"}
        controls.segments(page.view, "noise", "Noise", noises, label_visibility="collapsed")
    lesson(
        page,
        "Suppose that each y is the line's height plus bell-shaped noise. A line then makes the data more or less "
        "likely, and the log of a Gaussian bell is a square. So the likeliest line is the one with the least squared "
        "error.",
        least_squares_scene,
        [
            "Move the slope. The bottom of the error and the top of ℓ sit on the same dotted line.",
            "Solve the normal equation, then move σ. ℓ changes height, but its peak stays where it is.",
            "Switch to Laplace noise. Its log is an absolute value, so absolute error takes the place of squares.",
        ],
    )
