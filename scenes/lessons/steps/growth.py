"""What a parametric model keeps, and what a non-parametric one does."""

from scenes.steps import Step

STEPS = [
    Step(
        "A line keeps two numbers",
        "A line is a parametric model: it has a fixed number of parameters, however many rows it sees. It is fitted "
        "once, and the same $θ$ answers every query $q.$ These rows follow a curve, which no line can copy.",
        "Predict how much the line's error falls when you go from 40 rows to 1,000. Then try it.",
        "Very little: it goes from 0.49 to 0.48. More rows cannot give a line a shape that it does not have.",
        [r"$θ$ minimises $\sum_i (y_i − θ^T x_i)^2$"],
    ),
    Step(
        "A local fit keeps learning",
        "Locally weighted regression is non-parametric. For each query it fits a new line, in which the rows near "
        "the query count most. With more rows, $τ$ can be smaller, so the curve can follow finer detail.",
        "Go from 20 rows to 1,000. Can the local fit's error reach zero?",
        "No. It falls from 0.14 to about 0.09, which is the variance of the noise. No model can predict the noise.",
        [
            r"$θ$ minimises $\sum_i \curve{w_i} (y_i − θ^T x_i)^2$",
            r"$\curve{w_i} = \exp\tall{−\frac{(x_i − q)^2}{2τ^2}}$",
        ],
        {"rows": 20},
    ),
    Step(
        "What that costs",
        "The weights depend on the query, so the fit cannot be computed in advance. The local fit must keep "
        "every row, and weigh each one for each prediction. The table under the charts counts both costs.",
        "Go from 100 rows to 1,000. By how much do the two models' costs grow?",
        "The local fit's costs grow ten times, from 200 numbers to 2,000. The line still keeps 2.",
        settings={"rows": 100},
    ),
    Step(
        "Without the data",
        "Both models have now seen 1,000 rows. Suppose that the rows must be deleted after training, because they "
        "are private or too large to keep.",
        "Predict which model still works. Then switch on “Discard the data”.",
        "Only the line. Its two numbers are the whole model, but the local fit's model was the rows themselves.",
        settings={"rows": 1_000},
    ),
]
