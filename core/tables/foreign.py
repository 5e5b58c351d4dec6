"""Refuse the formats that are not read, by name and with a way to convert them."""

import re

from ..errors import DataError
from ..wording import quoted
from .dates import CLOCK

_SAVE = "save the data as CSV, Excel, ODS, Parquet or JSON"
# What a file is, how it starts, the endings of its name where the start does not tell, and what to do.
_FORMATS = (
    ("a MATLAB file", rb"MATLAB \d\.\d MAT", (".mat",), 'save it with writematrix(X, "data.csv") or writetable'),
    ("an SPSS file", rb"\$FL[23]@", (".sav", ".zsav"), "choose File, Export, CSV Data in SPSS"),
    ("an R file", rb"RD[ABX][23]\n|X\n\0\0\0", (".rds", ".rda", ".rdata"), 'save it with write.csv(data, "data.csv")'),
    ("a SAS file", rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", (), "save it as CSV with PROC EXPORT"),
    ("a Python pickle", rb"\x80[\x02-\x05]", (), 'save it with frame.to_csv("data.csv")'),
    ("an HDF5 file", rb"\x89HDF", (), _SAVE),
    ("a Feather file", rb"ARROW1\0", (), _SAVE),
    ("an SQLite database", rb"SQLite format 3\0", (), _SAVE),
    ("a Parquet file that is protected by a password", rb"PARE(?s:.{0,3})\0", (), "save a copy without one"),
    ("a picture and not a table", rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*", (), _SAVE),
    ("a PDF document and not a table", rb"%PDF-", (), _SAVE),
    ("a formatted document and not a table", rb"\{\\rtf", (), _SAVE),
    (
        "an archive",
        rb"\x1f\x8b|PK\x03\x04|7z\xbc\xaf|\xfd7zXZ|Rar!\x1a|BZh\d1AY|(?s:.{257})ustar",
        (),
        "unpack it first",
    ),
)
_LIBSVM_LINE = re.compile(r"[-+]?[\d.,]+(?: +qid:\d+)?(?:[ \t]+\d+:[-+\d.eE]+)*\s*(?:#.*)?")


def refuse_foreign_bytes(raw: bytes, filename: str) -> None:
    start = raw[:300]
    for what, pattern, endings, remedy in _FORMATS:
        if re.match(pattern, start) or (filename.lower().endswith(endings) and re.search(rb"[\0-\x08]", start)):
            raise DataError(f"{quoted(filename)} is {what}, so {remedy}.")


def refuse_foreign_text(text: bytes, filename: str) -> None:
    name, start = quoted(filename), text[:2_000].decode(errors="ignore")
    if len(re.findall(r"[\x01-\x08\x0e-\x19]", start)) > len(start) / 50:
        raise DataError(f"{name} is not a table or text, so {_SAVE}.")
    if re.match(r"\s*<(?:!doctype|html|\?xml|table)", start, re.IGNORECASE):
        raise DataError(f"{name} is a web page or XML and not a table, so {_SAVE}.")
    if _is_libsvm(start):
        raise DataError(
            f"{name} is in the libsvm format, so load it with scikit-learn's load_svmlight_file and save it as CSV."
        )


def _is_libsvm(start: str) -> bool:
    """Lines such as "1 3:0.5 7:2", whose pairs are not all times of day."""
    lines = [line for line in start.splitlines() if line and not line.startswith("#")]
    whole = lines[:-1] or [line.rpartition(" ")[0] for line in lines]
    pairs = [word for line in whole for word in line.split() if ":" in word]
    return all(map(_LIBSVM_LINE.fullmatch, whole)) and not all(re.fullmatch(CLOCK, pair) for pair in pairs)
