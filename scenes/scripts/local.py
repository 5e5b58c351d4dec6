"""The script of a local regression."""

import textwrap

import numpy as np

from core.arrays import Array
from core.datasets.transforms import Transform
from core.regression.groups import GroupedRegression
from scenes.regression.fit import LocalFit
from scenes.regression.queries import query_axes
from scenes.scripts.skeleton import SPREAD, place, script
from scenes.settings import Settings
from scenes.wording import FAR

_GAUSSIAN = "depth = (distances / tau) ** 2 / 2 - np.log(w * robustness)"
_TRICUBE = """\
order = np.argsort(distances)
h = distances[order][min(np.searchsorted(w[order].cumsum(), rows_within * (1 - 1e-12)), len(y) - 1)]
tricube = np.maximum(1 - (distances / h) ** 3, 0) ** 3 if h else distances == 0
depth = -np.log(w * robustness * tricube)
if np.isinf(depth).all():  # No row in the window has any weight.
    return np.average(y, weights=w * (distances == distances.min()))"""
_PREDICT = """
def predict(q, robustness):
    distances = np.linalg.norm((X - q) / unit, axis=1)
{depth}
    rows = np.isfinite(depth)  # Each row weighs exp(−depth).
    d = (np.vstack([X[rows], q]) - X[depth.argmin()]) / unit  # measured from the heaviest row, with the query last
    depth, left = depth[rows], np.array([d[:, term].prod(axis=1) for term in terms])
    alike = left[:, :-1] / np.maximum(np.abs(left[:, :-1]).max(axis=1, keepdims=True), 1e-300)
    ranks = [np.linalg.matrix_rank(alike[: k + 1]) for k in range(len(terms))]
    left = left[np.diff([0, *ranks]) > 0]  # A term that the rows cannot tell from the earlier ones is left out.
    # Gaussian elimination gives terms that are each 0 on the rows that outweigh its pivot. So each normal equation can
    # be divided by that pivot's weight, and none underflows.
    basis, weighted = [], []
    while (size := np.abs(left))[:, :-1].any():
        row = (2 * np.log(size[:, :-1].max(axis=0)) - depth).argmax()
        term = left[size[:, row].argmax()]
        basis.append(term / term[row])
        weighted.append(basis[-1][:-1] * np.exp(np.minimum(depth[row] - depth, 600)))
        left = left - np.outer(left[:, row], basis[-1])
        left[np.abs(left) <= 1e-11 * size] = 0  # only rounding
    basis = np.transpose(basis)
    return basis[-1] @ np.linalg.solve(weighted @ basis[:-1], weighted @ y[rows])
"""
_PASSES = """\
for _ in range({passes}):
    misses = np.abs(y - [predict(x, robustness) for x in X])
    order = np.argsort(misses)
    middle = np.searchsorted(w[order].cumsum(), w.sum() / 2 * np.array([1 - 1e-12, 1 + 1e-12]))
    scale = max(6 * misses[order][middle].mean(), 1e-9 * y.std(), 1e-300)  # 6 times the median
    factors = np.maximum(1 - (misses / scale) ** 2, 0) ** 2
    if np.ptp(X[factors > 0], axis=0).any():  # or else no curve would be left to fit
        robustness = factors
"""
_UNDO = {Transform.none: "{}", Transform.log: "np.exp({})", Transform.sqrt: "np.maximum({}, 0) ** 2"}


def local_script(settings: Settings, fit: LocalFit) -> str:
    """It prints the prediction at the page's query point or, where there is none, at some of the rows."""
    train, tau, at = fit.data.train, settings[fit.setting], _queries(settings, fit)
    kept = [j for place, j in enumerate(fit.columns) if place not in fit.one_model.redundant]
    terms = [[kept.index(fit.columns[j]) for j in term] for term in fit.terms]
    smooth = f"smooth(X[:, {kept}], y, w, queries[:, {kept}])"
    if fit.by_group:
        others = [j for j in range(at.shape[1]) if j not in kept]
        smooth = f"np.concatenate([smooth(X[rows][:, {kept}], y[rows], w[rows], [q[{kept}]]) for q, rows in groups])"
    lines = [
        '"""The prediction at each query. w is how many times each row counts."""',
        *_elsewhere(fit, tau),
        f"{fit.setting} = {tau!r}",
        f"queries = np.array({at.tolist()})",
        f"terms = {terms}  # the features that each term multiplies",
        '\n@np.errstate(divide="ignore")\ndef smooth(X, y, w, queries):',
        textwrap.indent(_smoother(fit), "    "),
        f"groups = [(q, (X[:, {others}] == q[{others}]).all(axis=1)) for q in queries]" if fit.by_group else "",
        f"return {_UNDO[fit.y_transform].format(smooth)}",
    ]
    near = fit.model.near(at, tau)
    labels = [f"Prediction at {place(train, q)}" + f" ({FAR})" * (not close) for q, close in zip(at, near, strict=True)]
    return script("Locally weighted regression", train, "\n".join(lines), labels)


def _queries(settings: Settings, fit: LocalFit) -> Array:
    """As rows of X. Each group has one."""
    X, model = fit.data.train.X, fit.model
    query = [float(each.axis.transform.apply(settings[key])) for key, each in query_axes(fit).items()]
    if isinstance(model, GroupedRegression):
        return np.insert(model.keys, model.across, query[0], axis=1)
    return np.array([query]) if query else X[:: len(X) // 10 + 1]


def _smoother(fit: LocalFit) -> str:
    weights = fit.data.train.weights
    whole = weights is None or (weights == weights.round()).all()
    rows_within = "max(np.floor(span * w.sum() + 1e-10), 2)" if whole else "span * w.sum()"
    return (
        f"unit = {SPREAD if fit.standardise else 1.0}\n"
        + f"rows_within = {rows_within}\n" * fit.by_span
        + _PREDICT.format(depth=textwrap.indent(_TRICUBE if fit.by_span else _GAUSSIAN, "    "))
        + "\nrobustness = np.ones(len(y))\n"
        + _PASSES.format(passes=fit.robust) * bool(fit.robust)
        + "return np.array([predict(q, robustness) for q in queries])\n"
    )


def _elsewhere(fit: LocalFit, span: float) -> list[str]:
    """How other programs give the same numbers. By default they interpolate between fits, and these calls do not."""
    if not fit.by_span:
        return []
    family = f'family = "symmetric", iterations = {fit.robust + 1}' if fit.robust else 'family = "gaussian"'
    several = len(fit.columns) > 1
    x = " + ".join(f"x{j + 1}" for j in range(len(fit.columns))) if several else "x"
    lines = [
        "The same numbers come from these calls" + ", made for each group" * fit.by_group + ":",
        f'  R: loess(y ~ {x}, span = {span!r}, degree = {fit.degree}, {family}, surface = "direct"'
        + ", normalize = FALSE" * several
        + ")",
    ]
    if fit.degree == 1 and not several:
        lines.append(f"  R: lowess(x, y, f = {span!r}, iter = {fit.robust}, delta = 0)")
        lines.append(f"  statsmodels: lowess(y, x, frac={span!r}, it={fit.robust}, delta=0)")
    lines += ["First divide each x by its standard deviation."] * fit.standardise
    lines += ["First repeat each row as often as its weight says."] * (fit.data.train.weights is not None)
    return [f"# {line}" for line in lines]
