"""Read a text file."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from physics_lab.core import limits
from physics_lab.core.errors import InputError

_REMEDY = "Save it as UTF-8 text, or give `import` the right --encoding."


def read_text(path: Path, limit: int = limits.FILE_BYTES, encoding: str | None = None) -> str:
    """Return a file's text with plain line ends. It is Unicode, unless an encoding is named."""
    raw = read_bytes(path, limit)
    with reading(path, name := encoding or json.detect_encoding(raw), raw):
        text = raw.decode(name).lstrip("\ufeff").rstrip("\0\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"is a binary file, or text in another encoding. {_REMEDY}", path, line)
    return text


def read_bytes(path: Path, limit: int) -> bytes:
    with reading(path), path.open("rb") as file:
        raw = file.read(limit + 1)
    if len(raw) > limit:
        raise InputError(f"is over the limit of {limit >> 20} MB. Split it into several.", path)
    return raw


@contextlib.contextmanager
def reading(path: Path, encoding: str = "", raw: bytes | None = None) -> Iterator[None]:
    """Turn a failure to read or decode into a message, with the line if the bytes are given."""
    try:
        yield
    except FileNotFoundError:
        raise InputError("no such file or folder. Check the path.", path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from None
    except UnicodeError as error:
        line = raw and raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"is not {encoding} text. {_REMEDY}", path, line or None) from error
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}. Name one such as cp1250.") from None
