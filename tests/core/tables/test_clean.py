import numpy as np
import pandas as pd
import pytest

from core import read_table
from core.tables import clean, read


@pytest.fixture(scope="module")
def lines():
    random, m = np.random.RandomState(0), 3_000
    frame = pd.DataFrame({
        "when": pd.date_range("2020-01-01", periods=m, freq="h"),
        "site": random.choice(["north", "south"], m),
        "count": random.randint(0, 999, m),
        "level": np.where(random.uniform(size=m) < 0.1, np.nan, random.standard_normal(m)),
    })  # fmt: skip
    return frame.to_csv(index=False).splitlines()


@pytest.mark.parametrize(
    ("middle", "quick"),
    [
        ("2021-05-05 00:00:00,north,3,1.5", True),
        ("2021-05-05 00:00:00,,NA,inf", True),
        ("", False),
        (",,,", False),
        ("# a remark", False),
        ("when,site,count,level", False),
        ("2021-05-05 00:00:00,Subtotal,3,1.5", False),
        ("2021-05-05 00:00:00,North,3,1.5", False),
        ("2021-05-05 00:00:00,north,1.234,1.5", False),
        ("2021-05-05 00:00:00,north,3,broken", False),
        ("2021-05-05 00:00:00,north,3,1,5", False),
        ("05/25/2021,north,3,1.5", False),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_quick_way_is_taken_only_where_it_reads_as_the_careful_one(monkeypatch, lines, middle, quick, end):
    raw = end.join([*lines[:1500], middle, *lines[1500:], ""]).encode()
    careful, found = read_table(raw, "a.csv"), []
    monkeypatch.setattr(clean, "LARGE_BYTES", 1000)
    monkeypatch.setattr(read, "read_clean", lambda *given: found.append(clean.read_clean(*given)) or found[0])
    table = read_table(raw, "a.csv")
    assert (found[0] is not None) == quick
    pd.testing.assert_frame_equal(table.frame, careful.frame, check_exact=True)
    assert table.notes == careful.notes
