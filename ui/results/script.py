"""A short NumPy script that reproduces a fit. Visitors' text enters it only as string literals."""

import textwrap

import numpy as np
import pandas as pd

from core import Dataset
from core.arrays import Array
from core.datasets.polynomial import polynomial_terms
from ui.results.tables import side_by_side
from ui.views.logistic.model import Model
from ui.views.regression.fit import LocalFit

EMBEDDED_CELLS = 20_000
TRAINING_FILE = "fitscope-training.csv"
_HALVED_STEP = """\
    value = lambda t: -np.logaddexp(0, (1 - 2 * y) * (X @ t)).sum() - t @ penalty @ t / 2
    step = -np.linalg.solve(H - 1e-12 * X.T @ X, gradient)  # far from the data, H alone is singular
    while value(theta + step) < value(theta) * (1 + 1e-13):
        step = step / 2
    theta = theta + step"""


def training_frame(train: Dataset) -> pd.DataFrame:
    """X and y as numbers, under a header of one line."""
    names = [" ".join(name.split()) for name in (*train.features, train.target)]
    return side_by_side(pd.DataFrame(train.X), {"y": train.y}).set_axis(names, axis=1)


def embeds_data(train: Dataset) -> bool:
    return train.X.size + len(train.y) <= EMBEDDED_CELLS


def _script(what: str, train: Dataset, body: str) -> str:
    if embeds_data(train):
        rows = "".join(f"    {row},\n" for row in np.column_stack([train.X, train.y]).tolist())
        data = f"np.array([\n{rows}])"
    else:
        data = f'np.loadtxt("{TRAINING_FILE}", delimiter=",", skiprows=1, comments=None, encoding="utf-8-sig")'
    dates = "  # Dates count days since 1970." if any(train.dates) else ""
    return (
        f'"""{what}, as Fitscope computed it."""\n\nimport numpy as np\n\n\ndef fit(X, y):\n'
        f"{textwrap.indent(body.strip(), '    ')}\n\n\n"
        f"columns = {[*train.features, train.target]!a}{dates}\ndata = {data}\n\n"
        "result = fit(data[:, :-1], data[:, -1])\nprint(result.tolist())\n"
    )


def local_script(fit: LocalFit, at: Array) -> str:
    model, train = fit.model, fit.data.train
    kept = [j for j in range(train.X.shape[1]) if j not in model.redundant]
    terms = ["np.ones(len(y))", "d", "*(d[:, j] * d[:, k] for j in range(d.shape[1]) for k in range(j + 1))"]
    body = f'''
"""The prediction at each query."""
tau = {fit.tau!r}
queries = np.array({at[:, kept].tolist()})
X = X[:, {kept}]
unit = {"X.std(axis=0)" if model.standardise else "1.0"}
predictions = []
for q in queries:
    d = (X - q) / unit / tau
    squared = (d**2).sum(axis=1)
    root_w = np.exp(-(squared - squared.min()) / 4)  # the square roots of the weights, up to a common factor
    terms = np.column_stack([{", ".join(terms[: model.degree + 1])}])
    theta = np.linalg.lstsq(terms * root_w[:, None], y * root_w)[0]
    predictions.append(theta[0])
return np.array(predictions)
'''
    return _script("Locally weighted regression", train, body)


def logistic_script(model: Model, alpha: float | None, halvings: np.ndarray) -> str:
    """`halvings` has an entry for each step that was taken."""
    features, lines = model.features, ['"""θ after the steps, intercept first, in the data\'s units."""']
    if model.standardise:
        lines.append("X = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)")
    if model.degree > 1 or len(features.kept) < model.data.train.X.shape[1]:
        terms = polynomial_terms(model.data.train.X.shape[1], model.degree)
        lines.append(
            f"X = np.column_stack([X[:, term].prod(axis=1) for term in {[list(terms[j]) for j in features.kept]}])"
        )
    if model.standardise and model.degree > 1:
        lines.append("X = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)")
    lines += [
        "X = np.column_stack([np.ones(len(y)), X])",
        f"penalty = {model.l2!r} * np.diag([0.0] + [1.0] * (X.shape[1] - 1))",
        f"theta = np.array({model.start.tolist()})",
        f"for _ in range({len(halvings)}):",
        "    h = np.exp(-np.logaddexp(0, -X @ theta))  # the sigmoid, in a form that cannot overflow",
        "    gradient = X.T @ (y - h) - penalty @ theta",
    ]
    if alpha:
        lines.append(f"    theta = theta + {alpha!r} * gradient")
    else:
        lines.append("    H = -(X.T * h * (1 - h)) @ X - penalty")
        lines.append(_HALVED_STEP if halvings.any() else "    theta = theta - np.linalg.solve(H, gradient)")
    if model.standardise:
        lines.append(f"to_data_units = np.array({features.to_data.tolist()})")
    lines.append("return to_data_units @ theta" if model.standardise else "return theta")
    method = "gradient ascent" if alpha else "Newton's method"
    return _script(f"Logistic regression by {method}", model.data.train, "\n".join(lines))
