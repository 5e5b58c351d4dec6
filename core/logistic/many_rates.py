"""Gradient ascent with many values of α at once, as one stack of θ."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from .ending import TAIL
from .loop import step_zero, stretches
from .rules import Ascent, Iterate
from .terrain import Terrain
from .trace import Run, Steps, Trace


def ascents(terrain: Terrain, alphas: Array, keep: Sequence[int], start: Array, tolerance: float) -> list[Trace]:
    """One trace for each α, up to the last step in `keep`. Other steps are dropped, but for those that end a run."""
    together, last = Run(terrain, Ascent(alphas[:, None]), tolerance), max(keep)
    wanted = np.union1d(keep, np.arange(last - TAIL + 1, last + 1))
    first, state = step_zero(together, np.tile(start, (len(alphas), 1)))
    parts, going = [first], ~together.ends(first)[0]
    last_steps = np.where(going, last, 0)
    for steps, _ in stretches(together, first, state, last):
        ends = together.ends(steps) & going
        ended = ends.any(axis=0)
        last_steps[ended] = steps.steps[ends.argmax(axis=0)[ended]]
        parts.append(steps.take(np.isin(steps.steps, np.r_[wanted, last_steps[ended]])))
        going &= ~ended
        if not going.any():
            break

    whole, traces = Steps.joined(parts), []
    for k, alpha in enumerate(alphas.tolist()):
        some = whole.take(slice(whole.rows(last_steps[k]) + 1))
        alone = Steps(some.steps, some.thetas[:, k], some.gradients[:, k], some.halvings, some.seconds)
        reached = Iterate(alone.thetas[-1], alone.gradients[-1]) if going[k] else None
        traces.append(Trace.of(alone, Run(terrain, Ascent(alpha), tolerance), reached))
    return traces
