"""Nothing that a visitor brought or set goes, except by an event that removes it."""

from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

import core
from scenes.data.edits import Added
from scenes.home import EXAMPLES
from scenes.settings.links import lasting_link, params_of
from scenes.sharing import lasting_query
from scenes.state.drawing import armed_tool
from scenes.state.events import Asked, Clicked, Opened, Redrawn, Undone

X, Y = core.CLASSES["overlapping"](40, 0.6, 2)
TABLE = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "label": Y})
FILES = [(f"{name}.csv", frame.to_csv(index=False).encode()) for name, frame in (("one", TABLE), ("two", TABLE[5:]))]
FILES.append(("three.csv", TABLE.set_axis(["p", "q", "y"], axis=1).to_csv(index=False).encode()))
POINTS = [(1.0, 2.0), (2.0, 1.0), (3.0, 0.5)]


def test_back_and_home_examples_keep_a_drawing_and_say_nothing_of_a_link(visit):
    page = visit("local_regression").draw("add", *POINTS)
    here = page.address
    assert len(page.open("home").send(here).data.train.y) == 203
    assert not page.messages
    for example in EXAMPLES:
        page.open("home").open(f"{example.page}?{urlencode(example.settings)}")
    assert len(page.send(here).data.train.y) == 203
    assert not page.messages


def test_a_files_columns_bandwidth_and_split_outlast_an_example_and_a_sample(visit):
    page = visit("local_regression").upload(FILES[0]).set(x=("b",), y="a").set(tau=0.77, validation=20)
    before = page.text("theta")
    for away in (lambda: page.open("home").open("local_regression?tau=5"), lambda: page.set(data="sample")):
        assert away().text("theta") != before
        assert page.set(data="file").text("theta") == before


def test_drawn_points_stay_as_the_noise_changes_and_other_data_say_where_they_went(visit):
    page = visit("local_regression").draw("add", *POINTS)
    assert len(page.set(noise=0.5, seed=3, rows=50).data.train.y) == 53
    assert "Your drawing (3 changes)" in page.set(shape="line").messages
    assert len(page.set(shape="sine").data.train.y) == 53


def test_a_lasting_link_shows_its_own_data_and_sets_the_drawing_aside(visit):
    sender = visit("local_regression")
    page = (
        visit("local_regression").draw("add", *POINTS).send(Opened("local_regression", lasting_link(sender.settings)))
    )
    assert page.text("theta") == sender.text("theta")
    assert len(page.accept("Bring it back").data.train.y) == 203


def test_a_second_lasting_link_keeps_what_the_first_set_aside(visit):
    link = Opened("local_regression", lasting_link(visit("local_regression").settings))
    page = visit("local_regression").draw("add", *POINTS).send(link).draw("add", (7.0, 7.0)).send(link)
    assert page.accept("Bring it back").data.train.X[200:, 0].tolist() == [1, 2, 3, 7]


def test_a_tool_draws_nothing_while_the_chart_does_not_offer_it(visit):
    page = visit("local_regression").upload(FILES[0]).set(x=("a",), y="b").draw("add").set(many=True)
    assert page.send(Clicked("fit", 0.5, 0.5)).settings["query"] == pytest.approx(0.5, abs=0.05)
    assert len(page.set(many=False).data.train.y) == 40


def test_drawn_and_removed_rows_stay_so_when_the_split_or_the_classes_change(visit):
    page = visit("logistic_regression").upload(FILES[0]).draw("remove", X[3]).draw("add1", (9.0, 9.0))
    parts = page.set(validation=40, split_seed=1, positive="0").data.parts().rows.values()
    rows = pd.concat([table.frame.set_axis(numbers) for table, numbers in parts])
    assert set(rows.index) == set(range(1, 41)) - {4} | {-2}
    assert rows.loc[-2].tolist() == [9, 9, 1]


def test_remove_reaches_only_so_far_and_is_not_armed_for_the_next_file(visit):
    page = visit("logistic_regression").upload(FILES[0]).draw("remove", (50.0, 50.0))
    page.send(Clicked("fit", X[3, 0] + 0.02, X[3, 1], reach=(0.01, 0.01)))
    assert len(page.data.train.y) == 40
    assert armed_tool(page.upload(FILES[1]).state, page.data) is None


def test_removing_one_row_leaves_the_rest_of_the_sample_on_the_chart(visit):
    def on_the_chart():
        return set(page.data.parts().rows["training"].numbers[page.data.drawn()].tolist())

    page = visit("local_regression?rows=20000")
    before, row = on_the_chart(), page.data.drawn()[700]
    page.draw("remove", (page.data.train.X[row, 0], page.data.train.y[row]))
    assert before - on_the_chart() == {row + 1}
    assert -2 in page.draw("add", (5.0, 0.0)).data.parts().rows["training"].numbers[page.data.drawn()]


def test_undo_all_can_itself_be_undone(visit):
    page = visit("local_regression").draw("add", *POINTS).draw("remove", POINTS[0]).send(Redrawn("set aside"))
    assert len(page.data.train.y) == 200
    page.draw("add", (7.0, 7.0), (8.0, 8.0)).draw("remove", (7.0, 7.0)).send(Redrawn("bring back"))
    assert page.data.train.X[200:, 0].tolist() == [2, 3, 8]


def test_typed_predictions_outlast_a_change_of_tab_and_page(visit):
    page = visit("local_regression").send(Asked("x", "2,5")).set(tab="data").open("home").open("local_regression")
    assert page.state.asked["regression", "x"] == "2,5"


def test_any_walk_through_the_app_loses_nothing(visit):
    class Walk(RuleBasedStateMachine):
        """Keeps its own account of what the visitor has, by what they would call the data."""

        def __init__(self):
            super().__init__()
            self.page, self.history = visit("local_regression?rows=30"), []
            self.file, self.replaced, self.points, self.taus = None, None, {}, {}

        @property
        def place(self):
            data = self.page.data
            return data and not self.page.loading.trouble and (data.task, data.title, data.roles.columns)

        def leave_for(self, event):
            """An address sets its own τ, so there is none to expect of the data that it shows."""
            self.history.append(self.page.address)
            self.page.send(event)
            if event.params is not None:
                self.taus.pop(self.place, None)

        @precondition(lambda self: self.page.state.fits_data)
        @rule(file=st.sampled_from(FILES))
        def drop_or_replace(self, file):
            self.replaced, self.file = self.file, file[0]
            assert self.page.upload(file).data.title == file[0]

        @precondition(lambda self: self.page.state.fits_data)
        @rule(raw=st.sampled_from([b"", b"a,b\n1,2\n"]))
        def drop_a_bad_file(self, raw):
            assert "was not opened" in self.page.upload(("bad.csv", raw)).messages

        @precondition(lambda self: any(notice.before for notice in self.page.state.notices))
        @rule()
        def undo_a_replacement(self):
            self.page.send(Undone())
            self.file = self.replaced

        @precondition(lambda self: self.place and len(self.page.data.train.features) <= 2)
        @rule(x=st.integers(0, 9))
        def draw(self, x):
            self.page.draw("add1" if self.page.data.train.classes else "add", (x + 0.5, 1.0))
            self.points.setdefault(self.place, []).append(x + 0.5)

        @precondition(lambda self: self.points.get(self.place))
        @rule()
        def undo_a_point(self):
            self.page.send(Redrawn("undo"))
            self.points[self.place].pop()

        @precondition(lambda self: self.place)
        @rule(tau=st.sampled_from([0.11, 0.77, 3.0]))
        def move_the_bandwidth(self, tau):
            self.taus[self.place] = tau
            self.page.set(tau=tau)

        @precondition(lambda self: self.page.state.fits_data)
        @rule(change=st.sampled_from([{"data": kind} for kind in ("generate", "sample", "file")] + [{"noise": 0.5}]))
        def change_source(self, change):
            self.page.set(**change)

        @rule(page=st.sampled_from(["home", "local_regression", "logistic_regression", "ascent_vs_newton"]))
        def change_page(self, page):
            self.leave_for(Opened(page))

        @rule(example=st.sampled_from(EXAMPLES))
        def open_an_example(self, example):
            self.leave_for(Opened(example.page, params_of(example.query)))

        @precondition(lambda self: self.history)
        @rule()
        def back(self):
            self.leave_for(self.history.pop())
            self.history.pop()
            assert "About this link" not in self.page.messages or not self.points.get(self.place)

        @rule()
        def reload(self):
            """The host hands the state to the new session, which opens the address again."""
            before = self.page.data
            assert self.page.send(self.page.address).data == before

        @invariant()
        def the_file_is_kept(self):
            assert [file.name for file in self.page.state.uploads.data] == [self.file] * bool(self.file)

        @invariant()
        def the_data_in_view_have_their_points_and_bandwidth(self):
            if self.place:
                drawn = [edit.cells[0] for edit in self.page.data.edits if isinstance(edit, Added)]
                assert drawn == self.points.get(self.place, [])
                assert np.isin(drawn, self.page.data.train.X[:, 0]).all()
                assert self.page.state.settings["tau"] == self.taus.get(self.place, self.page.state.settings["tau"])

    options = settings(max_examples=60, stateful_step_count=30, derandomize=True, deadline=None)
    run_state_machine_as_test(Walk, settings=settings(options, suppress_health_check=list(HealthCheck)))


def test_a_file_dropped_over_a_links_own_data_says_so_and_can_be_undone(visit):
    sender = visit("local_regression").upload(("mine.csv", b"a,b\n1,2\n2,5\n3,4\n4,9\n"))
    with sender.working():
        query = lasting_query(sender.settings, sender.data, False, 8_000)
    page = visit(f"local_regression?{query}")
    before = page.data.train.y.tolist()
    page.upload(("other.csv", b"c,d\n1,1\n2,3\n3,2\n"))
    assert page.data.train.y.tolist() != before
    assert page.accept("Undo").data.train.y.tolist() == before
