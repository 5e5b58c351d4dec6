"""Open an .ods workbook with calamine. It would load every sheet at once, so it is given a copy with only one."""

import io
import zipfile
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from python_calamine import CalamineWorkbook

from .sheets import Place, Sheet, rectangle, refuse_if_sparse
from .xlsx import from_calamine

CONTENT = "content.xml"


@dataclass
class Outline:
    """A sheet without its values. Its XML runs from byte `start` to byte `end`."""

    visible: bool
    start: int
    end: int = 0
    filled: int = 0
    # The first and the last filled place of each row.
    ends: list[Place] = field(default_factory=list)
    merged: list[tuple[Place, Place]] = field(default_factory=list)


class OdsBook:
    def __init__(self, raw: bytes) -> None:
        self.raw, self.archive = raw, zipfile.ZipFile(io.BytesIO(raw))
        with self.archive.open(CONTENT) as content:
            self.outlines = _outlines(content)
        self.sheets = {name: outline.visible for name, outline in self.outlines.items()}

    def load(self, name: str) -> Sheet:
        outline = self.outlines[name]
        _, height, width = rectangle(outline.ends)
        refuse_if_sparse(height * width, outline.filled, outline.ends)
        book = CalamineWorkbook.from_filelike(io.BytesIO(self.raw) if len(self.sheets) == 1 else self._only(outline))
        return from_calamine(book.get_sheet_by_index(0), outline.merged)

    def _only(self, outline: Outline) -> io.BytesIO:
        """The workbook with what comes before its first sheet, and then this one."""
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for name in ("mimetype", "META-INF/manifest.xml"):
                copy.writestr(name, self.archive.read(name))
            with self.archive.open(CONTENT) as content, copy.open(CONTENT, "w") as kept:
                kept.write(content.read(min(each.start for each in self.outlines.values())))
                content.seek(outline.start)
                for start in range(outline.start, outline.end, 2**20):
                    kept.write(content.read(min(2**20, outline.end - start)))
        file.seek(0)
        return file


def _outlines(content: IO[bytes]) -> dict[str, Outline]:
    """One pass through the XML, in which an element can stand for many equal rows or cells."""
    outlines: dict[str, Outline] = {}
    sheet, style, hidden_styles = Outline(False, 0), "", set[str]()
    row = rows = column = filled_before = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, style, row, rows, column, filled_before
        if tag in ("table:table-cell", "table:covered-table-cell"):
            columns = int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                if sheet.filled == filled_before:
                    sheet.ends += [(row, column)] * 2
                sheet.ends[-1] = (row + rows - 1, column + columns - 1)
                sheet.filled += rows * columns
            if spanned := attributes.get("table:number-rows-spanned"):
                sheet.merged.append(((row, column), (row + int(spanned) - 1, column)))
            column += columns
        elif tag == "table:table-row":
            row, rows = row + rows, int(attributes.get("table:number-rows-repeated", 1))
            column, filled_before = 0, sheet.filled
        elif tag == "table:table" and "table:name" in attributes:
            sheet.end = parser.CurrentByteIndex
            sheet = Outline(attributes.get("table:style-name") not in hidden_styles, sheet.end)
            outlines[attributes["table:name"]], row, rows = sheet, 0, 0
        elif tag == "style:style":
            style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            hidden_styles.add(style)

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.ParseFile(content)
    sheet.end = content.tell()
    return outlines
