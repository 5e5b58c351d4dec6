"""Why 0/1 labels call for a sigmoid."""

from ui.lesson import lesson
from ui.page import open_page

with open_page("why_not_a_line") as page:
    lesson(
        page,
        "Fit a line to 0/1 labels, and call a row positive where it passes ½. Squared error punishes the line for "
        "rising above 1, even on a row that it gets right, so one far row tilts it. A sigmoid levels off, and has "
        "nothing to gain there.",
        [
            "Drag the far point in, until the thresholds meet, and out again. Rings mark the line's mistakes.",
            "Find the far point's share of ℓ. It is next to nothing: the rows near the threshold decide the fit.",
            "Compare the two update rules. Only h differs.",
        ],
    )
