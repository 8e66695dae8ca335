"""Read a text file however it was saved."""

import contextlib
from collections.abc import Iterator
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from physics_lab.core import limits
from physics_lab.core.errors import InputError

_WINDOWS = "cp1252"
_TRIED = ["utf_8", "utf_16", "utf_32", _WINDOWS]  # The wide two only with their mark.
_REMEDY = "Save it as UTF-8 text, or give `import` the right --encoding."
_GUESSED = "The file was read as Windows-1252. If names look wrong, add --encoding."


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    return decode(path, limit)[0]


def decode(path: Path, limit: int, encoding: str | None = None) -> tuple[str, list[str]]:
    """Return a file's text with plain line ends, and a note if its encoding is a guess."""
    raw = read_bytes(path, limit)
    name = _detected(raw, path) if encoding is None else encoding
    with reading(path, name, raw):
        text = raw.decode(name).lstrip("\ufeff").rstrip("\0\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"is a binary file, or UTF-16 without its mark. {_REMEDY}", path, line)
    return text, [_GUESSED] if encoding is None and name == _WINDOWS else []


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
        raise InputError(f"is not {encoding} text. {_REMEDY}", path, line or None) from None
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}. Name one such as cp1250.") from None


def _detected(raw: bytes, path: Path) -> str:
    # A table of numbers looks like noise in any encoding, and by its looks good UTF-8 can lose to
    # Windows-1252. With a sample of one byte, the first encoding that fits the whole file wins.
    best = from_bytes(
        raw, steps=1, chunk_size=1, threshold=inf, cp_isolation=_TRIED, preemptive_behaviour=False
    ).best()
    if best is None:
        cause = "is a binary file, UTF-16 without its mark, or text in an unusual encoding."
        raise InputError(f"{cause} {_REMEDY}", path)
    return best.encoding
