"""Few expensive steps, or many cheap ones."""

from scenes.steps import Step

STEPS = [
    Step(
        "A Newton step is expensive",
        "With $m$ rows and $n$ features, a step of ascent reads each number of the data once. A Newton step also "
        "builds the $n × n$ matrix $H,$ and solves a system of equations with it. The first chart shows both, as "
        "measured here.",
        "By the formulas, how many steps of ascent cost as much as one Newton step, at $n = 100$?",
        "About 100. The measured ratio is usually smaller, because computers multiply matrices very quickly.",
        [r"$\ascent{∇ℓ}$ takes about $m n$ operations.", r"$\newton{H^{−1} ∇ℓ}$ takes about $m n^2 + n^3.$"],
    ),
    Step(
        "Unrelated features suit ascent",
        "The total time is the time for one step × the number of steps. These features are unrelated, so $ℓ$ is "
        "a round hill, and the gradient points almost straight at its top.",
        "Look at the table. How many steps does each method take?",
        "At $n = 100,$ ascent takes 13 steps and Newton's method 4. So $H$ saves only a few steps here.",
        settings={"correlation": 0.0},
    ),
    Step(
        "Related features suit Newton",
        "When features are alike, $ℓ$ is a narrow ridge. Ascent must take short steps, or it jumps across the ridge. "
        "Newton's method knows the shape from $H,$ so it can take long steps.",
        "Predict what happens to each method's steps when the correlation goes from 0.3 to 0.8. Then try it.",
        "At $n = 100,$ ascent goes from 30 steps to about 390. Newton's method stays at 4.",
        [r"Steps of ascent grow with $\frac{\text{the greatest curvature of }ℓ}{\text{the least curvature of }ℓ}.$"],
    ),
    Step(
        "With many features",
        "The time for a Newton step grows faster with $n$ than the time for a step of ascent. So with enough features, "
        "ascent wins even on a ridge. Where that happens depends on the data and on the computer.",
        "Press “Measure the large sizes”. How does the cost of a step change from $n = 200$ to 2,000?",
        "By the formulas, a step of ascent grows 10 times, and a Newton step about 140 times.",
        settings={"correlation": 0.6},
    ),
    Step(
        "BFGS: few steps, and cheap ones",
        "BFGS takes Newton's step with an estimate $B$ in place of $−H^{−1}.$ After each step, it corrects $B$ from "
        "how the gradient changed. So it learns the ridge's shape, and never builds or solves $H.$",
        "Compare the three methods in the table. Whose steps are both few and cheap?",
        "Those of BFGS. It takes under a fifth as many as ascent, and each is about $m n + n^2$ operations.",
        [r"$\bfgs{θ ← θ + B ∇ℓ}$"],
        {"correlation": 0.8},
    ),
]
