"""Fuzz `read_table`, starting from the small files that the tests make. Any exception but DataError is a fault.

This is not part of the test suite. It needs `pip install atheris`, and runs from the project's root:

    python -m tests.fuzz.read_table -max_total_time=120

A fault is saved as crash-… in the current folder. Pass that file's name to replay it, and then make it a test.
"""

import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["core"]):
    import core
    import core.tables.read

from tests.core.tables.test_formats import FILES, STATA

TEXTS = [
    "Trial 7\n\ndose;cured\nmg;-\n1,5;no\n2,0;yes\n-999;NA\n<1;EU\n\nTotal;3\nSource: us\n",
    "#         decimal   spread\n#            date   in week\n 2001  1  2001.04     0.31\n 2001  2  2001.12     0.32\n",
    "Price,Lo,Lo,Hi\nTicker,Y,Z,Y\nDate,,,\n01/04/2024,$1,2%,(3)\n01/05/2024,1,234.5,2,\n",
    "land,2001,2002,2003,2004,2005\nA,1.5,2,3,4,5\nB,,8,9,10,11\n",
    "'year','month','day','time'\n'2023','Feb','28','9:30 PM'\n'2024','3','1','10:15:00'\n",
    'date\tweek\tnote\n20240301\t2020-W05\t"two\nlines"\n20240314\t14 Mar 24 10:00 EST\t12 kg\n',
    '{"data": {"x": [1, 2.5, null], "y": ["a", true, "2024Q1"]}}',
]
# The last byte of each input picks the options.
OPTIONS = [
    core.ReadOptions(),
    core.ReadOptions(header=True),
    core.ReadOptions(header=False),
    core.ReadOptions(along_rows=True),
    core.ReadOptions(header_rows=(1, 2)),
    core.ReadOptions(header_rows=(3,), decimal=","),
    core.ReadOptions(encoding="cp932", keep_placeholders=True),
]


def read(data: bytes) -> None:
    raw, options = data[:-1], OPTIONS[sum(data[-1:]) % len(OPTIONS)]
    with suppress(core.DataError):
        frame = core.read_table(raw, "data", options).frame
        assert frame.size and frame.columns.is_unique
        # These repeat most of the work, so only some inputs go on to them.
        if len(data) % 8 == 0:
            written = core.cells_as_written(raw, "data", options)
            assert len(written) == len(frame) and list(written) == list(frame)[: written.shape[1]]
            core.top_of_file(raw, "data", options)


def main() -> None:
    warnings.simplefilter("error", RuntimeWarning)
    # Workbooks are opened by another process, which is slow to start and shows the fuzzer nothing.
    seeds = [raw for name, raw in FILES.items() if name not in ("xlsx", "ods")] + [STATA, *map(str.encode, TEXTS)]
    with tempfile.TemporaryDirectory() as folder:
        for number, raw in enumerate(seeds):
            Path(folder, str(number)).write_bytes(raw + b"\0")
        replay = any(not argument.startswith("-") for argument in sys.argv[1:])
        atheris.Setup([*sys.argv, "-timeout=10", *([] if replay else [folder])], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
