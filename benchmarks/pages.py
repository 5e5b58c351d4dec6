"""How long each page makes a visitor wait, on small and large data and with options combined."""

import asyncio
import time

from benchmarks.driving import serve
from benchmarks.visitor import visiting

LOCAL, LOGISTIC, BOTH = "local_regression", "logistic_regression", "ascent_vs_newton"
PENGUINS = "data=sample&x=bill_length_mm&x=bill_depth_mm"
VIEWS: list[tuple[str, str, str, dict[str, object]]] = [
    (LOCAL, "200 rows", "seed=7", {"tau": 0.7}),
    (LOCAL, "degree 2, band, 5 values of τ", "shape=chirp&degree=2&band=1&taus=0.1,0.2,0.4,1,3", {"tau": 0.7}),
    (LOCAL, "2,225 dates", "data=sample&sample=co2", {"tau": 200}),
    (LOCAL, "two features", PENGUINS, {"tau": 0.7}),
    (LOCAL, "span, 3 robust passes", "window=span&robust=3&seed=9", {"span": 0.2}),
    (LOCAL, "three groups", "data=sample&x=bill_length_mm&x=species&groups=1", {"tau": 3}),
    (LOCAL, "30,000 rows", "shape=gap&rows=30000", {"tau": 0.7}),
    (LOCAL, "1,000,000 rows", "shape=uneven&rows=1000000", {"tau": 0.7}),
    (LOGISTIC, "200 rows", "seed=7", {"alpha": 0.003}),
    (LOGISTIC, "100,000 steps", "alpha=1e-5&iterations=100000", {"alpha": 2e-5}),
    (LOGISTIC, "degree 6, penalty", "shape=ring&degree=6&l2=1", {"l2": 3}),
    (LOGISTIC, "six features", f"{PENGUINS}&x=body_mass_g&x=flipper_length_mm&x=species", {"iterations": 50}),
    (LOGISTIC, "separated classes", "shape=separable", {"alpha": 0.003}),
    (LOGISTIC, "Firth's fit", "shape=separable&firth=1", {"seed": 5}),
    (LOGISTIC, "momentum with decay", "method=momentum&decay=0.2", {"momentum": 0.5}),
    (LOGISTIC, "mini-batches", "method=minibatch", {"iterations": 300}),
    (LOGISTIC, "locally weighted", "shape=moons&local=1", {"tau": 0.3}),
    (LOGISTIC, "1,000,000 rows", "rows=1000000", {"iterations": 50}),
    (BOTH, "200 rows", "seed=8", {"alpha": 0.003}),
    (BOTH, "degree 4, penalty, surface", "shape=moons&degree=4&l2=0.3&surface=1", {"l2": 3}),
    (BOTH, "30,000 separated rows", "shape=separable&rows=30000", {"alpha": 1e-5}),
    (BOTH, "1,000,000 rows", "shape=imbalanced&rows=1000000", {"iterations": 50}),
    ("why_least_squares", "", "", {"slope": 1}),
    ("parametric_or_not", "", "", {"rows": 333}),
    ("why_not_a_line", "", "", {"far": 20}),
    ("newtons_tangent", "", "", {"start": 3}),
    ("cost_of_newton", "", "", {"correlation": 0.6}),
]


async def _time_views(url: str) -> None:
    async with visiting(url, "home"):
        pass
    for page, what, query, change in VIEWS:
        began = time.perf_counter()
        async with visiting(url, page, query) as visitor:
            first = time.perf_counter() - began
            await visitor.until(lambda: visitor.is_live)
            live = time.perf_counter() - began
            await visitor.until(lambda: visitor.finished)
            everything, answer = time.perf_counter() - began, await visitor.change(**change)
            assert not visitor.errors, visitor.errors
        print(f"| {page} | {what} | {first:.2f} s | {live:.2f} s | {everything:.2f} s | {answer:.2f} s |", flush=True)
        await asyncio.sleep(0.3)


def main() -> None:
    print("| Page | Data and options | First view | Sliders live | All frames | A change |\n" + "|---" * 6 + "|")
    with serve() as server:
        asyncio.run(_time_views(server.url))
