"""Logistic regression. Start at `problem.py` for the model and `optimisers.py` for the two update rules."""

from .features import FeatureMap
from .fit import LogisticFit, fit_logistic
from .inference import wald
from .local import LocalLogistic
from .loop import TOLERANCE, Trace, step_seconds
from .optimisers import gradient_ascent, gradient_ascents, newton
from .outcome import Outcome
from .problem import LogisticProblem, sigmoid
from .scores import Ranking, accuracy, logit, logits, mean_loss, row_log_likelihoods

__all__ = [
    "TOLERANCE",
    "FeatureMap",
    "LocalLogistic",
    "LogisticFit",
    "LogisticProblem",
    "Outcome",
    "Ranking",
    "Trace",
    "accuracy",
    "fit_logistic",
    "gradient_ascent",
    "gradient_ascents",
    "logit",
    "logits",
    "mean_loss",
    "newton",
    "row_log_likelihoods",
    "sigmoid",
    "step_seconds",
    "wald",
]
