"""Keys, the cache and the budget."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

import core
from core import DataError, progress
from scenes.data.files import File
from scenes.live.sweeps import sweeps_to_send
from scenes.pages import resolve, scene_of
from scenes.state.loading import load
from scenes.work import OverBudget, Worker, budget, key_of, remembered, run, working_as
from scenes.work.cache import Cache


def test_the_cache_keeps_to_its_cap_and_forgets_a_visitor():
    cache = Cache(most_bytes=25_000)
    for slot in (("ann", "1"), ("bob", "1"), ("ann", "1"), ("ann", "2")):
        cache.put(slot, {"numbers": np.zeros(1000)})
    assert [cache.get(slot) is None for slot in (("bob", "1"), ("ann", "1"), ("ann", "2"))] == [True, False, False]
    cache.release("ann")
    assert cache.nbytes == 0


def test_keys_follow_values_and_refuse_what_has_none():
    assert key_of(np.arange(3.0), {"a": (1, "x")}) == key_of(np.arange(3.0), {"a": (1, "x")})
    assert len({key_of(each) for each in (("a", "b"), ("ab",), (("a",), "b"), np.zeros(2), np.zeros((2, 1)))}) == 5
    with pytest.raises(TypeError):
        key_of(object())


def test_a_result_is_computed_once_and_a_visitors_own_is_never_shared():
    calls = []

    @remembered()
    def count(value):
        calls.append(value)
        return len(calls)

    for name in ("ann", "bob", "ann"):
        with working_as(Worker(name)):
            count("public")
            count(File("a.csv", b"1,2"))
    assert [type(value) for value in calls] == [str, File, File]


def test_work_past_the_budget_waits_for_a_click_and_past_the_limit_is_refused():
    with pytest.raises(OverBudget):
        run(pytest.fail, "Fitting", seconds=10)
    with working_as(Worker(asked=True)):
        assert run(lambda: 1, "Fitting", seconds=10) == 1
        with pytest.raises(DataError, match="limit"):
            run(pytest.fail, "Fitting", seconds=1000)


def ticking(name, asked=False):
    """A worker whose clock gains a tenth of a second whenever it is read."""
    return Worker(name, asked, clock=itertools.count(0, 0.1).__next__)


def test_the_clock_stops_what_an_estimate_lets_through_and_it_then_waits_for_a_click():
    reports = []

    @remembered(seconds=lambda: 0.01)
    def underestimated():
        for _ in range(100):
            reports.append(progress.report(0.5))
        return "done"

    for _ in range(2):
        with working_as(ticking("ann")), pytest.raises(OverBudget):
            underestimated()
        assert 25 < len(reports) < 35
    with working_as(ticking("ann", asked=True)):
        assert underestimated() == "done"


def test_the_jobs_of_one_view_share_its_budget():
    def two_seconds():
        for _ in range(20):
            progress.report(0.5)

    with working_as(ticking("ann")):
        run(two_seconds, "First")
        with pytest.raises(OverBudget, match="Second"):
            run(two_seconds, "Second")


def test_a_climb_that_the_clock_stops_is_shown_as_far_as_it_got_and_goes_on_when_asked(visit):
    page = visit("logistic_regression?alpha=1.234e-6&iterations=50000")

    def verdict(asked):
        with working_as(ticking(page.name, asked)):
            return scene_of(page.state, resolve(page.state, page.data), page.data).current()["verdict"][0]

    stopped = verdict(asked=False)
    assert "by the work budget" in stopped
    assert verdict(asked=False) == stopped
    assert "At step 50,000" in verdict(asked=True)


@pytest.mark.parametrize("name", ["logistic_regression", "ascent_vs_newton"])
def test_a_stopped_climb_on_separated_data_says_both_and_can_go_on(visit, name):
    page = visit(f"{name}?shape=separable&alpha=1.234e-6&iterations=100000")
    with working_as(ticking(page.name, asked=True)):  # All but the long climb is at hand.
        scene_of(page.set(iterations=9).state, resolve(page.state, page.data), page.data).current()
    page.set(iterations=100_000)
    with working_as(Worker(page.name, clock=itertools.count(0, 0.02).__next__)):
        shown = scene_of(page.state, resolve(page.state, page.data), page.data).current()
    assert "by the work budget" in shown["verdict"][0] and "separated" in shown["verdict"][0]


def test_a_link_never_starts_work_past_the_budget(visit, monkeypatch):
    with pytest.raises(OverBudget, match="will take about"):
        visit("logistic_regression?rows=200000&local=1").text("formula")
    monkeypatch.setattr(budget, "LIMITS", replace(core.LIMITS, work_seconds=1e-6))
    with pytest.raises(OverBudget):
        visit("ascent_vs_newton?rows=777&degree=3").text("verdict")


def test_a_hurried_host_gets_an_early_step_of_a_long_climb_and_then_all_of_it(visit):
    visitor = visit("logistic_regression?rows=20000&seed=41&alpha=1e-8&iterations=7000")

    def sentence(worker):
        with working_as(worker):
            data = load(visitor.state).data
            return scene_of(visitor.state, resolve(visitor.state, data), data).current()["verdict"][0]

    hurried, patient, later = (Worker(clock=lambda: 0.0, early_after=each) for each in (0.5, np.inf, 0.5))
    assert sentence(hurried).startswith("Still working: this is step ")
    assert hurried.put_off
    assert "At step 7,000" in sentence(patient)
    assert "At step 7,000" in sentence(later)
    assert not later.put_off


def test_the_first_frames_of_iterations_wait_for_no_long_climb(visit):
    scene = visit("logistic_regression?shape=separable&seed=43").scene
    first, last = (sweep.slider for sweep in sweeps_to_send([scene], (), None) if sweep.slider.name == "iterations")
    assert (first.stops[0], first.stops[-1], last.stops[-1]) == (0, 1_000, 100_000)
