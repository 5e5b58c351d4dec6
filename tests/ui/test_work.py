import threading
import time

import pytest

from core import progress
from scenes.work import run, working_as
from ui.work.queue import Queue, Rank
from ui.work.scheduler import Watcher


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

    def visitor(watcher):
        with working_as(watcher.worker("someone", asked=True)):
            run(job, "Fitting", seconds=1)

    with pytest.raises(KeyboardInterrupt):
        visitor(Watcher(check=moved_on))
    threads = [threading.Thread(target=visitor, args=(Watcher(),)) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(30)
    assert overlaps == [1] * 90


def test_a_page_that_paints_early_ends_on_the_whole_climb_with_its_frames(visit):
    page = visit("logistic_regression?rows=20000&seed=42&alpha=1e-8&iterations=7000")
    assert "Still working" not in page.text("verdict")
    assert any("slider" in payload for payload in page.payloads)


@pytest.mark.parametrize(
    ("starved_after", "expected"),
    [(1e9, ["view", "later", "coarse", "long", "fine"]), (-1, ["long", "view", "later", "coarse", "fine"])],
)
def test_turns_go_by_rank_and_then_by_arrival_but_no_view_starves(monkeypatch, starved_after, expected):
    monkeypatch.setattr("ui.work.queue.STARVED_SECONDS", starved_after)
    queue = Queue()
    ranks = {"running": Rank.other_frames, "fine": Rank.other_frames, "long": Rank.long_view}
    ranks |= {"coarse": Rank.first_frames, "gone": Rank.short_view, "view": Rank.short_view, "later": Rank.short_view}
    turns = {name: queue.join(name, rank) for name, rank in ranks.items()}
    queue.leave("gone")
    order = []
    while running := [name for name, turn in turns.items() if turn.is_set() and name not in order]:
        order += running
        queue.leave(running[0])
    assert order == ["running", *expected]
