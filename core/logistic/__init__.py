"""Start at `problem.py` for ℓ, `ascent.py` and `rules.py` for the updates, and `loop.py` for the loop."""

from .ascent import Ascent
from .bfgs import BFGS
from .features import FeatureMap
from .fit import fit_logistic
from .inference import probability_interval, wald
from .local import LocalLogistic
from .loop import begin, gradient_ascent, newton, optimise, resume
from .many_rates import ascents
from .outcome import Outcome
from .problem import LogisticProblem
from .profile import profile_intervals
from .result import LogisticFit
from .rules import Iterate, Newton, Rule
from .scores import Ranking, accuracy, brier_score, logits, mean_loss, row_log_likelihoods
from .sigmoids import logit, sigmoid
from .terrain import Terrain
from .trace import TOLERANCE, Run, Trace

__all__ = [
    "BFGS",
    "TOLERANCE",
    "Ascent",
    "FeatureMap",
    "Iterate",
    "LocalLogistic",
    "LogisticFit",
    "LogisticProblem",
    "Newton",
    "Outcome",
    "Ranking",
    "Rule",
    "Run",
    "Terrain",
    "Trace",
    "accuracy",
    "ascents",
    "begin",
    "brier_score",
    "fit_logistic",
    "gradient_ascent",
    "logit",
    "logits",
    "mean_loss",
    "newton",
    "optimise",
    "probability_interval",
    "profile_intervals",
    "resume",
    "row_log_likelihoods",
    "sigmoid",
    "wald",
]
