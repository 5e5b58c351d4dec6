"""Time Fitscope and its peers in turn, after checking that their answers agree."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

HEADER = "| Work | Fitscope | Fastest peer | Ratio | Peak memory, ours / peer |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Case:
    """One row of the table. `agree(ours, theirs)` compares the two answers."""

    name: str
    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    agree: Callable[[Any, Any], bool]


def seconds(work: Callable[[], Any]) -> float:
    """The median of the runs that fit in a quarter of a second."""
    # BLAS and OpenMP threads spin for a while after a call, which would slow whichever library came next.
    time.sleep(0.15)
    times: list[float] = []
    while sum(times) < 0.25:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def peak_megabytes(work: Callable[[], Any]) -> float:
    """The most that Python and NumPy held at once, on top of the inputs."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def milliseconds(duration: float) -> str:
    return f"{duration * 1e3:,.0f} ms" if duration >= 0.1 else f"{duration * 1e3:.3g} ms"


def measure(case: Case, rounds: int = 3) -> str:
    """The table's row for `case`. A peer whose answer differs is named and does not compete."""
    answer = case.ours()
    peers = {name: work for name, work in case.peers.items() if case.agree(answer, work())}
    if not peers:
        raise AssertionError(f"{case.name}: no peer agrees with Fitscope's answer")
    turns = [[seconds(work) for work in (case.ours, *peers.values())] for _ in range(rounds)]
    ours, *others = map(median, zip(*turns, strict=True))
    theirs, peer = min(zip(others, peers, strict=True))
    differing = "".join(f"; {name} disagrees" for name in case.peers if name not in peers)
    memory = f"{peak_megabytes(case.ours):.1f} / {peak_megabytes(peers[peer]):.1f} MB"
    cells = [case.name, milliseconds(ours), f"{peer} {milliseconds(theirs)}{differing}", f"{theirs / ours:.1f}x"]
    return "| " + " | ".join([*cells, memory]) + " |"
