"""Read Weka's ARFF, which is CSV under a list of names.

SciPy's reader is not used, as it fails on valid files: string attributes, accented labels and dates without a format.
"""

import re
from dataclasses import replace

from ..errors import DataError
from ..table import ReadOptions
from .reading import Reading
from .text import read_named_text

ARFF_START = re.compile(rb"(?:\s*+%[^\n]*+)*+\s*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""^[ \t]*@attribute[ \t]+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[ \t]*@data\b.*(?:\s*+%[^\n]*+)*+\s*", re.IGNORECASE | re.MULTILINE)


def read_arff(text: str, options: ReadOptions) -> Reading:
    data = _DATA.search(text)
    names = ["".join(spellings) for spellings in _ATTRIBUTE.findall(text[: data.start()])] if data else []
    if not data or not names:
        raise DataError("The ARFF file lacks its @attribute or @data lines, so check that it was saved completely.")
    if text.startswith("{", data.end()):
        raise DataError("The ARFF file is sparse, so open it in Weka and save it as CSV.")
    rows = re.sub(r"\n%.*", "", text[data.end() :])
    return read_named_text(rows.encode(), names, replace(options, decimal=".", along_rows=False))
