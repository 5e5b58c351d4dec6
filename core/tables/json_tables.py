"""Find the table in JSON: records, one to a line or in a list; a list of rows; or an object of columns."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import pandas as pd

from ..errors import DataError
from ..limits import LIMITS, check_size, check_width
from ..table import ReadOptions
from .body import Cells, as_stored, cells_of, joined
from .cells import as_text
from .columns import read_column
from .conventions import settle
from .date_parts import with_joined_date
from .grid import read_grid
from .json_values import Cursor
from .names import unique_names
from .pace import paced
from .reading import Reading

JSON_START = re.compile(rb'\s*+(?:\{\s*["}]|\[\s*[\[{\]]|\[[-\d\s.,eE+]++\]\s*$)')
# A column as pandas writes it, {"0": 1.5, "1": 2.5}, in which there is no list to look for.
_NUMBERED_VALUES = re.compile(r'\{\s*"\d[^"]*"\s*:\s*+[^\[{]')
_RECORDS = re.compile(r"[\[}]\s*+\{")
_NO_RECORDS = 'The JSON holds no table, so save it as a list of records, such as [{"x": 1, "y": 2}].'
_RECORDS_AT_A_TIME = 500

# What becomes of some of a column's values as soon as they are parsed.
Pack = Callable[[list[Any]], Any]


@dataclass(frozen=True)
class Columns:
    """A table of `length` rows, with each column in packed pieces."""

    pieces: dict[str, list[Any]]
    length: int

    def __len__(self) -> int:
        return self.length


@dataclass(frozen=True)
class Rows:
    """A table whose names, if it has any, are in its first row."""

    rows: list[list[Any]]
    named: bool = False


def read_json(text: str, options: ReadOptions) -> Reading:
    check_size(text.count(","), 1)
    # Other shapes are parsed whole, which takes three times the memory that records do.
    if len(text) > (most := LIMITS.file_megabytes / 3) * 2**20 and not _RECORDS.search(text, 0, 1_000_000):
        raise DataError(f"JSON over {most:.0f} MB must be a list of records, so save it as one, or as CSV.")
    found = _parse(text, cells_of)
    if isinstance(found, Rows):
        options = replace(options, header_rows=None, header=found.named or options.header)
        return read_grid(found.rows, options).changed(header_rows=())
    if not found.pieces or not found.length:
        raise DataError(_NO_RECORDS)
    names, columns = unique_names(map(as_text, found.pieces)), {}
    for name, key in paced(zip(names, list(found.pieces), strict=True)):
        cells: Cells = joined(found.pieces.pop(key))
        columns[name] = read_column(name, cells.texts, cells.stored)

    def written() -> dict[str, pd.Series]:
        again = _parse(text, as_stored)
        assert isinstance(again, Columns)
        return {
            name: pd.concat(part, ignore_index=True) for name, part in zip(names, again.pieces.values(), strict=True)
        }

    return Reading(with_joined_date(settle(columns, options), columns), written)


def _parse(text: str, pack: Pack) -> Columns | Rows:
    try:
        cursor = Cursor(text)
        first = _outer_value(cursor, pack)
        if not cursor.is_at_end:
            cursor = Cursor(text)
            first = _list(cursor.values(), cursor, pack)
        return _table(first, pack)
    except json.JSONDecodeError as error:
        raise DataError(
            f"The JSON is broken at line {error.lineno:,}, column {error.colno:,}, so mend it there."
        ) from None
    except RecursionError:
        raise DataError(_NO_RECORDS) from None


def _outer_value(cursor: Cursor, pack: Pack) -> Any:
    """A value outside any list, in which each list of records has become `Columns`."""
    if cursor.is_at("{") and not _NUMBERED_VALUES.match(cursor.text, cursor.place):
        return {key: _outer_value(cursor, pack) for key in cursor.keys()}  # noqa: SIM118
    return _list(cursor.items(), cursor, pack) if cursor.is_at("[") else cursor.value()


def _list(items: Iterator[Any], cursor: Cursor, pack: Pack) -> Columns | list[Any]:
    first = list(islice(items, 10))
    if any(isinstance(item, dict) for item in first):
        return _records(chain(first, items), pack, cursor.report)
    return [*first, *paced(items)]


def _records(items: Iterable[Any], pack: Pack, report: Callable[[], None] = lambda: None) -> Columns:
    records = paced(_flattened(item) if isinstance(item, dict) else {} for item in items)
    pieces: dict[str, list[Any]] = {}
    length, nothing = 0, pack([None] * _RECORDS_AT_A_TIME)
    while some := list(islice(records, _RECORDS_AT_A_TIME)):
        present = dict.fromkeys(chain(*some))
        keys = pieces | present
        check_width(len(keys))
        check_size(length + len(some), len(keys))
        absent = nothing if len(some) == _RECORDS_AT_A_TIME else pack([None] * len(some))
        for key in paced(keys):
            piece = pack([record.get(key) for record in some]) if key in present else absent
            if key not in pieces:
                pieces[key] = [nothing] * (length // _RECORDS_AT_A_TIME)
            pieces[key].append(piece)
        length += len(some)
        report()
    return Columns(pieces, length)


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    """With {"at": {"x": 1}} as {"at.x": 1}."""
    if dict not in map(type, record.values()):
        return record
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": part for inner, part in _flattened(value).items()}
        else:
            flat[key] = value
    return flat


def _table(value: Any, pack: Pack) -> Columns | Rows:
    if isinstance(value, Columns):
        return value
    if not value or not isinstance(value, dict | list):
        raise DataError(_NO_RECORDS)
    if isinstance(value, dict):
        return _table_in_object(value, pack)
    return Rows([item if isinstance(item, list) else [item] for item in paced(value)])


def _table_in_object(value: dict[str, Any], pack: Pack) -> Columns | Rows:
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return Rows([row if isinstance(row, list) else [row] for row in (value["columns"], *value["data"])], named=True)
    lists = {key: part for key, part in value.items() if isinstance(part, list) and part}
    if tables := _tables_within(value):
        return _table(max(tables, key=len), pack)
    if lists:
        if len(set(map(len, lists.values()))) > 1:
            raise DataError("The JSON's lists differ in length, so give each column one value for every row.")
        return _columns(lists, pack)
    if not all(isinstance(part, dict) for part in parts):
        return _records([value], pack)
    # pandas writes {column: {row: value}} by default, and {row: {column: value}} on request.
    rows = dict.fromkeys(row for part in parts for row in paced(part))
    if all(key.isdigit() for key in value) or (len(parts) > len(rows) and not all(row.isdigit() for row in rows)):
        return _records(parts, pack)
    check_size(len(rows), len(parts))
    return _columns({key: [part.get(row) for row in paced(rows)] for key, part in value.items()}, pack)


def _tables_within(value: dict[str, Any]) -> list[Any]:
    """The object's lists of rows, and its lists of records at any depth."""
    tables = []
    for part in paced(value.values()):
        if isinstance(part, Columns) or (isinstance(part, list) and part and isinstance(part[0], list)):
            tables.append(part)
        elif isinstance(part, dict):
            tables += [table for table in _tables_within(part) if isinstance(table, Columns)]
    return tables


def _columns(cells: dict[str, list[Any]], pack: Pack) -> Columns:
    check_width(len(cells))
    return Columns({key: [pack(values)] for key, values in cells.items()}, len(next(iter(cells.values()))))
