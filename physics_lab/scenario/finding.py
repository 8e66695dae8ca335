"""Find the scenario files under folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from physics_lab.core.errors import InputError

SUFFIXES = (".yaml", ".yml", ".json")


def is_scenario(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def scenario_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield each file that is named, and those under each folder in order."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        if not (files := sorted(filter(is_scenario, _under(path)))):
            raise InputError(f"has no cases: no file ends in {', '.join(SUFFIXES)}.", path)
        yield from files


def _under(top: Path) -> Iterator[Path]:
    """Follow links to folders elsewhere, each once. What is inside `top` is reached without."""
    followed = [top.resolve()]
    for folder, inner, names in os.walk(top, onerror=_unreadable, followlinks=True):
        yield from (Path(folder, name) for name in names)
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        for link in [link for name in inner if (link := Path(folder, name)).is_symlink()]:
            real = link.resolve()
            if any(real.is_relative_to(seen) or seen.is_relative_to(real) for seen in followed):
                inner.remove(link.name)
            else:
                followed.append(real)


def _unreadable(error: OSError) -> None:
    raise InputError(f"cannot be read: {error.strerror}.", error.filename)
