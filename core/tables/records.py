"""Read the formats that name their own columns: Parquet and JSON."""

import io
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..errors import DataError
from ..table import ReadOptions, check_size, check_width
from ..wording import listed, quoted
from .cells import as_text
from .columns import Open, Settled, read_column
from .conventions import settle
from .grid import read_grid, stored_numbers
from .names import ROW_NAMES, unique_names
from .reading import Reading, as_stored
from .sheet_size import check_unpacked

_NO_RECORDS = 'The JSON holds no table, so save it as a list of records, such as [{"x": 1, "y": 2}].'


def read_parquet(raw: bytes, options: ReadOptions) -> Reading:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(io.BytesIO(raw))
        groups = [file.metadata.row_group(place) for place in range(file.num_row_groups)]
        check_width(file.metadata.num_columns)
        check_size(sum(group.num_rows for group in groups), file.metadata.num_columns)
        check_unpacked(sum(group.total_byte_size for group in groups))
        flat = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
        nested = [name for name in file.schema_arrow.names if name not in flat]
        # Text stays a dictionary until its full size is known: one long label can fill any number of rows.
        stored = parquet.ParquetFile(io.BytesIO(raw), read_dictionary=flat).read(flat)
        check_unpacked(sum(_text_bytes(chunk) for column in stored.columns for chunk in column.chunks))
        if not stored.num_rows or not flat:
            raise DataError("The Parquet file has no rows of plain values, so check how it was saved.")
        names = unique_names(ROW_NAMES if name.startswith("__index_level_") else name for name in stored.column_names)
        columns = {name: _arrow_column(name, column) for name, column in zip(names, stored.columns, strict=True)}
    except DataError:
        raise
    except (pa.ArrowException, OSError, ValueError):
        raise DataError("The Parquet file is damaged or cut short, so save it again.") from None
    table = settle(columns, options)
    notes = [f"Skipped {listed(nested)}, where a cell holds several values."] if nested else []

    def written() -> pd.DataFrame:
        return stored.rename_columns(names).to_pandas(ignore_metadata=True, integer_object_nulls=True)

    return Reading(table, written).changed(notes=(*notes, *table.notes))


def _text_bytes(chunk: Any) -> int:
    import pyarrow as pa
    from pyarrow import compute

    if not pa.types.is_dictionary(chunk.type):
        return 0
    return compute.sum(compute.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0


def _arrow_column(name: str, column: Any) -> Settled | Open:
    import pyarrow as pa

    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return Settled(column.cast(pa.float64(), safe=False).to_numpy())
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        notes = (f"Converted the times in {quoted(name)} to UTC.",) if getattr(column.type, "tz", None) else ()
        return Settled(column.cast(pa.timestamp("us"), safe=False).to_numpy(), notes=notes)
    if pa.types.is_duration(column.type):
        note = f"Read the durations in {quoted(name)} as seconds."
        return Settled(column.to_numpy() / np.timedelta64(1, "s"), notes=(note,))
    texts = column.cast(pa.large_string()).fill_null("").to_pandas().str.strip()
    return read_column(name, texts.str.title() if pa.types.is_boolean(column.type) else texts)


def read_json(text: str, options: ReadOptions) -> Reading:
    """Records, one to a line or in a list; a list of rows; or an object of columns."""
    check_size(text.count(","), 1)
    try:
        values = list(_values(text))
        return _read_value(values[0] if len(values) == 1 else values, options)
    except json.JSONDecodeError as error:
        raise DataError(
            f"The JSON is broken at line {error.lineno:,}, column {error.colno:,}, so mend it there."
        ) from None
    except RecursionError:
        raise DataError(_NO_RECORDS) from None


def _whole_number(digits: str) -> int | float:
    """Exact as far as 64 bits reach. A longer one might not fit a float, unless it is made one here."""
    return int(digits) if len(digits) <= 20 else float(digits)


def _values(text: str) -> Iterator[Any]:
    decoder, place = json.JSONDecoder(parse_int=_whole_number), 0
    while True:
        while place < len(text) and text[place].isspace():
            place += 1
        if place == len(text):
            return
        value, place = decoder.raw_decode(text, place)
        yield value


def _read_value(value: Any, options: ReadOptions) -> Reading:
    if isinstance(value, dict) and value:
        return _read_object(value, options)
    if not isinstance(value, list) or not value:
        raise DataError(_NO_RECORDS)
    if not any(isinstance(item, dict) for item in value):
        return read_grid([item if isinstance(item, list) else [item] for item in value], options)
    records = [dict(_flatten(item)) if isinstance(item, dict) else {} for item in value]
    keys = dict.fromkeys(key for record in records for key in record)
    check_size(len(records), len(keys))
    return _read_columns({key: [record.get(key) for record in records] for key in keys}, options)


def _read_object(value: dict[str, Any], options: ReadOptions) -> Reading:
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _read_value([value["columns"], *value["data"]], replace(options, header=True))
    lists = {key: part for key, part in value.items() if isinstance(part, list) and part}
    if tables := [part for part in lists.values() if isinstance(part[0], dict | list)]:
        return _read_value(max(tables, key=len), options)
    if lists:
        if len(set(map(len, lists.values()))) > 1:
            raise DataError("The JSON's lists differ in length, so give each column one value for every row.")
        return _read_columns(lists, options)
    if not all(isinstance(part, dict) for part in parts):
        return _read_value([value], options)
    # pandas writes {column: {row: value}} by default, and {row: {column: value}} on request.
    rows = dict.fromkeys(row for part in parts for row in part)
    if all(key.isdigit() for key in value) or (len(parts) > len(rows) and not all(row.isdigit() for row in rows)):
        return _read_value(parts, options)
    check_size(len(rows), len(parts))
    return _read_columns({key: [part.get(row) for row in rows] for key, part in value.items()}, options)


def _flatten(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _read_columns(cells: dict[str, list[Any]], options: ReadOptions) -> Reading:
    if not any(cells.values()):
        raise DataError(_NO_RECORDS)
    check_width(len(cells))
    named = dict(zip(unique_names(map(as_text, cells)), cells.values(), strict=True))
    columns = {
        name: read_column(name, pd.Series(list(map(as_text, values)), dtype="str"), stored_numbers(values))
        for name, values in named.items()
    }
    return Reading(settle(columns, options), lambda: pd.DataFrame({name: as_stored(named[name]) for name in named}))
