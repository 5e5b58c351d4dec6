"""The cells that go back to the visitor are the ones that came."""

import io
import json

import pandas as pd
import pytest

from core import cells_as_written, read_table

IDS = [123456789012345678, 123456789012345679, 123456789012345680]


def test_text_keeps_every_character_of_the_rows_that_were_read():
    rows = [
        ["000001", str(IDS[0]), "Yes", "14/03/2024", "1.50"],
        ["02139", str(IDS[1]), "YES", "15/3/24", "NA"],
        ["7", str(IDS[2]), "Yes", "", "-999"],
    ]
    lines = ["A title", "", "zip,id,answer,day,x", *map(",".join, rows), "", "Source: a survey"]
    raw = "\n".join(lines).encode()
    written = cells_as_written(raw, "a.csv")
    assert written.to_numpy().tolist() == rows
    assert list(written) == list(read_table(raw, "a.csv").frame)


def test_a_row_that_could_not_be_used_keeps_its_place():
    assert cells_as_written(b"x,y\n1,2\n5,1,234.5\n3,4\n", "a.csv")["x"].tolist() == ["1", "5", "3"]


def test_a_workbook_keeps_whole_numbers_whole():
    file = io.BytesIO()
    pd.DataFrame({"zip": ["02139", "NA", "7"], "n": [1, 2.5, 3]}).to_excel(file, index=False, startrow=2)
    assert cells_as_written(file.getvalue(), "a.xlsx").to_csv(index=False).split() == [
        "zip,n",
        "02139,1",
        "NA,2.5",
        "7,3",
    ]


@pytest.mark.parametrize("name", ["a.json", "a.parquet"])
def test_long_integers_stay_exact_beside_a_missing_one(name):
    ids = [*IDS, None]
    raw = json.dumps([{"id": each, "x": 0.5} for each in ids]).encode()
    if name == "a.parquet":
        raw = pd.DataFrame({"id": pd.array(ids, "Int64"), "x": 0.5}).to_parquet()
    lines = cells_as_written(raw, name).to_csv(index=False).split()
    assert lines == ["id,x", *(f"{each},0.5" for each in IDS), ",0.5"]
