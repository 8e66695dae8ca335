"""Write a file whole or not at all."""

import contextlib
import itertools
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from physics_lab.core.errors import InputError


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Give a file to write, which takes the place of `path` only once it is complete."""
    with reporting(path):
        if _is_stream(path):
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        with _scratch(target.parent) as scratch:
            with (draft := Path(scratch, "draft")).open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


def write(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_new(path: Path, text: str) -> Path:
    """Write under a name that is free, numbering it if need be, and return that name.

    No file is ever overwritten. One that already has this very text is returned as it is.
    """
    content = text.encode()
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    with reporting(path), _scratch(path.parent) as scratch:
        write(draft := Path(scratch, "draft"), content)
        return next(
            name
            for name in itertools.chain([path], numbered)
            if _claim(draft, name) or (name.is_file() and name.read_bytes() == content)
        )


def require_outputs(paths: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse a command's output files before the work starts. Missing folders are made."""
    read, seen = [path for path in {*inputs} if path and os.path.exists(path)], set()
    for path in filter(None, paths):
        with reporting(path):
            if _is_stream(path):
                continue
            if path.is_dir():
                raise InputError("is a folder. Give the name of a file to write.", path)
            if path.exists() and any(map(path.samefile, read)):
                raise InputError("is also an input, and would be lost. Choose another file.", path)
            if path.exists() and not os.access(path, os.W_OK):
                raise InputError("is read-only. Write to another file.", path)
            if (real := Path(os.path.realpath(path))) in seen:
                raise InputError("is named for two outputs. Give each its own file.", path)
            seen.add(real)
            _scratch(real.parent).cleanup()


def require_folder(path: Path | None) -> None:
    """Make an output folder, or refuse it before the work starts."""
    if path is not None:
        with reporting(path):
            _scratch(path).cleanup()


@contextlib.contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn a failure to write into a message for the user."""
    try:
        yield
    except OSError as error:
        cause = "a part of it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot be written: {cause}. Choose another place.", path) from None


def _is_stream(path: Path) -> bool:
    """Tell a device or a pipe, which must be written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _scratch(folder: Path) -> TemporaryDirectory[str]:
    folder.mkdir(parents=True, exist_ok=True)
    return TemporaryDirectory(prefix=".", dir=folder)


def _claim(draft: Path, name: Path) -> bool:
    try:
        os.link(draft, name)
    except FileExistsError:
        return False
    except OSError:  # The file system has no hard links.
        if os.path.lexists(name):
            return False
        draft.rename(name)
    return True
