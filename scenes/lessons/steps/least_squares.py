"""From the Gaussian to squared error."""

from scenes.steps import Step

NEAR_BEST = {"slope": 0.4, "intercept": 2.17}

STEPS = [
    Step(
        "A line, plus noise",
        r"Suppose that each $y$ is the height of a line plus random noise $ε.$ The noise is Gaussian: each bell on "
        "the chart shows where $y$ is likely to fall. A good line has most rows near the middle of their bells.",
        "Move the slope until the line fits the rows well. Which slope do you choose?",
        "Near 0.75. That is where the line passes closest to the rows.",
        [
            r"$y_i = \curve{θ^T x_i} + \query{ε_i}$",
            r"$p(\query{ε}) = \frac{1}{\sqrt{2π} σ} \exp\tall{−\frac{\query{ε}^2}{2σ^2}}$",
        ],
    ),
    Step(
        "The log of a bell is a square",
        r"The rows are independent, so the likelihood of them all is a product of bells. Its logarithm $ℓ$ is a "
        "sum, and the logarithm removes each exp. What is left is a constant minus the squared error.",
        "Predict: will the highest $ℓ$ and the lowest error be at the same slope? Then move the slope.",
        "Yes. Both are on the dotted line, because one curve is the other turned upside down.",
        [
            r"$ℓ(θ) = \log \prod_i p(y_i − θ^T x_i)$",
            r"${} = −m \log(\sqrt{2π} σ)$ ${} − \frac{1}{2σ^2} \curve{\sum_i (y_i − θ^T x_i)^2}$",
        ],
        NEAR_BEST,
    ),
    Step(
        "σ does not move the best line",
        r"The line is now the best one. In $ℓ,$ the noise $σ$ sets the constant and the factor before the sum, but "
        "it is not inside the sum. So we can fit the line without knowing how noisy the data are.",
        "Move $σ.$ What changes, and what stays?",
        "The height and the width of the $ℓ$ curve change. Its top stays at the same slope.",
        [r"The best $θ$ minimises $\sum_i (y_i − θ^T x_i)^2,$ for every $σ.$"],
        {"slope": 0.74984962, "intercept": 2.1691066},
    ),
    Step(
        "Other noise, other error",
        "Squares come from the Gaussian, and from nothing else. Laplace noise has a sharp peak and wider tails, and "
        "its logarithm is an absolute value. The line on the chart is still the least-squares line.",
        "Press “Find the least absolute error”. Does the line move?",
        "Yes, a little: the slope goes from 0.75 to 0.68. Far rows count for less when errors are not squared.",
        [r"$ℓ(θ) = −m \log(\sqrt{2} σ)$ ${} − \frac{\sqrt{2}}{σ} \curve{\sum_i |y_i − θ^T x_i|}$"],
        {"slope": 0.74984962, "intercept": 2.1691066, "noise": "laplace"},
    ),
]
