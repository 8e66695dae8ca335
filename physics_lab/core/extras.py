"""The optional libraries, and what to say when one is missing."""

import contextlib
import re
from collections.abc import Iterator
from importlib import metadata

from physics_lab.core.errors import InputError

EXTRAS = {  # As in pyproject.toml.
    "cluster": ["dask[distributed]>=2025.1"],
    "gym": ["gymnasium>=1.1"],
    "learn": ["scikit-learn>=1.5", "threadpoolctl>=3.1"],
    "mesh": ["coacd>=1.0.14", "manifold3d>=4", "networkx>=3", "pycollada>=0.9", "trimesh>=5.2"],
    "mujoco": ["mujoco>=4.1"],
}


@contextlib.contextmanager
def importing(extra: str, needed_by: str) -> Iterator[None]:
    """Raise InputError if an extra's libraries are too old, or cannot be imported in the block.

    Unless pip was asked for the extra, it has not held them to our bounds.
    """
    try:
        for requirement in EXTRAS[extra]:
            _refuse_older(requirement)
        yield
    except ImportError as error:
        # The libraries are named, since the lab is not on PyPI and there may be no clone.
        libraries = " ".join(f'"{requirement}"' for requirement in EXTRAS[extra])
        raise InputError(
            f"{needed_by} needs the extra `{extra}` ({error}). "
            f'Run pip install {libraries} or, in a clone, pip install ".[{extra}]"'
        ) from None


def _refuse_older(requirement: str) -> None:
    name, least = re.split(r"(?:\[.*\])?>=", requirement)
    with contextlib.suppress(metadata.PackageNotFoundError):  # The import will tell.
        if _numbers(found := metadata.version(name)) < _numbers(least):
            raise ImportError(f"{name} {found} is too old")


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
