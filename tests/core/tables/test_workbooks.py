"""What is particular to workbooks: sheets, merged cells, durations and the process that opens them."""

import io
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pandas as pd
import psutil
import pytest
import xlwt

from core import DataError, ReadOptions, progress, read_table, top_of_file

ROWS = [["dose", "mass"], [5, 1.5], [None, 2.5], [10, 3.5], [None, 4.5]]


def book_of(rows: list[list], top: int = 1, left: int = 1) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    for row, cells in enumerate(rows, start=top):
        for column, value in enumerate(cells, start=left):
            book.active.cell(row, column, value)
    return book


def saved(book: openpyxl.Workbook | xlwt.Workbook) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_merged_cell_belongs_to_each_of_its_rows():
    book = book_of(ROWS, top=3, left=2)
    book.active.merge_cells("B4:B5")
    assert read_table(saved(book), "a").frame["dose"].fillna(0).tolist() == [5, 5, 10, 0]
    assert top_of_file(saved(book), "a", rows=2) == [["dose", "mass"], ["5", "1.5"]]


def test_merged_cells_in_the_old_format():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    sheet.write(0, 0, "dose")
    sheet.write_merge(1, 4, 0, 0, 5)
    for row, (_, mass) in enumerate(ROWS):
        sheet.write(row, 1, mass)
    assert read_table(saved(book), "a").frame.to_dict("list") == {"dose": [5] * 4, "mass": [1.5, 2.5, 3.5, 4.5]}


def test_merged_and_stray_cells_in_ods():
    source, file = io.BytesIO(), io.BytesIO()
    frame = pd.DataFrame({"dose": [5, 5, 10, 10], "run": [1, 2, 1, 2], "mass": [1.5, 2.5, 3.5, 4.5]})
    frame.set_index(["dose", "run"]).to_excel(source, engine="odf", startrow=2, startcol=1)
    one = '<table:table-cell office:value-type="float" office:value="1"/>'
    scratch = f"""<table:table table:name="Scratch"><table:table-row>{one}</table:table-row>
        <table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>
        <table:table-row><table:table-cell table:number-columns-repeated="900"/>{one}</table:table-row></table:table>"""
    with zipfile.ZipFile(source) as plain, zipfile.ZipFile(file, "w") as odd:
        for name in plain.namelist():
            odd.writestr(name, plain.read(name).replace(b"</table:table>", b"</table:table>" + scratch.encode()))
    table = read_table(file.getvalue(), "a")
    assert table.frame.to_dict("list") == frame.to_dict("list")
    assert table.sheets == ("Sheet1", "Scratch")
    with pytest.raises(DataError, match=r"“Scratch”.* AHQ1000002,"):
        read_table(file.getvalue(), "a", ReadOptions(sheet="Scratch"))


def test_a_large_ods_opens_past_a_hidden_sheet_and_a_stray_cell():
    def row(*values: float, gap: int = 1) -> str:
        cells = "".join(f'<table:table-cell office:value-type="float" office:value="{value}"/>' for value in values)
        return f'<table:table-row><table:table-cell table:number-columns-repeated="{gap}"/>{cells}</table:table-row>'

    content = f"""<document>
        <style:style style:name="unseen"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="Old" table:style-name="unseen">{row(7, 8) * 30}</table:table>
        <table:table table:name="Scratch">{row(1)}<table:table-row table:number-rows-repeated="899998"/>
            {row(1, gap=701)}</table:table>{" " * 21_000_000}
        <table:table table:name="Data">{row(1.5, 2)}{row(2.5, 4)}{row(3.5, 9)}</table:table></document>"""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", content)
    table = read_table(file.getvalue(), "a")
    assert (table.sheet, table.frame.to_numpy().tolist()) == ("Data", [[1.5, 2], [2.5, 4], [3.5, 9]])
    assert "ZZ900000" in " ".join(table.notes)


def test_a_stray_cell_in_the_old_format_refuses_only_its_own_sheet():
    book = xlwt.Workbook()
    for name in "ABCDE":
        stray = book.add_sheet(name)
        stray.write(0, 0, 1)
        stray.write(65_535, 255, 1)
    book.add_sheet("Hidden").visibility = 1
    sheet = book.add_sheet("Data")
    for row, cells in enumerate(ROWS):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    table = read_table(raw := saved(book), "a")
    assert (table.sheet, table.frame["mass"].tolist()) == ("Data", [1.5, 2.5, 3.5, 4.5])
    with pytest.raises(DataError, match=r"“B”.* IV65536,"):
        read_table(raw, "a", ReadOptions(sheet="B"))


def test_each_kind_of_cell_in_the_old_format():
    cells = [
        (date(2024, 3, 14), "yyyy-mm-dd", "2024-03-14"),
        (datetime(2024, 3, 14, 10, 30), "yyyy-mm-dd hh:mm", "2024-03-14 10:30:00"),
        (time(9, 15), "hh:mm", "09:15:00"),
        (62.5, "[h]:mm:ss", "1500:00:00"),
        (1e30, "yyyy-mm-dd", "1e+30"),
        (True, "General", "True"),
        (2.5, "0%", "2.5"),
    ]
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for column, (value, style, _) in enumerate(cells, start=1):
        sheet.write(2, column, value, xlwt.easyxf(num_format_str=style))
    sheet.row(2).set_cell_error(len(cells) + 1, "#DIV/0!")
    assert top_of_file(saved(book), "a") == [[*(text for _, _, text in cells), "#DIV/0!"]]


def test_durations_keep_their_fractions_and_their_hours():
    laps = [timedelta(seconds=10.25), timedelta(hours=1_500), timedelta(minutes=90)]
    frame = read_table(saved(book_of([["lap", "y"], *([lap, 1] for lap in laps)])), "a").frame
    assert frame["lap"].tolist() == pytest.approx([10.25 / 3_600, 1_500, 1.5])


@pytest.mark.parametrize("cell", ["F1048576", "C400000", "XFD9000"])
def test_a_stray_cell_refuses_only_its_own_sheet(cell):
    book = book_of(ROWS)
    stray = book.create_sheet("Scratch", 0)
    stray["A1"] = stray[cell] = 1
    raw = saved(book)
    table = read_table(raw, "a")
    assert (table.sheet, table.length) == ("Sheet", 4)
    with pytest.raises(DataError, match=f"“Scratch”.* {cell},"):
        read_table(raw, "a", ReadOptions(sheet="Scratch"))


def test_a_stray_cell_on_the_only_visible_sheet_is_named():
    book = book_of(ROWS)
    book.active["F1048576"] = 1
    for name in "AB":
        book.create_sheet(name).sheet_state = "hidden"
    with pytest.raises(DataError, match="F1048576"):
        read_table(saved(book), "a")


def test_only_the_library_calls_a_workbook_damaged():
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book_of(ROWS)))) as source, zipfile.ZipFile(file, "w") as odd:
        for name in source.namelist():
            odd.writestr(name.replace("/", "\\"), source.read(name))
        odd.writestr("empty.xml", "")
    assert read_table(file.getvalue(), "a").length == 4


def test_cancelling_ends_the_process():
    raw, before = saved(book_of(ROWS)), set(psutil.Process().children())
    # A sheet with ten million empty elements keeps the process busy until the first reports.
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, True, 1) as slow:
        for name in source.namelist():
            slow.writestr(name, source.read(name).replace(b"<sheetData>", b"<sheetData>" + b"<a/>" * 10_000_000))

    def cancel(done: float) -> None:
        if set(psutil.Process().children()) - before:
            raise KeyboardInterrupt

    with progress.listening(cancel), pytest.raises(KeyboardInterrupt):
        read_table(file.getvalue(), "a")
    assert set(psutil.Process().children()) <= before
