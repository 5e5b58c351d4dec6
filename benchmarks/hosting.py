"""A class on one server, and the server's memory as visitors come and go. All on loopback."""

import asyncio
import time

import numpy as np
import pandas as pd
import psutil

from benchmarks.driving import Server, peak_bytes, serve
from benchmarks.visitor import visiting
from core.limits import Limits

VISITORS, SECONDS, PAUSE = 30, 60.0, 2.0
PAGES = ("local_regression", "logistic_regression", "ascent_vs_newton")


def a_change(page: str, random: np.random.RandomState) -> dict[str, object]:
    """Mostly a slider, to a value that nobody else has; one time in six, new data."""
    draw = random.uniform()
    if draw < 1 / 6:
        return {"seed": random.randint(10**6)}
    if page == "local_regression":
        return {"tau": 10 ** random.uniform(-1.5, 1)} if draw < 0.65 else {"query": random.uniform(0, 10)}
    return (
        {"alpha": 10 ** random.uniform(-4.5, -0.5)} if draw < 0.65 else {"iterations": int(10 ** random.uniform(0, 5))}
    )


async def student(url: str, number: int, end: float, waits: list[float], errors: list[str]) -> None:
    random, page = np.random.RandomState(number), PAGES[number % len(PAGES)]
    await asyncio.sleep(PAUSE * number / VISITORS)
    async with visiting(url, page) as visitor:
        while time.monotonic() < end:
            waits.append(await visitor.change(**a_change(page, random)))
            await asyncio.sleep(max(PAUSE - waits[-1], 0))
        errors += visitor.errors


async def analyst(url: str, end: float, errors: list[str]) -> None:
    """Fits a fresh million rows again and again, on each page in turn."""
    for seed in range(100):
        if time.monotonic() > end:
            break
        async with visiting(url, PAGES[seed % len(PAGES)], f"rows=1000000&seed={seed}") as visitor:
            await asyncio.sleep(PAUSE)
            errors += visitor.errors


async def lecture(url: str, with_analyst: bool) -> str:
    async with visiting(url, PAGES[0]):
        pass
    waits: list[float] = []
    errors: list[str] = []
    end = time.monotonic() + SECONDS
    people = [student(url, number, end, waits, errors) for number in range(VISITORS)]
    outcomes = await asyncio.gather(
        *people, *([analyst(url, end, errors)] if with_analyst else []), return_exceptions=True
    )
    errors += [repr(outcome) for outcome in outcomes if outcome]
    middle, high = np.percentile(waits, [50, 95])
    who = "30 visitors" + ", and one fitting 1,000,000 rows" * with_analyst
    return f"| {who} | {len(waits)} | {len(errors)} | {middle:.2f} s | {high:.2f} s |"


async def class_of_150(url: str) -> str:
    """All open one link within ten seconds, and each then changes a setting every ten for a minute."""
    async with visiting(url, "home"):
        pass
    waits, ready, errors = list[float](), list[bool](), list[str]()

    async def one(number: int) -> None:
        random = np.random.RandomState(number)
        await asyncio.sleep(10 * number / 150)
        async with visiting(url, "logistic_regression") as visitor:
            await asyncio.sleep(10)
            for _ in range(6):
                waits.append(await visitor.change(**a_change("logistic_regression", random)))
                await asyncio.sleep(max(10 - waits[-1], 0))
                ready.extend(map(visitor.has_frames, ("alpha", "iterations")))
            errors.extend(visitor.errors)

    errors += [repr(each) for each in await asyncio.gather(*map(one, range(150)), return_exceptions=True) if each]
    middle, high = np.percentile(waits, [50, 95])
    return f"| 150 visitors | {len(waits)} | {len(errors)} | {middle:.2f} s | {high:.2f} s | {np.mean(ready):.0%} |"


async def passers_by(server: Server) -> list[str]:
    sizes = []
    for number in range(1, 201):
        x = np.random.RandomState(number).standard_normal((30_000, 2))
        raw = "x1,x2,y\n" + "".join(f"{a},{b},{int(k % 7 < 3.5 + 2 * a)}\n" for k, (a, b) in enumerate(x.tolist()))
        async with visiting(server.url, "logistic_regression") as visitor:
            await visitor.upload(f"rows{number}.csv", raw.encode())
        if number % 40 == 0:
            await asyncio.sleep(3)
            sizes.append(f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB")
    return sizes


def table_of_size(rows: int, columns: int) -> bytes:
    X = np.random.RandomState(0).standard_normal((rows, columns)).round(4)
    table = pd.DataFrame(X[:, 1:]).add_prefix("x").assign(y=(X[:, 0] + X[:, 1] > 0) * 1)
    return table.to_csv(index=False).encode()


async def beside_a_slow_file(url: str) -> str:
    """One visitor's waits while another's file is read. Its units keep every cell off the reader's short cuts."""
    raw = ("mass,cost\n" + "".join(f"{k}.5 kg,${k % 977}.{k}\n" for k in range(560_000))).encode()
    async with visiting(url, PAGES[0]) as uploader, visiting(url, PAGES[0]) as other:
        reading, waits = asyncio.create_task(uploader.upload("slow.csv", raw)), list[float]()
        while not reading.done():
            waits.append(await other.change(tau=0.1 + len(waits) / 100))
            await asyncio.sleep(0.2)
        await reading
    return f"| {len(raw) / 1e6:.0f} MB | {len(waits)} | {np.median(waits):.2f} s | {max(waits):.2f} s |"


async def largest_files(server: Server, cells: int) -> list[str]:
    peaks = []
    for page, columns in zip(PAGES * 2, (2, 3, 20, 4, 200, 5), strict=True):
        async with visiting(server.url, page) as visitor:
            await visitor.upload("largest.csv", table_of_size(cells // columns - 1, columns))
        peaks.append(f"{peak_bytes(server) / 1e6:.0f} MB")
    return peaks


def main() -> None:
    print("| Load | Changes | Errors | Median | 95th percentile |\n|---|---|---|---|---|")
    for with_analyst in (False, True):
        with serve() as server:
            print(asyncio.run(lecture(server.url, with_analyst)), flush=True)
    print("\n| Load | Changes | Errors | Median | 95th percentile | Sliders with frames |\n|---|---|---|---|---|---|")
    with serve() as server:
        print(asyncio.run(class_of_150(server.url)), flush=True)
    print("\n| Visitors come and gone | 40 | 80 | 120 | 160 | 200 |\n|---|---|---|---|---|---|")
    # A short wait for a visitor to return, so that the run need not last two minutes for each.
    with serve(environment={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "2"}) as server:
        print(f"| Server memory | {' | '.join(asyncio.run(passers_by(server)))} |")
    print("\n| File being read | Changes | Median wait | Longest |\n|---|---|---|---|")
    with serve() as server:
        print(asyncio.run(beside_a_slow_file(server.url)))
    print("\n| Largest files so far | 1 | 2 | 3 | 4 | 5 | 6 |\n|---|---|---|---|---|---|---|")
    with serve(environment={"FITSCOPE_MEMORY_MEGABYTES": "700"}) as server:
        print(f"| Peak memory | {' | '.join(asyncio.run(largest_files(server, Limits.for_memory(700).cells)))} |")
