import io

import numpy as np
import pandas as pd
import pytest

import core
from ui.data.files import File
from ui.data.loading import load
from ui.state.view import Belongings, Click, View, Visitor

X, Y = core.CLASSES["overlapping"](60, 0.4, 2)
GOOD = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "label": Y})


def csv(frame, name="data.csv"):
    return name, frame.to_csv(index=False).encode()


@pytest.mark.parametrize(
    ("page", "raw", "cause"),
    [
        ("local_regression", b"", "empty"),
        ("local_regression", b"\xff\xd8\xff\xe0" + bytes(50), "picture"),
        ("local_regression", b"a,b\nx,u\ny,v\nz,w\n", "no numeric column"),
        ("local_regression", b"a,b\n1,2\n", "one row"),
        ("local_regression", b"a,b\n1,2\n1,3\n1,7\n", "constant"),
        ("logistic_regression", b"a,y\n1.5,1\n2.5,1\n4,1\n", "one class"),
        ("logistic_regression", b"a,b,c,d,y\n1.5,2,3,4,0\n2,4,1,9,1\n7,1,2,2,0\n", "more features"),
    ],
)
def test_a_bad_file_names_its_cause_and_loses_nothing(visit, page, raw, cause):
    opened = visit(page).upload(csv(GOOD))
    opened.app.session_state["visitor"].values["regression"]["tau"] = 0.9
    before = opened.run().text("theta")
    assert cause in opened.upload(("bad.csv", raw)).messages
    assert opened.text("theta") == before


def test_the_same_column_as_x_and_y_is_named_and_the_fit_stays(visit):
    page = visit("local_regression").upload(csv(GOOD))
    before = page.text("theta")
    page.app.selectbox(key="regression.y").set_value(page.app.multiselect(key="regression.x").value[0])
    assert "same column" in page.run().messages
    assert page.text("theta") == before


def test_a_workbook_and_a_messy_csv_give_the_clean_fit(visit):
    book = io.BytesIO()
    GOOD.to_excel(book, index=False, startrow=2, startcol=1)
    messy = "Trial of 2024\r\n\r\n" + GOOD.to_csv(index=False, sep=";", decimal=",") + "Total;1;2\r\n"
    fits = [
        visit("logistic_regression").upload(file).text("theta")
        for file in (csv(GOOD), ("a.xlsx", book.getvalue()), ("b.csv", messy.encode("utf-16")))
    ]
    assert fits[0] == fits[1] == fits[2]


def test_swapping_the_positive_class_flips_theta(visit):
    page = visit("logistic_regression").upload(csv(GOOD))
    before = page.text("theta")
    page.app.selectbox(key="classification.positive").set_value("0")
    flipped = page.run().text("theta")
    assert np.array(flipped.strip("()").split(","), float) == pytest.approx(
        -np.array(before.strip("()").split(","), float)
    )


def test_redundant_columns_and_partial_separation_are_named(visit):
    frame = GOOD.assign(twice=2 * GOOD.a, flag=(np.arange(60) < 6) * Y)
    page = visit("logistic_regression").upload(csv(frame))
    assert "partly separated (quasi-separated) by “flag”" in page.text("verdict")
    assert "Fitted without “twice”" in " ".join(page.view["notes"])
    assert "Standard error<" not in "".join(element.proto.body for element in page.app.get("html"))


def test_nothing_is_learned_from_held_out_rows(visit):
    training, _, _ = core.split_rows(60, 0.3, 0, 0)
    split = visit("logistic_regression?validation=30&l2=5").upload(csv(GOOD))
    assert split.text("theta") == visit("logistic_regression?l2=5").upload(csv(GOOD.iloc[training])).text("theta")


def test_one_visitors_upload_is_not_anothers(visit):
    mine = visit("logistic_regression").upload(csv(GOOD))
    other = visit("logistic_regression?data=file&x=a&x=b&y=label")
    assert not other.payloads
    assert other.upload(csv(GOOD.iloc[:40])).text("theta") != mine.text("theta")


def days(first, count, name):
    dates = pd.date_range(first, periods=count)
    return csv(pd.DataFrame({"day": dates.strftime("%d/%m/%Y"), "y": dates.day_of_year}), name)


@pytest.mark.parametrize("together", [True, False])
def test_a_validation_file_and_a_typed_date_are_read_as_the_training_file_was(visit, together):
    page, files = (
        visit("local_regression"),
        [days("2024-01-01", 200, "s_train.csv"), days("2024-03-01", 10, "s_valid.csv")],
    )
    for batch in [files] if together else [files[:1], files[1:]]:
        page.upload(*batch)
    data = page.app.session_state["visitor"].own.good["regression"][0]
    assert np.diff(data.held["validation"].X[:, 0]).tolist() == [1] * 9
    page.app.session_state["visitor"].values["regression"]["tab"] = "predict"
    page.run().app.text_input[0].set_value("03/04/2024")
    assert "2024-04-03" in page.run().app.caption[0].value


def test_a_sheet_is_chosen_for_every_page_and_an_empty_one_has_a_way_back(visit):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, frame in {"old": GOOD.iloc[:30], "new": GOOD, "empty": pd.DataFrame()}.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    page = visit("logistic_regression").upload(("book.xlsx", book.getvalue()))
    for sheet in ("empty", "new"):
        page.app.selectbox(key="classification.sheet").set_value(sheet)
        assert bool(page.run().messages) == (sheet == "empty")
    page.app.switch_page("pages/local_regression.py")
    assert page.run().view["notes"][0] == "book.xlsx, sheet new: 60 rows."


def test_a_look_at_a_sample_keeps_the_files_settings(visit):
    page = visit("logistic_regression").upload(csv(GOOD))
    page.app.session_state["visitor"].values["classification"].update(positive="0", alpha=1e-4)
    before = page.run().text("theta")
    for kind in ("sample", "file"):
        page.app.segmented_control(key="classification.data").set_value(kind)
        assert (page.run().text("theta") == before) == (kind == "file")


def test_drawn_and_removed_rows_stay_so_when_the_split_or_the_classes_change():
    view = View("test", core.Task.classification, Visitor(own=Belongings({"data": (File(*csv(GOOD)),)})))
    view.set(data="file")
    load(view, view.scope)
    for tool, place in (("remove", X[3]), ("add1", (9.0, 9.0))):
        view.visitor.own.tools["classification"] = tool
        view.clicks.append(Click("fit", *place))
        load(view, view.scope)
    view.set(validation=40, split_seed=1, positive="0")
    rows = pd.concat(load(view, view.scope).data.frames.values())
    assert set(rows.index) == set(range(1, 61)) - {4} | {-2}
    assert rows.loc[-2].tolist() == [9, 9, 1]
