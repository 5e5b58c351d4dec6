"""Least squares is maximum likelihood under Gaussian noise."""

from ui import controls
from ui.lesson import lesson
from ui.page import open_page

with open_page("why_least_squares") as page:
    with page.heading:
        controls.segments(page.state, "noise", label_visibility="collapsed")
    lesson(
        page,
        "Suppose that each y is the line's height plus bell-shaped noise. A line then makes the data more or less "
        "likely, and the log of a Gaussian bell is a square. So the likeliest line is the one with the least squared "
        "error.",
        [
            "Move the slope. The bottom of the error and the top of ℓ sit on the same dotted line.",
            "Solve the normal equation, then move σ. ℓ changes height, but its peak stays where it is.",
            "Switch to Laplace noise. Its log is an absolute value, so absolute error takes the place of squares.",
        ],
    )
