import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from benchmarks.driving import values_in
from core.table import FrameColumns
from scenes.data.packing import pack, unpack
from scenes.data.sharing import packed, settings_beside
from scenes.settings import Settings
from scenes.settings.declared import CLASSIFICATION, SCOPES
from scenes.settings.links import lasting_link, params_of, query_string, read_link, short_link

# Links as released versions wrote them. Add to this file; never change or remove an entry.
STORED = json.loads(Path(__file__).with_name("stored_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["what"])
def test_stored_links_still_show_their_numbers(visit, stored):
    page = visit(stored["link"])
    assert not page.messages
    for name, text in stored["shows"].items():  # Six digits were stored.
        assert page.values(name) == pytest.approx(values_in(text), rel=5.5e-6, abs=0)


@pytest.mark.parametrize("lasting", [True, False])
def test_settings_come_back_exactly(lasting):
    values = {key: setting.default for key, setting in CLASSIFICATION.items()}
    values |= {
        "alpha": 0.1 + 0.2,
        "x": ("a, b", "&=#", "auto"),
        "y": "é",
        "start_theta": (1e-7, -2.0, 1 / 3),
        "header": False,
    }
    query = query_string((lasting_link if lasting else short_link)(Settings("classification", values)))
    link = read_link(params_of(query), CLASSIFICATION)
    assert (values | link.values, link.ignored) == (values, [])
    assert (link.values.keys() == values.keys()) == lasting


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("rows=99999999", "whole number from 4 to 1,000,000"),
        ("tau=-1", "above zero"),
        ("tau=nan", "above zero"),
        ("taus=1,2,3,4,5,6,7,8,9", "at most 8"),
        ("omitted=drawing", "drawn points"),
        ("colour=red", "not a setting"),
        ("v=1&seed=0&tau=0.12", "cut off"),
        ("v=9&end=1", "format"),
    ],
)
def test_a_damaged_link_opens_with_a_note(visit, query, note):
    page = visit(f"local_regression?{query}")
    assert note in page.messages
    assert page.text("theta") == visit("local_regression").text("theta")


def squeezed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


@pytest.mark.parametrize(
    "table",
    [
        "abc",
        squeezed("[1]"),
        squeezed("[" * 9999),
        squeezed('{"training":[["x","number",[' + "1," * 2_000_000 + "1]]]}"),
    ],
    ids=["garbled", "wrong shape", "deep", "swollen"],
)
def test_damaged_or_swollen_data_ask_for_the_file_and_show_no_other(visit, table):
    page = visit(f"local_regression?data=file&table={table}")
    assert "damaged or too large" in page.messages
    assert not page.data


def test_tables_come_back_exactly():
    frame = pd.DataFrame({"a": np.random.RandomState(0).standard_normal(5) * 1e-9, "b": list("xy<é\n")})
    frame["when"] = pd.date_range("1960-01-01 12:00:00.000001", periods=5, unit="us")
    pd.testing.assert_frame_equal(
        unpack(pack({"training": core.Table(FrameColumns(frame))}))["training"].frame, frame, check_exact=True
    )


def test_a_link_with_its_data_gives_the_senders_numbers(visit):
    page = visit("logistic_regression?data=sample&validation=20&iterations=9&x=species&x=body_mass_g&y=sex")
    with page.working():
        link = lasting_link(settings_beside(page.settings, page.data), packed(page.data))
    opened = visit(f"logistic_regression?{query_string(link)}")
    assert (opened.text("theta"), opened.messages) == (page.text("theta"), "")
    assert (opened.data.held["validation"].X == page.data.held["validation"].X).all()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(scope=st.sampled_from(list(SCOPES)), text=st.text() | st.from_regex(r"[-0-9.,e; T:]{1,24}", fullmatch=True))
def test_any_text_is_a_value_or_is_ignored_with_a_note(scope, text):
    link = read_link({key: [text] for key in SCOPES[scope]}, SCOPES[scope])
    assert len(link.values) + len(link.ignored) == len(SCOPES[scope])
    with pytest.raises(core.DataError):
        unpack(text)


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("alpha", " 1e-3", 0.001),
        ("alpha", "0,125", 0.125),
        ("iterations", "10,000", 10_000),
        ("iterations", "1e4", 10_000),
        ("probe", "(−24, 0.2, 0.2)", (-24, 0.2, 0.2)),
        ("probe", "[1 2 3]", (1, 2, 3)),
        ("probe", "0,5; 1,25", (0.5, 1.25)),
        ("probe", "1,2,3", (1, 2, 3)),
        ("probe", "1,5, 10", (1, 5, 10)),
        ("probe", "0,5 1,25", (0.5, 1.25)),
        ("cut", "1970-01-02 09:00:00+09:00", 1),
    ],
)
def test_values_as_people_type_them(key, text, value):
    assert CLASSIFICATION[key].parse([text]) == value
