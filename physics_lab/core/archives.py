"""Read NPZ files of plain arrays. Nothing in them is ever unpickled."""

import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from physics_lab.core.errors import InputError

_DAMAGED = (
    OSError,
    ValueError,
    EOFError,
    RuntimeError,
    MemoryError,
    SyntaxError,  # NumPy reads an array's header as Python.
    tokenize.TokenError,
    zipfile.BadZipFile,
    zlib.error,
)


def read_arrays(path: Path, most_bytes: int, remedy: str) -> dict[str, NDArray[Any]]:
    try:
        with zipfile.ZipFile(path) as archive:
            fits = sum(entry.file_size for entry in archive.infolist()) <= most_bytes
        if fits:
            with np.load(path, allow_pickle=False) as arrays:
                return {name: np.asarray(array) for name, array in arrays.items()}
    except FileNotFoundError:
        raise InputError("no such file or folder. Check the path.", path) from None
    except _DAMAGED:
        raise InputError(f"is not an NPZ file of plain arrays. {remedy}", path) from None
    raise InputError(f"unpacks to over the limit of {most_bytes >> 20:,} MB. {remedy}", path)
