"""Every setting, with its key in a link, its label, its default and its range. Links, widgets and the manual follow.

Keys and spellings are stored in people's links, so they may be added to but never changed.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core import CLASSES, CURVES, LIMITS, Task
from core.datasets.generators import FEWEST_ROWS
from core.lessons.bias import MOST_FEATURES
from core.lessons.cost import CORRELATIONS
from core.lessons.growth import FEWEST, MOST
from core.limits import MOST_COLUMNS
from core.logistic import TOLERANCE
from core.polynomial import HIGHEST_DEGREE
from core.table import ENCODINGS
from scenes.methods import METHODS
from scenes.settings.kinds import TINY, Group, Setting, choice, name, real, reals, row_numbers, seed, switch, whole
from scenes.shelf import SHELF

GENERATORS = {Task.regression: CURVES, Task.classification: CLASSES}


def _group(group: Group, settings: Mapping[str, Setting], **only_with: Any) -> dict[str, Setting]:
    return {
        key: replace(each, group=group, only_with={**only_with, **each.only_with}) for key, each in settings.items()
    }


READING = {
    "sheet": name("Sheet"),
    "header": choice("The first row holds", None, {True: "Column names", False: "Data"}),
    "along_rows": choice("The data run", None, {False: "Down columns", True: "Along rows"}),
    "decimal": choice("Decimal mark", None, {".": "Point", ",": "Comma"}),
    "day_first": choice("Dates", None, {True: "Day first", False: "Month first"}),
    "encoding": choice("Encoding", None, ENCODINGS),
    # A link without this key keeps them, and so its numbers. A newly dropped file leaves it empty, to be asked.
    "keep_placeholders": choice(
        "Placeholders such as −999", True, {None: "Ask", False: "Missing values", True: "Numbers"}
    ),
    "header_rows": row_numbers("Rows that hold the names"),
}
ROLES = {
    "x": name("Features, x", repeated=True),
    "y": name("Target, y"),
    "categories": name("Treat as categories", (), repeated=True),
    "positive": name("Positive class, y = 1", help="With more than two values, this one stands against the rest."),
    "cut": real("Threshold", None),
    "weight": name("Weight"),
    "trials": name("Trials"),
    "failures": name("Failures"),
    "label": name("Label"),
    "log": name("Take the logarithm of", (), repeated=True),
    "sqrt": name("Take the square root of", (), repeated=True),
    "reference": name("Reference levels", (), repeated=True, help="Each is written as “rank = 4”."),
}
SPLIT = {
    "validation": whole("Validation share, %", 0, 0, 45),
    "test": whole("Test share, %", 0, 0, 45),
    "split_seed": seed("Seed of the split"),
}
# These name or count the columns of one source, and are kept with it.
SOURCE_BOUND = (*ROLES, "many", "column", "term", "effect", "held", "holding")
# These are in the data's units or count its columns, so other data make them meaningless.
DATA_BOUND = (
    *("tau", "query", "query2", "taus", "span", "spans", "hold_at", "alpha", "row_alpha", "batch_alpha", "iterations"),
    *("start", "start_theta", "start_units", "probe", "across", "up"),
)


def _data(task: Task) -> dict[str, Setting]:
    shapes = {key: generator.title for key, generator in GENERATORS[task].items()}
    generating = {
        "shape": choice("Shape", next(iter(shapes)), shapes),
        "rows": whole("Rows", 200, FEWEST_ROWS, LIMITS.generated_rows, help=f"Up to {LIMITS.generated_rows:,}."),
        "noise": real("Noise", 0.3, 0, 1),
        "seed": seed("Seed"),
        "truth": switch(f"Show the true {'curve' if task == Task.regression else 'boundary'}", False),
    }
    lacking = {"drawing": "drawn points", "validation": "a validation file", "test": "a test file"}
    return {
        "data": choice("Data", "generate", {"generate": "Generate", "sample": "Sample", "file": "File"}, group="Data"),
        **_group("Data", generating, data="generate"),
        **_group("Data", {"sample": choice("Sample", "penguins", SHELF.titles[task])}, data="sample"),
        **_group("Data", READING, data="file"),
        **_group("Data", ROLES | SPLIT),
        "omitted": choice("Not in the link", (), lacking, repeated=True, group="Data"),
    }


def _tabs(**titles: str) -> Setting:
    titles |= {"check": "Check my numbers", "predict": "Predict", "data": "Data", "download": "Download"}
    return choice("Tab", next(iter(titles)), titles, group="Results")


REGRESSION = {
    **_data(Task.regression),
    "window": choice("Width of the window", "tau", {"tau": "Fixed τ", "span": "Nearest rows"}),
    "tau": real("Bandwidth τ", None, TINY, only_with={"window": "tau"}),
    "span": real("Bandwidth: span", None, 1e-6, 1, only_with={"window": "span"}),
    "robust": choice(
        "Robust passes",
        0,
        {passes: str(passes) for passes in range(5)},
        help="Each pass discounts the rows that the fit misses by far. R's lowess makes 3.",
    ),
    "groups": switch("A curve for each group", True, in_older_links=False),
    "many": switch("Smooth every column of numbers", False, group="Data"),
    "column": whole("Column", None, 1, MOST_COLUMNS, group="Chart", only_with={"many": True}),
    "query": real("Query point q", None, group="Chart"),
    "query2": real("Query point q₂", None, group="Chart"),
    "degree": choice("Local degree", 1, {0: "0: mean", 1: "1: line", 2: "2: parabola"}),
    "band": switch("95% confidence band", False, group="Chart"),
    "taus": reals(f"Compare up to {LIMITS.compared_taus} values of τ", LIMITS.compared_taus, TINY, group="Chart"),
    "spans": reals(f"Compare up to {LIMITS.compared_taus} spans", LIMITS.compared_taus, 1e-6, 1, group="Chart"),
    "standardise": switch("Standardise distances", True),
    "hand": switch("Match my hand calculation", False, group="Chart", help="Show seven digits and not four."),
    "tab": _tabs(scores="Scores", line="Least squares", residuals="Residuals"),
}

_NOT_BY_HAND, _TYPED_START = {"hand": False}, {"hand": False, "start": "typed"}
_STOP_RULES = {"errors": "Distance, in standard errors", "l1": "‖Δθ‖₁", "l2": "‖Δθ‖₂"}
_METHODS = {key: method.short_title for key, method in METHODS.items()}
_METHOD = {
    "method": choice("Method", None, _METHODS),
    "alpha": real("Learning rate α", None, TINY),
    "row_alpha": real("Learning rate, stochastic", None, TINY),
    "batch_alpha": real("Learning rate, mini-batch", None, TINY),
    "momentum": real("Momentum β", 0.7, 0.001, 0.999),
    "decay": real("Decay p", 0.0, 0, 2, help="At step k, the learning rate is α / kᵖ."),
    "batch_decay": real("Stochastic decay p", 0.0, 0, 2, help="At step k, the learning rate is α / kᵖ."),
    "batch": whole("Rows in a batch", 20, 2, 1_000_000),
    "shuffle_seed": seed("Seed of the shuffle"),
    "form": choice("Work on", "summed", {"summed": "Summed ℓ", "mean": "Mean loss"}),
    "stop": choice("Stop when this is below the tolerance", "errors", _STOP_RULES),
    "iterations": whole("Iterations", None, 0, LIMITS.iterations),
    "hand": switch(
        "Match my hand calculation",
        False,
        help="Use raw features, a start at zero and no step halving, as a textbook does, and show seven digits.",
    ),
    "digits": switch("Show seven digits", False, only_with=_NOT_BY_HAND),
    "halving": switch("Halve Newton steps that lower ℓ", True, only_with=_NOT_BY_HAND),
    "start": choice("Start", "zero", {"zero": "Zero", "random": "Random", "typed": "Typed"}, only_with=_NOT_BY_HAND),
    "start_seed": seed("Seed of the start", only_with={"hand": False, "start": "random"}),
    "start_theta": reals("Starting θ, intercept first", LIMITS.features + 1, only_with=_TYPED_START),
    "start_units": choice(
        "Units of that θ", "data", {"data": "The data's", "standardised": "Standardised"}, only_with=_TYPED_START
    ),
    "tolerance": real("Tolerance", TOLERANCE, 1e-20, 1),
}
_MODEL = {
    "standardise": switch("Standardise the features", True, only_with={"hand": False, "firth": False}),
    "degree": choice("Polynomial degree", 1, {k: str(k) for k in range(1, HIGHEST_DEGREE + 1)}),
    "term": name("Add a product or a square", (), repeated=True, help="Two columns, or one column twice."),
    "firth": switch("Firth's fit", False, help="It gives finite odds ratios and intervals, even under separation."),
    "l2": real("Penalty λ", 0.0, 0, 1e12, only_with={"firth": False}),
}
_INTERVALS = {"wald": "Wald", "profile": "Profile"}
_EFFECT = {
    "effect": name("Show the effect of"),
    "held": name("Held at", (), repeated=True, help="Each is written as “gpa = 3.5”."),
    "holding": name("Feature with a slider"),
    "hold_at": real("Held on the slider", None),
}
_COMPARISON = {
    "racers": choice("Methods in the race", ("ascent", "newton"), _METHODS, repeated=True),
    "beside": choice("Chart beside the fit", "likelihood", {"likelihood": "ℓ", "size": "‖θ‖"}),
    "axis": choice(
        "Gap to the maximum",
        "steps",
        {"steps": "By step", "linear": "By step, linear", "passes": "By pass over the data", "time": "By time"},
    ),
    "across": whole("Slice across", 1, 0, LIMITS.features),
    "up": whole("Slice up", 2, 0, LIMITS.features),
    "surface": switch("Show ℓ as a 3-D surface", False),
}
CLASSIFICATION = {
    **_data(Task.classification),
    **_group("Method", _METHOD, local=False, firth=False),
    **_group("Model", _MODEL, local=False),
    "local": switch("Locally weighted: a separate fit at every point", False),
    "tau": real("Bandwidth τ", 0.5, 1e-3, 1e3, only_with={"local": True}),
    **_group("Chart", _COMPARISON, local=False, firth=False),
    **_group("Chart", _EFFECT),
    "intervals": choice(
        "95% intervals",
        None,
        _INTERVALS,
        group="Chart",
        help="Profile intervals refit the model, and are better on few rows. R's confint gives them.",
    ),
    "threshold": real("Threshold", 0.5, 0, 1, group="Results"),
    "scored": choice(
        "Rows for the confusion matrix and the ROC curve",
        None,
        {part: part.capitalize() for part in ("training", "validation", "test")},
        group="Results",
    ),
    "probe": reals("θ, in the data's units", LIMITS.features + 1, group="Results"),
    "tab": _tabs(coefficients="Coefficients", scores="Scores", iterates="Iterates", probe="Try a θ"),
}

_GOALS = {"likelihood": "Maximise ℓ", "loss": "Minimise −ℓ", "squares": "Least squares"}
_STEP = {"step": whole("Step of the lesson", 1, 1, 5, group="Results")}
# Pages of one scope share their settings.
SCOPES: dict[str, dict[str, Setting]] = {
    "regression": REGRESSION,
    "classification": CLASSIFICATION,
    "home": {"tau": real("Bandwidth τ", 0.15, 1e-3, 1e3)},
    "why_least_squares": {
        **_STEP,
        "slope": real("Slope θ₁", 0.1, -100, 100),
        "intercept": real("Intercept θ₀", 2.6, -100, 100),
        "sigma": real("Noise σ", 1.0, 1e-3, 1e3),
        "noise": choice("Noise", "gaussian", {"gaussian": "Gaussian noise", "laplace": "Laplace noise"}),
    },
    "parametric_or_not": {
        **_STEP,
        "rows": whole("Training rows", 40, FEWEST, MOST, group="Data"),
        "discard": switch("Discard the data", False, group="Data"),
    },
    "bias_and_variance": {
        **_STEP,
        "tau": real("Bandwidth τ", 0.1, 0.01, 100),
        "features": whole("Features", 2, 1, MOST_FEATURES),
        "view": choice("View", "refits", {"refits": "Bias and variance", "features": "Many features"}, group="Chart"),
    },
    "why_not_a_line": {**_STEP, "far": real("Far point", 34.0, 0, 1e3, group="Data")},
    "newtons_tangent": {
        **_STEP,
        "start": real("Start θ", -1.2, -50, 50, group="Method"),
        "iterations": whole("Iterations", 0, 0, 8, group="Method"),
        "halving": switch("Step halving", False, group="Method"),
        "goal": choice("Goal", "likelihood", _GOALS),
    },
    "cost_of_newton": {
        **_STEP,
        "correlation": choice("Correlation", 0.3, {each: f"{each:g}" for each in CORRELATIONS}, group="Data"),
    },
}
