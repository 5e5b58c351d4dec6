"""Read Parquet, with the index and the periods that pandas puts in it."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute, parquet

from ..errors import DataError
from ..limits import check_size, check_unpacked, check_width
from ..table import ReadOptions
from .names import index_name
from .pace import paced
from .reading import Reading
from .typed_files import read_typed

_CELLS_AT_A_TIME = 2_000_000


def read_parquet(raw: bytes, options: ReadOptions) -> Reading:
    with _library():
        file = parquet.ParquetFile(io.BytesIO(raw))
        groups = [file.metadata.row_group(place) for place in range(file.num_row_groups)]
        check_width(file.metadata.num_columns)
        check_size(sum(group.num_rows for group in groups), file.metadata.num_columns)
        check_unpacked(sum(group.total_byte_size for group in groups))
        schema = file.schema_arrow
        flat = [field.name for field in schema if not pa.types.is_nested(_storage_type(field.type))]
        nested = tuple(name for name in schema.names if name not in flat)
        chunks = (group.column(place) for group in groups for place in range(group.num_columns))
        delta = {chunk.path_in_schema for chunk in chunks if any("DELTA" in way for way in chunk.encodings)}

    # One long label can fill any number of rows, so text stays a dictionary until its full size is known.
    # Text that is stored as differences cannot, and is first measured a few rows at a time.
    size = 0
    for batch in paced(_batches(raw, [name for name in flat if name in delta], [], rows=1_000)):
        check_unpacked(size := size + batch.nbytes)
    batches, rows = [], _CELLS_AT_A_TIME // (len(flat) + 1)
    for batch in paced(_batches(raw, flat, [name for name in flat if name not in delta], rows)):
        check_unpacked(size := size + sum(map(_text_bytes, batch.columns)))
        batches.append(batch)
    if not batches:
        raise DataError("The Parquet file has no rows of plain values, so check how it was saved.")
    with _library():
        stored = pa.Table.from_batches(batches)
        stored = pa.table(list(map(_plain, stored.schema, stored.columns)), names=stored.column_names)
    return read_typed(_index_first(stored, schema), options, nested)


@contextmanager
def _library() -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    except pa.ArrowNotImplementedError:
        raise DataError("The Parquet file uses a feature that cannot be read here, so save it as CSV.") from None
    except (pa.ArrowException, OSError, ValueError):
        raise DataError("The Parquet file is damaged or cut short, so save it again.") from None


def _batches(raw: bytes, names: list[str], as_dictionaries: list[str], rows: int) -> Iterator[pa.RecordBatch]:
    if names:
        with _library():
            file = parquet.ParquetFile(io.BytesIO(raw), read_dictionary=as_dictionaries)
            for group in range(file.num_row_groups):
                for batch in file.iter_batches(rows, [group], names):
                    batch.validate(full=True)
                    yield batch


def _storage_type(kind: pa.DataType) -> pa.DataType:
    return getattr(kind, "storage_type", kind)


def _text_bytes(array: Any) -> int:
    if not pa.types.is_dictionary(array.type) or pa.types.is_primitive(array.type.value_type):
        return 0
    return compute.sum(compute.binary_length(array.dictionary).take(array.indices)).as_py() or 0


def _plain(field: pa.Field, column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    """Periods as their first moments, UUIDs as text, and any other extension as what it is stored as."""
    if field.type == pa.uuid():
        return pa.array([value and str(value) for value in column.to_pylist()], pa.string())
    column = column.cast(_storage_type(field.type))
    # pandas' type is known to Arrow only once pandas has used it. Until then the field's metadata describe it.
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        frequency = getattr(field.type, "freq", None) or json.loads(field.metadata[b"ARROW:extension:metadata"])["freq"]
        ordinals = column.fill_null(pd.NaT.value).to_numpy()
        return pa.array(pd.PeriodIndex.from_ordinals(ordinals, freq=frequency).to_timestamp())
    return column


def _index_first(stored: pa.Table, schema: pa.Schema) -> pa.Table:
    """pandas stores its index last, or only describes it if it is a range. The usual 0, 1, 2, … is left out."""
    columns = list(zip(stored.column_names, stored.columns, strict=True))
    index = []
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        for level in schema.pandas_metadata["index_columns"]:
            if isinstance(level, str):
                _, values = columns.pop([name for name, _ in columns].index(level))
                index.append((None if level.startswith("__index_level_") else level, values))
            elif level["name"] or (level["start"], level["step"]) != (0, 1):
                steps = range(level["start"], level["stop"], level["step"])
                if len(steps) == stored.num_rows:
                    index.append((level["name"], pa.array(np.arange(steps.start, steps.stop, steps.step))))
    named = [(str(name or index_name(_first_texts(values))), values) for name, values in index] + columns
    return pa.table([values for _, values in named], names=[name for name, _ in named])


def _first_texts(values: pa.ChunkedArray) -> list[str]:
    with suppress(pa.ArrowException):
        return values[:100].drop_null().cast(pa.string()).to_pylist()
    return []
