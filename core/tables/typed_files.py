"""Read the formats whose columns come with their types: NumPy's and Stata's here, and Parquet beside this file."""

import io
import re
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute

from ..errors import DataError
from ..limits import check_size, check_width
from ..table import ReadOptions
from ..wording import listed, quoted
from .columns import Open, Settled, read_column
from .conventions import settle
from .date_parts import with_joined_date
from .layout import NO_NAMES
from .names import unique_names
from .pace import paced
from .reading import Reading
from .turning import TURNED

# Older files start with their version, their byte order and a 1.
STATA_START = re.compile(rb"<stata_dta>|[\x66-\x73][\x00-\x02]\x01\x00")
_STATA_ROWS = 10_000
# It says that the pieces of a file may have different categories, which does not matter once they are text.
warnings.filterwarnings("ignore", category=pd.errors.CategoricalConversionWarning, module=re.escape(__name__))


def read_typed(stored: pa.Table, options: ReadOptions, skipped: tuple[str, ...] = ()) -> Reading:
    """`skipped` names the columns that were never loaded."""
    columns, places = {}, {}
    for place, name in enumerate(paced(unique_names(stored.column_names))):
        try:
            columns[name], places[name] = _typed(name, stored.column(place)), place
        except pa.ArrowException:
            skipped += (name,)
    if not stored.num_rows or not columns:
        raise DataError("The file has no rows of plain values, so check how it was saved.")

    def written() -> dict[str, pd.Series]:
        return {name: stored.column(place).to_pandas(types_mapper=pd.ArrowDtype) for name, place in places.items()}

    reading = Reading(with_joined_date(settle(columns, options), columns), written)
    if skipped:
        return reading.noting(f"Skipped {listed(skipped)}, where a cell is not one plain number, date or text.")
    return reading


def _typed(name: str, column: pa.ChunkedArray) -> Settled | Open:
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return Settled(column.cast(pa.float64(), safe=False).to_numpy())
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        notes = (f"Converted the times in {quoted(name)} to UTC.",) if getattr(column.type, "tz", None) else ()
        # Nanoseconds are cut off, but a date beyond the reach of microseconds raises.
        to_microseconds = compute.CastOptions(pa.timestamp("us"), allow_time_truncate=True)
        return Settled(column.cast(options=to_microseconds).to_numpy(), notes=notes)
    if pa.types.is_duration(column.type):
        note = f"Read the durations in {quoted(name)} as seconds."
        return Settled(column.to_numpy() / np.timedelta64(1, "s"), notes=(note,))
    texts = column.cast(pa.large_string()).fill_null("")
    texts.validate(full=True)
    texts = compute.utf8_trim_whitespace(texts)
    return read_column(name, compute.utf8_title(texts) if pa.types.is_boolean(column.type) else texts)


def read_npy(raw: bytes, options: ReadOptions) -> Reading:
    try:
        array = np.load(io.BytesIO(raw), allow_pickle=False)
    except Exception as error:  # Its header is parsed as Python, which can fail in many ways.
        if "allow_pickle" in str(error):
            raise DataError("The array holds pickled objects, which are unsafe to open, so save it as CSV.") from None
        raise DataError("The NumPy file is damaged or cut short, so save it again.") from None
    names = array.dtype.names
    if array.ndim not in ((1,) if names else (1, 2)) or not array.size:
        raise DataError(f"The array has the shape {array.shape}, so save it with one row for each observation.")
    check_size(array.size, len(names) if names else 1)
    notes = [] if names else [NO_NAMES]
    if not names:
        array = array.reshape(len(array), -1)
        if options.along_rows or (options.along_rows is None and len(array) <= 5 and array.shape[1] >= 20):
            array = array.T
            notes.append(TURNED)
    check_width(len(names) if names else array.shape[1])
    columns = [array[name] for name in names] if names else list(array.T)
    try:
        arrays = [pa.array(column.astype(column.dtype.newbyteorder("="))) for column in columns]
        stored = pa.table(arrays, names=names or [""] * len(arrays))
    except (pa.ArrowException, UnicodeError):
        raise DataError("The array does not hold plain numbers, dates or text, so save it as CSV.") from None
    return read_typed(stored, options).noting(*notes).changed(has_header=bool(names))


def read_stata(raw: bytes, options: ReadOptions) -> Reading:
    frames = []
    for frame in paced(_stata_frames(raw)):
        frames.append(frame)
        check_width(frame.shape[1])
        check_size(sum(map(len, frames)), frame.shape[1])
    if not frames:
        raise DataError("The Stata file has no rows, so check how it was saved.")
    return read_typed(pa.concat_tables(frames, promote_options="permissive"), options)


def _stata_frames(raw: bytes) -> Iterator[pa.Table]:
    """Some rows at a time. A column whose values have labels becomes text, as only some of them may have one."""
    try:
        with pd.read_stata(io.BytesIO(raw), chunksize=_STATA_ROWS) as reader:
            for frame in reader:
                labelled = dict.fromkeys(frame.select_dtypes("category"), "str")
                yield pa.Table.from_pandas(frame.astype(labelled), preserve_index=False)
    except Exception as error:  # The library has no error of its own for a file that it cannot read.
        if "not unique" in str(error):
            raise DataError("The Stata file gives two values one label, so save it with export delimited.") from None
        raise DataError("The Stata file is damaged or cut short, so save it again.") from None
