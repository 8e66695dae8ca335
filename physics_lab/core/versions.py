"""The versions on which a result depends."""

import functools
from importlib import metadata

RESULTS_FORMAT = 1


@functools.cache
def versions() -> dict[str, str]:
    return {name: _version(name) for name in ("physics-lab", "pybullet", "pymunk", "highspy")}


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "unknown"
