"""The two ways for a fit to be wrong, and why local fits suit few features."""

from scenes.steps import Step

STEPS = [
    Step(
        "A small τ has variance",
        "Here we know the true curve $f.$ We add new noise to it 30 times, and fit each sample with the same $τ.$ How "
        "much those fits differ from each other is the variance.",
        "Move $τ$ from 0.1 to 1. What happens to the spread of the faint curves?",
        "It shrinks, and the variance falls from 0.11 to 0.01. Each prediction now averages the noise of more rows.",
        [
            r"A prediction is $\sum_i s_i y_i,$ where $s_i$ is row $i$'s share.",
            r"With noise of size $σ,$ its $\ascent{\text{variance}} = σ^2 \sum_i s_i^2.$",
        ],
    ),
    Step(
        "A large τ has bias",
        "Now the fits agree, but they agree on the wrong curve. The gap between the mean fit and the truth is the "
        "bias. Repeating the fit would not remove it.",
        "Predict where the gap is largest: at the bends, or on the straight parts? Then look.",
        "At the bends. A local line is too low at each peak, and too high in each valley.",
        [r"At the point $q,$ $\newton{\text{bias}} = \sum_i s_i f(x_i) − f(q).$"],
        {"tau": 1.0},
    ),
    Step(
        "The best τ is a compromise",
        "The expected squared error is the bias squared, plus the variance. As $τ$ grows, one rises and the other "
        "falls. With real data we cannot see either, so leave-one-out estimates the best $τ$ from one sample.",
        "Find the $τ$ with the lowest sum. How close is the star, which is the choice of leave-one-out?",
        "The sum is lowest near 0.37, and the star is almost exactly there. With other noise it would be a little off.",
        settings={"tau": 0.6},
    ),
    Step(
        "Why only a few features?",
        "Each new feature adds to every row's distance from the query. So with the same $τ,$ fewer and fewer rows are "
        "near. To keep enough rows, $τ$ must grow until the fit is no longer local.",
        "Go to 10 features. How many of the 1,000 rows still carry weight?",
        "Only 11, and the local fit has 11 parameters to find. With two features there are 674.",
        [r"$‖x − q‖^2 = \sum_j (x_j − q_j)^2$"],
        {"view": "features"},
    ),
]
