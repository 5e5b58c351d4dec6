"""From the tangent to Newton's rule."""

from core.lessons.tangent import HEADS, TOSSES
from scenes.steps import Step

STEPS = [
    Step(
        "At the top, the slope is zero",
        f"Of {TOSSES} labels, {HEADS} are 1, and the model gives each the probability $g(θ)$ of being 1. The first "
        "chart shows the log-likelihood $ℓ,$ and the second its slope. To find the maximum, we look for the place "
        "where the slope is zero.",
        "Read from the second chart where the slope crosses zero. What should $g(θ)$ be there?",
        f"It crosses at 0.847, where $g(θ) = {HEADS / TOSSES}.$ That is the share of the labels that are 1.",
        [rf"$ℓ′(θ) = {HEADS} − {TOSSES} g(θ) = 0$"],
    ),
    Step(
        "Follow the tangent",
        "The zero of a curve is hard to find, but the zero of a straight line is easy. So replace the slope by its "
        "tangent at the present $θ,$ and find the step $Δ$ that takes the tangent to zero. That is Newton's rule.",
        "Press Step forward. Does the new $θ$ land on the zero of the curve?",
        "Not quite: it goes from 1.43 to 0.74, and the zero is at 0.85. So we draw a new tangent and repeat.",
        [
            r"$\newton{ℓ′(θ) + ℓ′′(θ) Δ} = 0$",
            r"$θ ← θ + Δ = θ − \frac{ℓ′(θ)}{ℓ′′(θ)}$",
            "With many parameters, $θ ← θ − H^{−1} ∇ℓ.$",
        ],
        {"iterations": 1},
    ),
    Step(
        "The correct digits double",
        "Near the zero, the curve is almost straight, so the tangent is a very good guide. Each step roughly squares "
        "the error. After three steps, Newton's method has 2 correct decimal places.",
        "Predict how many it has after two more steps, and how many ascent has after eight. Then step forward.",
        "Newton's method has 6 and then 12. Ascent has only 1 after eight steps.",
        settings={"iterations": 3},
    ),
    Step(
        "A far start can fail",
        "Far from the zero, the curve of the slope is almost flat, so its tangent crosses zero far away. From "
        "this start, each step lands further away than the last.",
        "Step forward to see that. Then switch on “Step halving”, which halves any step that would lower $ℓ.$",
        "With halving, the first step is shorter, and the method reaches 14 correct places in six steps.",
        settings={"start": -2.5},
    ),
    Step(
        "One step for least squares",
        "The same rule finds a minimum too. The squared error $J$ is a parabola, so its slope is a straight line, "
        "which is its own tangent.",
        "Predict how many steps Newton's method needs here. Try it from any start.",
        "One, from every start. For least squares, that one step is the normal equation.",
        [r"$J(θ) = \frac{1}{2} \sum_i (y_i − θ)^2$"],
        {"goal": "squares", "start": 4.0},
    ),
]
