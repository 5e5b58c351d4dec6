"""Gradient ascent with many values of α, β or p at once, as one stack of θ."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array
from .ascent import Ascent
from .ending import TAIL
from .loop import step_zero, stretches
from .rules import Iterate
from .trace import Run, Steps, Trace


def ascents(together: Run, keep: Sequence[int], start: Array) -> list[Trace]:
    """For a run whose `Ascent` has a column of values: a trace for each, up to the last step in `keep`.

    Other steps are dropped, but for those that end a run. So the traces can be judged and shown, but not resumed.
    """
    assert isinstance(together.rule, Ascent)
    rules, last = together.rule.each(), max(keep)
    wanted = np.union1d(keep, np.arange(last - TAIL + 1, last + 1))
    first, state = step_zero(together, np.tile(start, (len(rules), 1)))
    parts, going = [first], ~first.ends()[0]
    last_steps = np.where(going, last, 0)
    for steps, _ in stretches(together, first, state, last):
        ends = steps.ends() & going
        ended = ends.any(axis=0)
        last_steps[ended] = steps.steps[ends.argmax(axis=0)[ended]]
        parts.append(steps.take(np.isin(steps.steps, np.r_[wanted, last_steps[ended]])))
        going &= ~ended
        if not going.any():
            break

    whole, traces = Steps.joined(parts), []
    for k, rule in enumerate(rules):
        some = whole.take(slice(whole.rows(last_steps[k]) + 1))
        alone = replace(some, thetas=some.thetas[:, k], gradients=some.gradients[:, k], settled=some.settled[:, k])
        reached = Iterate(alone.thetas[-1], alone.gradients[-1]) if going[k] else None
        traces.append(Trace.of(alone, replace(together, rule=rule), reached))
    return traces
