"""Notice an edit to a program, though the lab cannot know which files it loads."""

import contextlib
import hashlib
import itertools
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

_CODE = re.compile(
    r".*\.([cm]?[jt]s|[jt]sx|wasm|java|class|jar|kts?|cs|dll|so|lua|gd|py|rb|php|pl|go|rs|dart|sh)"
)
_SETTINGS = (".json", ".yaml", ".yml", ".toml", ".ini", ".xml")

_MOST_FILES = 20_000  # Looked at under one folder, which may be the user's home.


def digest(command: Sequence[str], folder: Path) -> str:
    """Hash a command, the files that it names, and the code beside them and in its folder."""
    executable = folder / (shutil.which(command[0]) or command[0])
    words = (word for argument in command[1:] for word in re.split("[=:]", argument))
    named = [folder / word for word in words if word and os.path.exists(folder / word)]
    # A file of another sort, such as a log, may be one that the program writes.
    files = [p for p in named if _CODE.fullmatch(p.name) or p.suffix in _SETTINGS or not p.suffix]
    folders = [folder, *(path if path.is_dir() else path.parent for path in named)]
    return code_digest([executable, *files, *folders], repr(list(command)))


def code_digest(paths: Sequence[Path], start: str = "") -> str:
    """Hash these files, and the code under these folders."""
    hashed = hashlib.sha256(start.encode())
    files = list(paths)
    for folder in dict.fromkeys(path.resolve() for path in paths):
        listed = itertools.islice(_files_under(folder), _MOST_FILES)
        files += (path for path in listed if _CODE.fullmatch(path.name))
    for path in filter(os.path.isfile, files):
        with contextlib.suppress(OSError), path.open("rb") as file:
            hashed.update(hashlib.file_digest(file, "sha256").digest())
    return hashed.hexdigest()[:16]


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, inner, names in os.walk(folder):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "node_modules")
        yield from (Path(parent, name) for name in sorted(names))
