"""Newton's method in one variable."""

from core.lessons.tangent import HEADS, TOSSES
from ui.page import open_page
from ui.state import controls
from ui.views.lessons.frame import lesson
from ui.views.lessons.tangent import tangent_scene

with open_page("newtons_tangent") as page:
    with page.controls():
        controls.toggle(page.view, "halving", "Step halving")
        goals = {"likelihood": "Maximise ℓ", "loss": "Minimise −ℓ", "squares": "Least squares"}
        controls.segments(page.view, "goal", "Goal", goals, label_visibility="collapsed")
    lesson(
        page,
        f"Of {TOSSES} labels, {HEADS} are 1. Which θ makes g(θ) the likeliest probability? At the top of ℓ its slope "
        "is zero, so Newton's method follows the slope's tangent down to zero, moves there, and does it again.",
        tangent_scene,
        [
            "Step forward. Newton's correct digits roughly double each time, while ascent gains them at a steady rate.",
            "Move the start below −2. The raw method overshoots, and step halving rescues it.",
            "Minimise −ℓ: the picture flips, but descent takes the very steps that ascent did. Then try least "
            "squares, J = ½ Σ (y − θ)², whose slope is its own tangent, so that Newton needs one step.",
        ],
    )
