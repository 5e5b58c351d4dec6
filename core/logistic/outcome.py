"""How a fit ended."""

from enum import StrEnum


class Outcome(StrEnum):
    converged = "converged"
    separated = "separated"  # a boundary puts every row on its own side, so no finite θ is best
    quasi_separated = "quasi_separated"  # the same, but for some rows that lie on the boundary
    unfinished = "unfinished"  # still climbing when the iterations ran out
    unstable = "unstable"  # α is too large: ℓ was still falling back at the end
    diverged = "diverged"  # full Newton steps overshot
    hovering = "hovering"  # steps from a few rows at a time, with a constant α, stay near the maximum but never settle
    halted = "halted"  # θ moved so little that the rule on ‖Δθ‖ ended the run, short of the maximum
    stalled = "stalled"  # rounding hides any further gain, short of the tolerance


SEPARATION = (Outcome.separated, Outcome.quasi_separated)
