"""A short NumPy script that reproduces a fit. Visitors' text enters it only as string literals."""

import textwrap

import numpy as np

from core import Dataset
from core.arrays import Array
from core.polynomial import feature_terms
from scenes.logistic.model import Model
from scenes.logistic.paths import Moment
from scenes.regression.fit import LocalFit
from scenes.regression.queries import query_axes
from scenes.settings import Settings
from scenes.text import date, typable
from scenes.wording import FAR

EMBEDDED_CELLS = 20_000
TRAINING_FILE = "fitscope-training.csv"
_SPREAD = "np.sqrt(np.average((X - np.average(X, 0, w)) ** 2, 0, w))"
_STANDARDISE = f"X = (X - np.average(X, 0, w)) / np.where(np.ptp(X, axis=0) > 0, {_SPREAD}, 1)"


def training_columns(train: Dataset) -> list[tuple[str, Array]]:
    """X, y and any weights as numbers, under names of one line."""
    names = [" ".join(name.split()) for name in (*train.features, train.target)]
    columns = list(zip(names, [*train.X.T, train.y], strict=True))
    return columns if train.weights is None else [*columns, ("weight", train.weights)]


def embeds_data(train: Dataset) -> bool:
    return train.X.size + len(train.y) <= EMBEDDED_CELLS


def _script(what: str, train: Dataset, body: str, labels: list[str]) -> str:
    names, values = zip(*training_columns(train), strict=True)
    parts = "data[:, :-1], data[:, -1], np.ones(len(data))"
    if train.weights is not None:
        parts = "data[:, :-2], data[:, -2], data[:, -1]"
    if embeds_data(train):
        rows = "".join(f"    {row},\n" for row in np.column_stack(values).tolist())
        data = f"np.array([\n{rows}])"
    else:
        data = f'np.loadtxt("{TRAINING_FILE}", delimiter=",", skiprows=1, comments=None, encoding="utf-8-sig")'
    dates = "  # Dates count days since 1970." if any(train.dates) else ""
    return (
        f'"""{what}, as Fitscope computed it."""\n\nimport numpy as np\n\n\ndef fit(X, y, w):\n'
        f"{textwrap.indent(body.strip(), '    ')}\n\n\n"
        f"columns = {list(names)!a}{dates}\ndata = {data}\n\n"
        f"labels = {labels!a}\nresult = fit({parts})\n"
        "for label, value in zip(labels, result.tolist()):\n"
        '    print(f"{label}: {value}")\n'
    )


def local_script(settings: Settings, fit: LocalFit) -> str:
    """It prints the prediction at the page's query point or, where there is none, at some of the rows."""
    model, train, tau = fit.model, fit.data.train, settings["tau"]
    query = [settings[key] for key in query_axes(fit.data)]
    at = np.array([query]) if query else train.X[:: len(train.X) // 10 + 1]
    kept = [j for j in range(train.X.shape[1]) if j not in model.redundant]
    terms = [[kept.index(j) for j in term] for term in fit.terms]
    body = f'''
"""The prediction at each query. w is how many times each row counts."""
tau = {tau!r}
queries = np.array({at[:, kept].tolist()})
X = X[:, {kept}]
unit = {_SPREAD if model.standardise else "1.0"}
terms = {terms}  # the features that each term multiplies
predictions = []
for q in queries:
    depth = (((X - q) / unit / tau) ** 2).sum(axis=1) / 2 - np.log(w)  # each row weighs exp(−depth)
    order = np.argsort(depth)
    # No row is more than e²⁰⁰ times lighter than the one before. That changes nothing, but keeps weights above zero.
    root_w = np.exp(-np.r_[0, np.cumsum(np.minimum(np.diff(depth[order]), 200))] / 2)
    d = np.vstack([X[order], q]) - X[order[0]]  # measured from the nearest row, with the query last
    values = np.column_stack([d[:, term].prod(axis=1) for term in terms])
    Q, R = np.linalg.qr(values[:-1] * root_w[:, None])
    theta = np.linalg.solve(R, Q.T @ (y[order] * root_w))
    predictions.append(values[-1] @ theta)
return np.array(predictions)
'''
    labels = [_place(train, q) + f" ({FAR})" * (not near) for q, near in zip(at, model.near(at, tau), strict=True)]
    return _script("Locally weighted regression", train, body, labels)


def _place(train: Dataset, query: Array) -> str:
    cells = zip(train.features, query.tolist(), train.dates, strict=True)
    return "Prediction at " + ", ".join(f"{name} = {date(x) if dated else typable(x, 10)}" for name, x, dated in cells)


def logistic_script(model: Model, moment: Moment) -> str:
    """It prints θ after the steps that the page shows."""
    features, n = model.features, len(model.data.train.features)
    lines = ['"""θ after the steps, intercept first, in the data\'s units. w is how many times each row counts."""']
    lines += [_STANDARDISE] * features.standardise
    if features.degree > 1 or len(model.map.kept) < n:
        terms = [list(feature_terms(n, features.degree)[j]) for j in model.map.kept]
        lines.append(f"X = np.column_stack([X[:, term].prod(axis=1) for term in {terms}])")
    lines += [_STANDARDISE] * (features.standardise and features.degree > 1)
    halved = bool(moment.trace.halvings[: moment.row + 1].any())
    before, step = moment.method.script(moment.trace.run.rule, halved)
    lines += [
        "X = np.column_stack([np.ones(len(y)), X])",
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
    return _script(what, model.data.train, "\n".join(lines), ["Intercept", *model.names])
