"""The script of the best logistic fit, ordinary or Firth's, with its deviance, tests and intervals."""

from scenes.logistic.inference import WHOLE_MODEL, by_profile, tested_terms
from scenes.logistic.model import Model
from scenes.scripts.logistic import design_lines
from scenes.scripts.skeleton import script
from scenes.settings import Settings

_FITTING = '''
def parts(theta):
    """ℓ, ∇ℓ and −H. Firth's penalty adds half of each row's leverage d to both of its classes."""
    z = X @ theta
    h = np.exp(-np.logaddexp(0, -z))
    value, spread, d = w @ (y * z - np.logaddexp(0, z)), h * (1 - h), 0
    if firth:
        Q, R = np.linalg.qr(X * np.sqrt(w * spread)[:, None])
        value, d = value + np.log(np.abs(np.diag(R)) + 1e-300).sum(), (Q**2).sum(axis=1)
    return value, X.T @ (w * (y - h) + d * (0.5 - h)), X.T * ((w + d) * spread) @ X

def best(theta, held):
    """Newton's method with step halving, in the directions that leave held @ θ as it is."""
    free = np.linalg.svd(np.vstack([held, 0 * theta])).Vh[len(held) :].T
    for _ in range(2000):
        value, gradient, curvature = parts(theta)
        step = free @ np.linalg.solve(free.T @ curvature @ free, free.T @ gradient)
        while not parts(theta + step)[0] >= value - 1e-12 * abs(value):
            step = step / 2
        theta = theta + step
        if gradient @ step < 1e-16:
            break
    return theta

zero = np.zeros(X.shape[1])
theta = best(zero, np.empty((0, len(zero))))
top, _, curvature = parts(theta)
covariance = np.linalg.inv(curvature)
errors = np.sqrt(np.diag(to_data_units @ covariance @ to_data_units.T))
saturated = sum(w @ (share * np.log(share + (share == 0))) for share in (y, 1 - y))
deviance = 2 * (saturated - w @ (y * (X @ theta) - np.logaddexp(0, X @ theta)))
tests = [2 * (top - parts(best(zero, to_data_units[entries]))[0]) for entries in tested]
'''
_WALD = """
ends = ((to_data_units @ theta)[:, None] + np.outer(errors, [-1, 1]) * 1.959963984540054).ravel()
"""
_PROFILE = '''
def end(row, reach):
    """Where the best ℓ is 1.9207 below the maximum, by stepping out and then halving."""
    along = covariance @ row / (row @ covariance @ row)
    inside, passed = theta, False
    for _ in range(45):
        trial = best(inside + along * reach, row[None])
        if top - parts(trial)[0] < 1.920729410347062:
            inside = trial
        else:
            passed = True
        reach = reach / 2 if passed else reach * 1.2
    return row @ inside

ends = [end(row, side * error) for row, error in zip(to_data_units, errors) for side in (-1, 1)]
'''


def inference_script(settings: Settings, model: Model) -> str:
    """For a model that has a maximum and no L2 penalty."""
    terms, names = tested_terms(model.features), ["Intercept", *model.names]
    lines = [
        '"""θ in the data\'s units, and what is inferred from it. w is how many times each row counts."""',
        *design_lines(model),
        f"firth = {model.firth}",
        f"to_data_units = np.array({model.map.to_data.tolist()})",
        f"tested = {[list(range(1, len(names))), *terms.values()]}  # the entries of θ that each test sets to zero",
        _FITTING + (_PROFILE if by_profile(settings, model) else _WALD),
        "return np.r_[to_data_units @ theta, errors, ends, deviance, tests]",
    ]
    labels = [*names, *(f"Standard error of {name}" for name in names)]
    labels += [f"95% {end}, {name}" for name in names for end in ("from", "to")]
    labels += ["Deviance", *(f"Likelihood-ratio statistic of {name}" for name in (WHOLE_MODEL.lower(), *terms))]
    what = "Firth's logistic regression" if model.firth else "The best logistic fit"
    return script(what, model.data.train, "\n".join(lines), labels)
