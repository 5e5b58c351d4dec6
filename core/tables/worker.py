"""Run `sheet_worker` and collect what it says."""

import io
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import progress
from ..limits import LIMITS

_COMMAND = (sys.executable, "-P", "-m", "sheet_worker")


def ask_worker(job: str, raw: bytes, *arguments: Any) -> Iterator[tuple[str, Any]]:
    """The worker's messages. They stop short if it needed far more memory or time than a file of this size should."""
    memory = 160_000_000 + min(100 * len(raw), 100 * LIMITS.cells)
    seconds = 2 + len(raw) // 100_000
    output = io.BytesIO(_run(pickle.dumps((job, (raw, *arguments), memory, seconds)), seconds))
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(output)


def _run(request: bytes, seconds: int) -> bytes:
    """The worker's output. It is ended at once if a listener raises, or if it takes ten times its `seconds`."""
    # This folder comes last, or its numbers.py would hide Python's own.
    path = [*filter(None, sys.path), str(Path(__file__).parent)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
    pipe, started = subprocess.PIPE, time.monotonic()
    with (
        subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        answer = pool.submit(process.communicate, request)
        try:
            while not wait([answer], timeout=0.05).done and (spent := time.monotonic() - started) < 10 * seconds:
                # The library cannot say how far it is, so this only creeps towards a third.
                progress.report(spent / (spent + seconds / 20) / 3)
        finally:
            process.kill()
        return answer.result()[0]
