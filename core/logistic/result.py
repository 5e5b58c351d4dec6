"""A logistic fit as a value: its θ, how it ended, and its predictions."""

from dataclasses import dataclass, field, replace

from numpy.typing import ArrayLike

from ..arrays import Array
from ..design import Design
from ..printing import Printable, Printout, redundancy
from ..wording import listed, quoted
from .outcome import SEPARATION, Outcome
from .scores import logits
from .sigmoids import sigmoid

NOT_FOUND = "ℓ is so nearly flat that its maximum could not be found, so do not trust this θ."


@dataclass(frozen=True, eq=False, repr=False)
class LogisticFit(Printable):
    """θ and its standard errors are (n + 1,), in the data's units, with the intercept first.

    Under separation θ is only where Newton's method was stopped. Standard errors are NaN then, under a penalty, and
    for the `redundant` (constant or collinear) columns of X, whose θ is zero. `log_likelihood` includes any penalty.
    """

    theta: Array
    standard_errors: Array
    log_likelihood: float
    outcome: Outcome
    redundant: tuple[int, ...]
    separating: tuple[int, ...]
    whitening: Array  # R with RRᵀ = (−H)⁻¹, at the maximum or, if there is none, at θ = 0
    given_design: Design = field(default=Design(0))
    title: str = "Logistic regression"

    @property
    def has_maximum(self) -> bool:
        return self.outcome not in SEPARATION

    @property
    def design(self) -> Design:
        return self.given_design.or_numbered(len(self.theta) - 1)

    def named_by(self, design: Design) -> "LogisticFit":
        return replace(self, given_design=design) if design.n else self

    def titled(self, l2: float, firth: bool, positive: object = 1) -> "LogisticFit":
        penalty = ", by Firth's method" if firth else f", with λ = {l2:g}" if l2 else ""
        about = "" if positive == 1 else f" for the class {quoted(str(positive))}"
        return replace(self, title=f"Logistic regression{about}{penalty}") if about or penalty else self

    @property
    def terms(self) -> list[str]:
        """The name of each entry of θ."""
        return ["Intercept", *self.design.terms]

    def predict(self, X: ArrayLike) -> Array:
        """P(y = 1) for each row of X."""
        return sigmoid(logits(self.design.apply(X), self.theta))

    @property
    def verdict(self) -> str:
        if not self.has_maximum:
            return self.separation(self.design.terms)
        return f"Converged, with ℓ = {self.log_likelihood:.6g}." if self.outcome == Outcome.converged else NOT_FOUND

    def separated_by(self, names: list[str]) -> str:
        chosen = [names[j] for j in self.separating]
        return listed(chosen) + " together" * (len(chosen) > 1 and self.outcome == Outcome.separated)

    def separation(self, names: list[str]) -> str:
        """The sentence for a fit with no maximum, whose columns have these `names`."""
        how = "completely separated" if self.outcome == Outcome.separated else "partly separated (quasi-separated)"
        return f"The classes are {how} by {self.separated_by(names)}, so no finite θ is best."

    def printout(self) -> Printout:
        columns = {"Term": self.terms, "θ": self.theta, "Standard error": self.standard_errors}
        return Printout(self.title, columns, self.verdict + redundancy(self.design.terms, self.redundant))
