"""From the Bernoulli distribution to ℓ and its gradient."""

from scenes.steps import Step

STEPS = [
    Step(
        "One far row tilts a line",
        "Fit a straight line to labels of 0 and 1, and predict 1 wherever the line is above ½. Squared error counts "
        "a height above 1 as a mistake, even on a row that is predicted correctly. So the far row pulls the line down.",
        "Move the far point to 15, and then to 40. What happens to the rings, which mark the line's mistakes?",
        "There are 2 at 15, and 5 at 40. An easy row has made the line worse on the other rows.",
    ),
    Step(
        "A sigmoid stops rising",
        r"Logistic regression passes $θ^T x$ through the sigmoid $g,$ which stays between 0 and 1. So $h(x)$ can be "
        "read as the probability that $y = 1.$ Far to the right it is almost exactly 1, and cannot go higher.",
        "Predict how far the sigmoid's threshold moves when the far point goes from 15 to 40. Then try it.",
        "It stays at 6.13. The line's threshold moves from 6.2 to 9.3.",
        [r"$\curve{h(x)} = g(θ^T x) = \frac{1}{1 + e^{−θ^T x}}$"],
        {"far": 15.0},
    ),
    Step(
        "From coin tosses to ℓ",
        r"Each label is like the toss of a coin that gives 1 with probability $h$: a Bernoulli variable. The rows "
        r"are independent, so the log-likelihood $ℓ$ is a sum with one term for each row. The bars show those terms.",
        "Which rows have the longest bars: the far one, or those near the threshold?",
        "The two rows beside the threshold make up over 80% of $ℓ.$ The far row's term is almost zero.",
        [r"$P(y | x) = h^y (1 − h)^{1 − y}$", r"$ℓ(θ) = \sum_i y_i \log h_i$ ${} + (1 − y_i) \log(1 − h_i)$"],
        {"far": 25.0},
    ),
    Step(
        "The gradient of ℓ",
        r"The slope of the sigmoid is $g′ = g (1 − g).$ By the chain rule, that factor cancels the denominators "
        r"from the logarithms. Each row then pulls on $θ$ in proportion to its error, $y − h.$",
        r"The line's update rule has the same form, with $h = θ^T x.$ Why does the far row pull on the line only?",
        "There the line is at 1.39, so its error is −0.39. The sigmoid is at 1, so its error is almost 0.",
        [
            r"$∇ℓ = \sum_i \tall{\frac{y_i}{h_i} − \frac{1 − y_i}{1 − h_i}} h_i (1 − h_i) x_i$",
            r"${} = \sum_i \curve{(y_i − h_i)} x_i$",
        ],
        {"far": 40.0},
    ),
]
