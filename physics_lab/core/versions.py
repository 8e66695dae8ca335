"""The versions on which a result depends."""

import functools
from collections.abc import Iterable
from importlib import metadata

RESULTS_FORMAT = 1

_ALWAYS = ("physics-lab", "pybullet", "pymunk", "highspy", "clarabel", "scipy", "numpy", "numba")
_EXTRAS = {"mujoco"}


def versions(engines: Iterable[str] = ()) -> dict[str, str]:
    """An engine that comes with an extra is listed only if it is among the `engines` used."""
    return {name: _version(name) for name in (*_ALWAYS, *sorted(_EXTRAS.intersection(engines)))}


@functools.cache
def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "unknown"
