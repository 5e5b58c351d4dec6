"""The usual mistakes. Each is a change to a field or two of a `Replay`, in replay.py or local.py."""

from .matching import Mistake

_GRADIENT = "X.T @ (y - h)"
_HESSIAN = "H = -(X.T * (h * (1 - h))) @ X"
_ONES = "X = np.c_[np.ones(m), X]"
_WEIGHTS = "w = np.exp(-d**2 / (2 * tau**2))"

# Of two that fit equally, the earlier is named first.
EITHER_METHOD = [
    Mistake(
        "step_count",
        "a step more or fewer",
        "range(steps + 1), or range(1, steps)",
        "range(steps)",
        [{"extra_steps": 1}, {"extra_steps": -1}],
        "The rule itself is right. We count the start as step 0.",
    ),
    Mistake(
        "sign",
        "a step that goes down ℓ",
        "gradient = X.T @ (h - y)",
        f"gradient = {_GRADIENT}",
        [{"sign": -1}],
        "That is the gradient of the loss, so it must be subtracted.",
    ),
    Mistake("no_intercept", "a model with no intercept", "X has no column of ones", _ONES, [{"intercept": None}]),
    Mistake(
        "intercept_last",
        "the intercept in the last place",
        "X = np.c_[X, np.ones(m)]",
        _ONES,
        [{"intercept": "last"}],
        "Your code is right. We put the intercept first.",
    ),
    Mistake(
        "labels_pm1",
        "labels of −1 and 1 in the formula for 0 and 1",
        "y is -1 or 1",
        "y = (y + 1) / 2",
        [{"lower_label": -1}],
    ),
    Mistake(
        "no_sigmoid",
        "an h without the sigmoid",
        "h = X @ theta",
        "h = 1 / (1 + np.exp(-X @ theta))",
        [{"sigmoid": False}],
    ),
    Mistake(
        "start_ones",
        "a start at ones",
        "theta = np.ones(n + 1)",
        "theta = np.zeros(n + 1)",
        [{"start": 1.0}],
        "Your code is right. We start at zero.",
    ),
    Mistake(
        "standardised",
        "standardised features",
        "X = (X - X.mean(0)) / X.std(0)",
        "X as it is in the file",
        [{"standardised": 0}, {"standardised": 1}],
        "Your code is right, and its θ is in standardised units.",
    ),
]
WITH_A_PENALTY = [
    Mistake(
        "penalised_intercept",
        "a penalty on the intercept too",
        "gradient -= lam * theta",
        "gradient[1:] -= lam * theta[1:]",
        [{"penalised_intercept": True}],
    ),
]
ASCENT = [
    Mistake(
        "mean",
        "the mean gradient",
        f"gradient = {_GRADIENT} / m",
        f"gradient = {_GRADIENT}",
        [{"mean_gradient": "all"}, {"mean_gradient": "rows"}],
        "Your code is right; its α is ours times {m}.",
    ),
    Mistake(
        "in_place",
        "an update of each θⱼ before the next is computed",
        "for j in range(n + 1): theta[j] += alpha * gradient(theta)[j]",
        "theta = theta + alpha * gradient(theta)",
        [{"in_place": True}],
        slow=True,
    ),
]
NEWTON = [
    Mistake(
        "mean_gradient_only",
        "a mean gradient with a summed Hessian",
        f"gradient = {_GRADIENT} / m",
        f"gradient = {_GRADIENT}",
        [{"mean_gradient": "all"}, {"mean_gradient": "rows"}],
        "Divide both by m, or neither.",
    ),
    Mistake(
        "mean_hessian_only",
        "a mean Hessian with a summed gradient",
        f"{_HESSIAN} / m",
        _HESSIAN,
        [{"mean_hessian": True}],
        "Divide both by m, or neither.",
    ),
    Mistake(
        "unweighted_hessian",
        "a Hessian without the weights h (1 − h)",
        "H = -X.T @ X",
        _HESSIAN,
        [{"hessian_weights": "1"}],
    ),
    Mistake(
        "hessian_h_only",
        "a Hessian with h in place of h (1 − h)",
        "H = -(X.T * h) @ X",
        _HESSIAN,
        [{"hessian_weights": "h"}],
    ),
    Mistake(
        "diagonal_hessian",
        "only the diagonal of the Hessian",
        "theta -= gradient / np.diag(H)",
        "theta -= np.linalg.solve(H, gradient)",
        [{"diagonal_hessian": True}],
    ),
]
# For a student whose course works on the mean loss, this takes the place of "mean".
SUMMED = Mistake(
    "summed",
    "the summed gradient",
    f"gradient = {_GRADIENT}",
    f"gradient = {_GRADIENT} / m",
    [{"mean_gradient": None}],
    "Its steps are {m} times as long as those on the mean loss.",
)
LOCAL = [
    Mistake(
        "no_brackets", "weights that multiply by τ²", "w = np.exp(-d**2 / 2 * tau**2)", _WEIGHTS, [{"tau_power": -2}]
    ),
    Mistake(
        "tau_not_squared",
        "weights with 2τ in place of 2τ²",
        "w = np.exp(-d**2 / (2 * tau))",
        _WEIGHTS,
        [{"tau_power": 1}],
    ),
    Mistake("no_two", "weights with τ² in place of 2τ²", "w = np.exp(-d**2 / tau**2)", _WEIGHTS, [{"two": 1}]),
    Mistake(
        "weights_squared",
        "weights that are used twice",
        "lstsq(w[:, None] * X, w * y)",
        "lstsq(np.sqrt(w)[:, None] * X, np.sqrt(w) * y)",
        [{"weight_power": 2}],
    ),
    Mistake(
        "distance_not_squared",
        "a distance that is not squared",
        "w = np.exp(-abs(d) / (2 * tau**2))",
        _WEIGHTS,
        [{"distance_power": 1}],
    ),
    Mistake(
        "no_intercept", "local lines with no intercept", "X has no column of ones", _ONES, [{"model": "through zero"}]
    ),
    Mistake(
        "average",
        "a weighted mean of y in place of a line",
        "prediction = w @ y / w.sum()",
        "prediction = q @ solve(X.T @ W @ X, X.T @ W @ y)",
        [{"model": "mean"}],
    ),
]
