"""Finding the table: what is above it, inside it and below it."""

import pytest

from core import ReadOptions, Table, read_table, top_of_file
from core.errors import DataError

BODY = "1,2.5\n2,3.5\n3,4.25\n4,7\n"
XY = {"x": [1, 2, 3, 4], "y": [2.5, 3.5, 4.25, 7]}


def read(text: str, **options) -> Table:
    return read_table(text.encode(), "data.csv", ReadOptions(**options))


def columns(text: str, **options) -> dict[str, list]:
    frame = read(text, **options).frame
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Survey results, 2024\n\nx,y\n" + BODY, "above the table"),
        ("Station,North\nRows,4\nx,y\n" + BODY, "2 lines above"),
        ("# written by a logger\n" * 500 + "x,y\n" + BODY, "500 lines above"),
        ("Inputs,Outputs\nx,y\n" + BODY, "above the table"),
        ("x,y\ns,°C\n" + BODY, "units"),
        ("x,y\n,(kg)\n" + BODY, "units"),
        ("x,y\n-,-\n" + BODY, "units"),
        ("x,y\n" + BODY + "Total,17.25\n", "totals"),
        ("x,y\nTOTAL,17.25\n" + BODY, "totals"),
        ("x,y\n" + BODY + ",17.25\n", "totals"),
        ("x,y\n" + BODY + "10,17.25\n", "totals"),
        ("x,y\n" + BODY + "\nMean,4.3\nSD,1.9\n", "2 lines below"),
        ("x,y\n" + BODY + "Source: our survey, 2020\n", "below"),
        ("x,y\n" + BODY + "\nTable 2\na,b\n9,9\n8,8\n", "4 lines below"),
        ("x,y\n1,2.5\nx,y\n2,3.5\n3,4.25\n4,7\n", "repeated header"),
        ("x,y\n1,2.5\n# paused\n2,3.5\n3,4.25\n4,7\n", "comment"),
        ("x,y\n1,2.5\n,\n  \n2,3.5\n3,4.25\n4,7\n", "2 empty rows"),
        ("x,y\nHow far is it?,How long did it take?\n" + BODY, "a row of the header"),
        ("x,y\nint,int\n(m),(s)\n" + BODY, "a row of the header"),
        ("x,y\nreal,real\n,class\n" + BODY, "“class”"),
        ("x,y\n" + BODY + "Notes,\n,typed up later\n", "2 lines below"),
        ("x,y\n" + BODY + "[1] not yet checked\n", "1 line below"),
        ("```csv\nx,y\n" + BODY + "```\n", "above the table"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_data_is_skipped_and_named(text, note):
    assert columns(text) == XY
    assert note in " ".join(read(text).notes)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + BODY.replace("\n", ",\n"),
        "x,y\n" + BODY.replace("\n", "\r"),
        "sep=;\nx;y\n" + BODY.replace(",", ";"),
        "# x y\n" + BODY.replace(",", " "),
        "Data:  x    y\n" + BODY.replace(",", " \t "),
        "x\ty\n" + BODY.replace(",", "\t\t"),
        '"x", "y"\n' + BODY.replace(",", ', "').replace("\n", '"\n'),
        "| x | y |\n|---|---|\n" + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.split()),
        "'x','y'\n" + "".join(f"'{line}'\n".replace(",", "','") for line in BODY.split()),
        "x,1,2,3,4,\ny,2.5,3.5,4.25,7,\n",
    ],
)
def test_ways_of_separating(text):
    assert columns(text, along_rows=text.startswith("x,1") or None) == XY


def test_a_clean_file_has_no_notes():
    assert read("x,y\n" + BODY).notes == ()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, ["column 1", "column 2"]),
        ("My title\n" + BODY, ["column 1", "column 2"]),
        ("about 1,2.5\n" + BODY, ["column 1", "column 2"]),
        ("x,x\n" + BODY, ["x", "x (2)"]),
        ("2019,2020\n" + BODY, ["2019", "2020"]),
        ("#,y\n" + BODY, ["#", "y"]),
        ("# of rooms,y\n" + BODY, ["# of rooms", "y"]),
        ("land,2019,2020\nA,1.5,2\nB,3,4\n", ["land", "2019", "2020"]),
        ("0,1\n1.5,2.5\n3.5,4.5\n", ["0", "1"]),
        (",x,y\n0,2.5,1\n1,3.5,0\n", ["row", "x", "y"]),
        ('"a" "b"\n"7" 2.5 3\n"31" 4 5\n', ["row", "a", "b"]),
        ("mpg,cyl\nRed car,21,6\nVan,22,4\n", ["row", "mpg", "cyl"]),
        ("Date,Level\n1958-03,315.7,1\n1958-04,317.4,2\n", ["Date", "Level", "column 3"]),
        ("when y\n2024-01-01 10:00 5\n2024-01-02 11:00 6\n", ["when", "time of day", "y"]),
        ("Body mass  Temp (C)\n1   2\n3   4\n", ["Body mass", "Temp (C)"]),
        (
            "Before,,After,\nlow,high,low,high\n1,2,3,4\n5,6,7,8\n",
            ["Before low", "Before high", "After low", "After high"],
        ),
        ("name,value\nAnn,about 12\nBo,3\nCy,4\n", ["name", "value"]),
        ("x,y\n1,2\n2,3\n3,5\n(3 rows)\n", ["x", "y"]),
        (",rate\n2022-01-15,1\n2022-02-15,2\n", ["date", "rate"]),
        (",rate\n0.5,1\n1.5,2\n", ["column 1", "rate"]),
        ("Price,Close,High\nTicker,Z,Z\nDate,,\n2024-04-01,1,2\n2024-04-02,3,4\n", ["Date", "Close", "High"]),
        ("Price,Lo,Lo,Hi\nTicker,Y,Z,Y\nDate,,,\n2024-04-01,1,2,3\n", ["Date", "Lo Y", "Lo Z", "Hi Y"]),
        ("Name,Score,\n,maths,art\nAnn,1,2\nBo,3,4\n", ["Name", "Score maths", "Score art"]),
        (
            "#         decimal   spread\n#            date   in week\n"
            " 2001  1  2001.04     0.31\n 2001  2  2001.12     0.32\n",
            ["year", "column 2", "decimal date", "spread in week"],
        ),
        (
            "Name  Body mass Wing length\nAnn         3.5         181\nBo          4.1         186\n",
            ["Name", "Body mass", "Wing length"],
        ),
        ("when,heat,damp\nTS,Deg C,%\n,Avg,Smp\n2020-01-01,2.5,80\n2020-01-02,2.6,81\n", ["when", "heat", "damp"]),
        ("x,y,z\n1,2\n3,4\n", ["x", "y", "z"]),
        ("yes\nno\nyes\n", ["column 1"]),
        ("species\nIris setosa\nIris virginica\nIris setosa\n", ["species"]),
    ],
)
def test_column_names(text, names):
    assert list(read(text).frame) == names


def test_the_header_can_be_overruled():
    assert columns("1,2.5\n3,4.5\n", header=True) == {"1": [3], "2.5": [4.5]}
    assert columns("2019,2020\n1.5,2\n3,4\n", header=False)["column 1"] == [2019, 1.5, 3]


def test_the_rows_of_the_header_can_be_chosen():
    text = "Trial 7\n\nBefore,,After\nlow,high,low\n1,2,3\n4,5,6\n"
    assert top_of_file(text.encode(), "a.csv", rows=4) == [
        ["Trial 7"],
        [],
        ["Before", "", "After"],
        ["low", "high", "low"],
    ]
    assert read(text).header_rows == (3, 4)
    assert list(read(text, header_rows=(4, 3)).frame) == ["Before low", "Before high", "After low"]
    assert list(read(text, header_rows=(4,)).frame) == ["low", "high", "low (2)"]
    assert columns(text, header_rows=(5,)) == {"1": [4], "2": [5], "3": [6]}
    assert read(text, header_rows=(4,), header=False).header_rows == ()
    with pytest.raises(DataError, match="under row 6"):
        read(text, header_rows=(6,))
    with pytest.raises(DataError, match="counted from 1"):
        ReadOptions(header_rows=(0,))


@pytest.mark.parametrize("text", ["x,y\n", "# only a remark\n", 'x,y\n1,"open\n2,3\n'])
def test_the_top_is_shown_even_where_the_table_is_refused(text):
    with pytest.raises(DataError):
        read(text)
    assert ",".join(top_of_file(text.encode(), "a.csv")[0]) == text.splitlines()[0]


def test_numbers_one_space_apart_are_two_columns():
    text = """\
             mpg cyl  disp
Red car     21.0   6 160.0
Van 710     22.8   4 108.0
Roadster    18.1   6 225.0
"""
    assert columns(text) == {
        "row": ["Red car", "Van 710", "Roadster"],
        "mpg": [21, 22.8, 18.1],
        "cyl": [6, 4, 6],
        "disp": [160, 108, 225],
    }


def test_apostrophes_are_not_quotes():
    assert columns("name,v\n'O''Neil',2\n'Al, Jr',3\n")["name"] == ["O'Neil", "Al, Jr"]
    assert columns("name,v\n'Tis,1\nO'Neil,2\nJones',3\n")["name"] == ["'Tis", "O'Neil", "Jones'"]


def test_a_separator_inside_a_value_is_noticed_before_an_empty_last_cell():
    assert columns("x,y,note\n1,2,ok\n1,234.5,0.7,\n3,4,\n5,6,ok,\n")["y"] == [2, None, 4, 6]


def test_years_across_the_top_become_one_series_a_row():
    years = ",".join(map(str, range(2001, 2007)))
    text = f"Source,Atlas\n\nTopic,Land,{years}\nHerd,A,1.5,2,3,4,5,6\nHerd,B,,8,9,10,11,12\n"
    assert columns(text) == {"year": list(range(2001, 2007)), "A": [1.5, 2, 3, 4, 5, 6], "B": [None, 8, 9, 10, 11, 12]}
    assert read(text, along_rows=False).frame.shape == (2, 8)
    assert [question.option for question in read(text, along_rows=False).questions] == ["along_rows"]


def test_dates_across_the_top_are_turned_and_wavelengths_are_not():
    body = "".join(f"{name},{k}.5,2,3,4,5,6\n" for k, name in enumerate("ABCD"))
    assert list(read("site," + ",".join(f"1/{day}/20" for day in range(22, 28)) + "\n" + body).frame) == [
        "date",
        *"ABCD",
    ]
    assert read("site,1500,1700,1800,1900,2000,2100\n" + body, header=True).frame.shape == (4, 7)


def test_junk_near_the_top_is_not_a_header():
    assert columns("x,y\n0,1\nsensor,fault\n" + BODY)["x"] == [0, None, 1, 2, 3, 4]


def test_rows_that_only_resemble_totals_stay():
    assert columns("name,v\nAl,1\nBo,2\nCy,5\nMax,5\n")["v"] == [1, 2, 5, 5]
    assert columns("x,y\n1,1\n2,2\n3,3\n4,6\n")["y"] == [1, 2, 3, 6]


def test_subtotals_are_skipped():
    assert columns("g,v\nA,1\nA,2\nA Total,3\nB,5\nB,1\nB Total,6\n")["v"] == [1, 2, 5, 1]


@pytest.mark.parametrize("text", ["x,y\n1,2\n5,1,234.5\n3,4\n", "x y\n1 2\n5\n3 4\n"])
def test_a_row_with_the_wrong_number_of_fields_is_not_guessed_at(text):
    assert columns(text) == {"x": [1, None, 3], "y": [2, None, 4]}
    assert "number of fields" in read(text).notes[0]


def test_quoted_line_breaks_and_open_quotes():
    assert columns('x,note\n1,"two\nlines"\n2,one\n') == {"x": [1, 2], "note": ["two lines", "one"]}
    with pytest.raises(DataError, match="quotation mark"):
        read('x,note\n1,"open\n2,b\n3,c\n')


def test_a_single_word_cannot_be_turned():
    with pytest.raises(DataError, match="no rows"):
        read("<", along_rows=True)


def test_long_lines_are_turned_unless_the_visitor_says_no():
    text = "\n".join(",".join(str(k * factor) for k in range(30)) for factor in (1, 0.5))
    assert columns(text)["column 2"] == [k / 2 for k in range(30)]
    assert read(text, along_rows=False, header=False).frame.shape == (2, 30)


def test_rows_of_types_and_flags_above_a_table_of_labels():
    rows = "first,yes\ncrew,no\n" * 15
    expected = {"deck": ["first", "crew"] * 15, "saved": ["yes", "no"] * 15}
    assert columns("deck,saved\ndiscrete,discrete\n,class\n" + rows) == expected
    assert columns("deck,saved\nsecond,no\n" + rows)["deck"][0] == "second"


def test_a_first_observation_without_values_stays_under_a_row_of_units():
    assert columns("name,x,y\n,m,s\nAnn,,\nBo,1,2.5\nCy,2,3.5\nDi,3,4\n")["name"] == ["Ann", "Bo", "Cy", "Di"]


def test_a_comment_that_goes_on_with_of_is_no_header():
    text = "# Speed as a function\n# of the angle used\n\n" + BODY.replace(",", "  ")
    assert columns(text) == {"column 1": XY["x"], "column 2": XY["y"]}
    assert list(columns("# of runs,y\n" + BODY)) == ["# of runs", "y"]
