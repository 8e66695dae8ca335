"""Read a text file however it was saved."""

import codecs
from pathlib import Path

from physics_lab.core import limits
from physics_lab.core.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """Return a file's text with plain line ends. It may be UTF-8, -16, -32 or Windows-1252."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("no such file or folder. Check the path.", path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from None
    if len(raw) > limit:
        raise InputError(f"is over the limit of {limit >> 20} MB. Split it into several.", path)
    try:
        text = _decode(raw)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError("is not text in a known encoding. Save it as UTF-8.", path, line) from None
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("is a binary file, not text. Save it as UTF-8 text.", path, line)
    return text


def _decode(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    # Without a mark, UTF-16 shows by the zero in every other byte of plain letters.
    head = raw[:400]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) > len(head) / 4:
            return raw.decode(encoding)
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252")
