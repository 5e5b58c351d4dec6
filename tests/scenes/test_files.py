"""Dropping files."""

import io

import numpy as np
import pandas as pd
import pytest

import core
from scenes.data import parts
from scenes.state.events import Discarded

X, Y = core.CLASSES["overlapping"](60, 0.4, 2)
GOOD = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "label": Y})


def csv(frame, name="data.csv", **options):
    return name, frame.to_csv(index=False, **options).encode()


def workbook(**sheets):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return "book.xlsx", book.getvalue()


@pytest.mark.parametrize(
    ("page", "raw", "cause"),
    [
        ("local_regression", b"", "empty"),
        ("local_regression", b"\xff\xd8\xff\xe0" + bytes(50), "picture"),
        ("local_regression", b"a,b\nx,u\ny,v\nz,w\n", "numeric"),
        ("local_regression", b"a,b\n1,2\n", "one row"),
        ("local_regression", b"a,b\n1,2\n1,3\n1,7\n", "constant"),
        ("logistic_regression", b"a,y\n1.5,1\n2.5,1\n4,1\n", "one class"),
    ],
)
def test_a_bad_file_names_its_cause_and_loses_nothing(visit, page, raw, cause):
    opened = visit(page).upload(csv(GOOD)).set(tau=0.9)
    before = opened.text("theta")
    assert cause in opened.upload(("bad.csv", raw)).messages
    assert opened.text("theta") == before


def test_columns_that_cannot_be_fitted_are_named_and_the_fit_stays(visit):
    page = visit("local_regression").upload(csv(GOOD)).set(x=("a",), y="b").set(tau=0.9)
    before = page.text("theta")
    assert "same column" in page.set(y="a").messages
    assert page.text("theta") == before


def test_a_workbook_and_a_messy_csv_give_the_clean_fit(visit):
    messy = "Trial of 2024\r\n\r\n" + GOOD.to_csv(index=False, sep=";", decimal=",") + "Total;1;2\r\n"
    files = csv(GOOD), workbook(only=GOOD), ("b.csv", messy.encode("utf-16"))
    assert len({visit("logistic_regression").upload(file).text("theta") for file in files}) == 1


def test_swapping_the_positive_class_flips_theta(visit):
    page = visit("logistic_regression").upload(csv(GOOD))
    before = page.theta
    assert page.set(positive="0").theta == pytest.approx(-before)


def test_redundant_columns_and_partial_separation_are_named(visit):
    page = visit("logistic_regression").upload(csv(GOOD.assign(twice=2 * GOOD.a, flag=(np.arange(60) < 6) * Y)))
    page.set(x=("a", "b", "twice", "flag"), y="label")
    assert "partly separated (quasi-separated) by “flag”" in page.text("verdict")
    assert "other features: “twice”" in page.notes


def test_nothing_is_learned_from_held_out_rows_and_the_data_set_is_built_once(visit, monkeypatch):
    calls, build = [], parts.build_dataset
    split = visit("logistic_regression?validation=30&l2=5")
    monkeypatch.setattr(parts, "build_dataset", lambda *arguments: calls.append(1) or build(*arguments))
    theta = split.upload(csv(GOOD)).text("theta")
    assert len(calls) == 1
    training, _, _ = core.split_rows(60, 0.3, 0, 0)
    assert theta == visit("logistic_regression?l2=5").upload(csv(GOOD.iloc[training])).text("theta")


@pytest.mark.parametrize("together", [True, False])
def test_a_validation_file_is_read_as_the_training_file_was(visit, together):
    def days(first, count, name):
        dates = pd.date_range(first, periods=count)
        return csv(pd.DataFrame({"day": dates.strftime("%d/%m/%Y"), "y": dates.day_of_year}), name)

    page, files = (
        visit("local_regression"),
        [days("2024-01-01", 200, "s_train.csv"), days("2024-03-01", 10, "s_valid.csv")],
    )
    for batch in [files] if together else [files[:1], files[1:]]:
        page.upload(*batch)
    assert np.diff(page.data.held["validation"].X[:, 0]).tolist() == [1] * 9


def test_a_corrected_export_replaces_a_refused_one(visit):
    page = visit("local_regression").upload(csv(GOOD[["b"]], "export.csv"))
    assert "only one column" in page.messages
    page.upload(csv(GOOD[["a", "b"]], "export.csv"))
    assert (set(page.data.roles.columns), page.messages) == ({"a", "b"}, "")


@pytest.mark.parametrize("order", [1, -1], ids=["X first", "y first"])
def test_files_that_cannot_stand_alone_are_joined_with_a_way_back(visit, order):
    first, second = [csv(GOOD[["a", "b"]], "p.txt", header=False), csv(GOOD[["label"]], "q.txt", header=False)][::order]
    page = visit("logistic_regression").upload(first)
    before = page.state
    assert "Joined" in page.upload(second).messages
    assert page.theta == pytest.approx(visit("logistic_regression").upload(csv(GOOD)).theta)
    assert page.accept("Undo").state.uploads == before.uploads


def test_a_file_that_can_stand_alone_is_joined_only_on_request(visit):
    page = visit("local_regression").upload(csv(GOOD[["label"]], "y.csv")).upload(csv(GOOD[["a", "b"]], "x.csv"))
    assert page.data.title == "x.csv"
    assert page.accept("Join them").data.title == "y.csv + x.csv"


def test_a_name_that_says_test_can_be_overruled(visit):
    page = visit("logistic_regression").upload(csv(GOOD, "pump 1.csv")).upload(csv(GOOD.iloc[:40], "pump test 2.csv"))
    assert "as test data" in page.messages
    page.accept("Open as the data")
    assert (page.data.title, page.data.held) == ("pump test 2.csv", {})


def test_a_replaced_or_removed_file_is_named_and_can_be_had_back(visit):
    page = visit("local_regression").upload(csv(GOOD, "first.csv")).set(tau=0.77)
    page.upload(csv(GOOD, "new.csv"), purpose="predict")
    assert "new.csv" in page.send(Discarded("predict")).messages
    assert not page.state.uploads.predict
    assert "first.csv" in page.accept("Undo").upload(csv(GOOD.iloc[:30], "second.csv")).messages
    page.accept("Undo")
    assert (page.data.title, page.settings["tau"], len(page.state.uploads.predict)) == ("first.csv", 0.77, 1)


def test_a_links_sheet_and_columns_apply_only_to_a_file_that_has_them(visit):
    link = "local_regression?data=file&sheet=old&x=b&y=a&tau=0.77"
    assert "the link does not hold" in visit(link).messages
    page = visit(link).upload(workbook(new=GOOD, old=GOOD.iloc[:30]))
    assert (len(page.data.train.y), page.data.roles.target, page.settings["tau"]) == (30, "a", 0.77)
    page = visit(link).upload(workbook(other=GOOD))
    assert (len(page.data.train.y), page.messages) == (60, "")
    assert page.settings["tau"] != 0.77


def test_a_sheet_is_chosen_for_every_page_and_each_keeps_its_settings(visit):
    page = visit("local_regression").upload(workbook(old=GOOD.iloc[:30], new=GOOD, empty=pd.DataFrame())).set(tau=0.77)
    assert page.set(sheet="empty").messages
    assert page.set(sheet="new").settings["tau"] != 0.77
    assert page.open("logistic_regression").scene.notes[0] == "book.xlsx, sheet new: 60 rows."
    assert page.open("local_regression").set(sheet="old").settings["tau"] == 0.77


@pytest.mark.parametrize(("head", "names"), [(",rate", "x=row&y=rate"), ("'day','rate'", "x='day'&y='rate'")])
def test_a_stored_link_finds_columns_that_are_now_named_better(visit, head, names):
    file = "a.csv", "\n".join([head, *(f"2022-01-{k:02},{k * k % 7}.5" for k in range(1, 20))]).encode()
    link = f"local_regression?v=1&data=file&{names}&tau=2.345&end=1"
    for page in (visit(link).upload(file), visit("local_regression").upload(file).open(link)):
        assert (page.settings["tau"], page.data.roles.target, page.messages) == (2.345, "rate", "")
