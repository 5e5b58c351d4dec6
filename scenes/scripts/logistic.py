"""The scripts of the logistic pages: the steps of a method, and the locally weighted fit."""

import textwrap

from scenes.data.parts import Data
from scenes.logistic.classifiers import local_model
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment
from scenes.scripts.skeleton import STANDARDISE, place, script


def design_lines(model: Model) -> list[str]:
    """They turn X into the features as they are fitted, with a column of ones."""
    features, lines = model.features, [STANDARDISE] * model.features.standardise
    if features.curved or len(features.terms) < len(model.data.train.features):
        lines.append(f"X = np.column_stack([X[:, term].prod(axis=1) for term in {list(map(list, features.terms))}])")
    lines += [STANDARDISE] * (features.standardise and features.curved)
    return [*lines, "X = np.column_stack([np.ones(len(y)), X])"]


def logistic_script(model: Model, moment: Moment) -> str:
    """It prints θ after the steps that the page shows."""
    features = model.features
    lines = ['"""θ after the steps, intercept first, in the data\'s units. w is how many times each row counts."""']
    lines += design_lines(model)
    halved = bool(moment.trace.halvings[: moment.row + 1].any())
    before, step = moment.method.script(moment.trace.run.rule, halved)
    lines += [
        f"penalty = {model.l2!r} * np.diag([0.0] + [1.0] * (X.shape[1] - 1))",
        "sigmoid = lambda z: np.exp(-np.logaddexp(0, -z))  # in a form that cannot overflow",
        "gradient = lambda theta: X.T @ (w * (y - sigmoid(X @ theta))) - penalty @ theta",
        f"theta = np.array({model.start.tolist()})",
        f"{before}for k in range(1, {moment.row} + 1):",
        textwrap.indent(step, "    "),
    ]
    if features.standardise:
        lines.append(f"to_data_units = np.array({model.map.to_data.tolist()})")
    lines.append("return to_data_units @ theta" if features.standardise else "return theta")
    what = f"Logistic regression by {moment.method.in_a_sentence}"
    return script(what, model.data.train, "\n".join(lines), ["Intercept", *model.names])


def local_logistic_script(data: Data, tau: float) -> str:
    """It prints the probability at some of the rows."""
    some = slice(None, None, len(data.train.y) // 10 + 1)
    body = f'''
"""P(y = 1) at some rows, each from a weighted fit of its own. w is how many times each row counts."""
tau, penalty = {tau!r}, {local_model(data).l2!r}
{STANDARDISE}
X = np.column_stack([np.ones(len(y)), X])
sigmoid = lambda z: np.exp(-np.logaddexp(0, -z))
probabilities = []
for q in X[::{some.step}]:
    near = w * np.exp(-((X - q) ** 2).sum(axis=1) / (2 * tau**2))
    value = lambda t: near @ (y * (X @ t) - np.logaddexp(0, X @ t)) - penalty * t @ t / 2
    theta = np.zeros(len(q))
    for _ in range(50):
        h = sigmoid(X @ theta)
        curvature = X.T * (near * h * (1 - h)) @ X + penalty * np.eye(len(q))
        step = np.linalg.solve(curvature, X.T @ (near * (y - h)) - penalty * theta)
        while value(theta + step) < value(theta) - 1e-10:
            step = step / 2
        theta = theta + step
    probabilities.append(sigmoid(q @ theta))
return np.array(probabilities)
'''
    labels = [f"P(y = 1) at {place(data.train, row)}" for row in data.train.X[some]]
    return script("Locally weighted logistic regression", data.train, body, labels)
