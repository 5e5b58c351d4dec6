"""Turn a file's bytes into UTF-8, which is what Arrow splits. Most files already are, and are not even copied."""

import codecs
import re

from ..table import ENCODINGS, Question


def as_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, Question | None]:
    """The text, with plain line ends, and a question unless it was read as Unicode without being asked to."""
    if encoding is None:
        try:
            marked = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            return _plain(raw if raw.isascii() else raw.decode("utf-16" if marked else "utf-8").encode()), None
        except UnicodeDecodeError:
            encoding = "cp1252"
            note = "The file is not Unicode, so Windows-1252 was assumed; if letters look wrong, choose its encoding."
    else:
        note = f"Read the text as {ENCODINGS.get(encoding, encoding)}."
    choices = tuple((title, name) for name, title in ENCODINGS.items())
    return _plain(raw.decode(encoding, errors="replace").encode()), Question("encoding", note, (), choices)


def _plain(text: bytes) -> bytes:
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in text:
        text = text.replace(b"\0", b"")
    marks = re.match(b"(?:%s)+" % codecs.BOM_UTF8, text)
    return (text[marks.end() :] if marks else text).rstrip(b"\x1a")
