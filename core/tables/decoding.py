"""Turn a file's bytes into text."""

import codecs

from ..table import ENCODINGS, Question


def decode(raw: bytes, encoding: str | None) -> tuple[str, Question | None]:
    """The text, with plain line ends, and a question unless it was read as Unicode without being asked to."""
    if encoding is None:
        try:
            marked = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            return _plain(raw.decode("utf-16" if marked else "utf-8-sig")), None
        except UnicodeDecodeError:
            encoding = "cp1252"
            note = "The file is not Unicode, so Windows-1252 was assumed; if letters look wrong, choose its encoding."
    else:
        note = f"Read the text as {ENCODINGS.get(encoding, encoding)}."
    choices = tuple((title, name) for name, title in ENCODINGS.items())
    return _plain(raw.decode(encoding, errors="replace")), Question("encoding", note, (), choices)


def _plain(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        text = text.replace("\0", "")
    return text.lstrip("\ufeff").rstrip("\x1a")
