"""Newton's method in one variable."""

from core.lessons.tangent import HEADS, TOSSES
from ui import controls
from ui.lesson import lesson
from ui.page import open_page

with open_page("newtons_tangent") as page:
    with page.heading:
        controls.toggle(page.state, "halving")
        controls.segments(page.state, "goal", label_visibility="collapsed")
    lesson(
        page,
        f"Of {TOSSES} labels, {HEADS} are 1. Which θ makes g(θ) the likeliest probability? At the top of ℓ its slope "
        "is zero, so Newton's method follows the slope's tangent down to zero, moves there, and does it again.",
        [
            "Step forward. Newton's correct digits roughly double each time. Ascent only shrinks its error by about "
            "the same share at each step, and after eight it has one.",
            "Move the start below −2. The raw method overshoots, and step halving rescues it.",
            "Minimise −ℓ: the picture flips, but descent takes the very steps that ascent did. Then try least "
            "squares, J = ½ Σ (y − θ)², whose slope is its own tangent, so that Newton needs one step.",
        ],
    )
