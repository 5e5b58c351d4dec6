import threading
import time

import numpy as np
import pytest

from core import DataError, progress
from ui.work import OverBudget, Watcher, remember, run, watching
from ui.work.cache import Cache


def test_the_cache_keeps_to_its_cap_and_forgets_a_visitor():
    cache = Cache(most_bytes=25_000)
    for key in (("ann", 1), ("bob", 1), ("ann", 1), ("ann", 2)):
        cache.put(key, {"numbers": np.zeros(1000)})
    assert [cache.get(key) is None for key in (("bob", 1), ("ann", 1), ("ann", 2))] == [True, False, False]
    cache.release("ann")
    assert cache.nbytes == 0


def test_a_result_is_computed_once():
    calls = []
    assert [remember(("test", "once"), lambda: calls.append(1) or len(calls)) for _ in range(2)] == [1, 1]


def test_work_past_the_budget_waits_for_a_click_and_past_the_limit_is_refused():
    with watching(Watcher()), pytest.raises(OverBudget):
        run(pytest.fail, "Fitting", seconds=10)
    with watching(Watcher(asked=True)):
        assert run(lambda: 1, "Fitting", seconds=10) == 1
        with pytest.raises(DataError, match="limit"):
            run(pytest.fail, "Fitting", seconds=1000)


def test_heavy_jobs_never_overlap_and_one_that_is_interrupted_gives_up_its_turn():
    running, overlaps = [], []

    def job():
        for _ in range(30):
            running.append(1)
            time.sleep(0.01)
            overlaps.append(len(running))
            running.pop()
            progress.report(0.5)

    def moved_on():
        raise KeyboardInterrupt

    with watching(Watcher(check=moved_on)), pytest.raises(KeyboardInterrupt):
        run(job, "Fitting", seconds=1)
    threads = [threading.Thread(target=run, args=(job, "Fitting", 1)) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(30)
    assert overlaps == [1] * 90


def test_a_link_never_starts_work_past_the_budget(visit):
    page = visit("logistic_regression?rows=200000&local=1")
    assert "will take about" in page.messages
    assert not page.payloads
