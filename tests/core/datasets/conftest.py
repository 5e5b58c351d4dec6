import numpy as np
import pytest

from core.column import Column
from core.table import Table


def _column(cells) -> Column:
    cells = list(cells)
    if any(isinstance(cell, str) for cell in cells):
        return Column.of_text(cells)
    values = np.array(cells)
    return Column(values.astype("datetime64[us]" if values.dtype.kind == "M" else float))


@pytest.fixture
def plain():
    """Makes a table of plain columns, without pandas or the file reader."""
    return lambda columns, **account: Table({name: _column(cells) for name, cells in columns.items()}, **account)
