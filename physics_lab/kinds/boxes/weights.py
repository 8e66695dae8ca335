"""The weights behind the rule `learned`: those that ship, or the user's own."""

import functools
import hashlib
import os
from pathlib import Path

from physics_lab.core.archives import read_arrays
from physics_lab.core.errors import InputError
from rules.stack.learned import Network, shipped_network

VARIABLE = "PHYSICS_LAB_WEIGHTS"  # Of the environment. It names a file that `train` wrote.

_MOST_BYTES = 64 * 2**20
_REMEDY = f"Make one with 'physics-lab train', or unset {VARIABLE}."


def chosen_network() -> Network:
    if not (name := os.environ.get(VARIABLE)):
        return shipped_network()
    changed = os.stat(name).st_mtime_ns if os.path.isfile(name) else 0
    return _load(Path(name), changed)


def digest(network: Network) -> str:
    content = b"".join(array.tobytes() for array in network.to_arrays().values())
    return hashlib.sha256(content).hexdigest()[:16]


@functools.lru_cache(maxsize=1)
def _load(path: Path, changed: int) -> Network:
    arrays = read_arrays(path, _MOST_BYTES, _REMEDY)
    try:
        return Network.from_arrays(arrays)
    except (ValueError, TypeError) as error:
        raise InputError(f"is not a file of weights: {error}. {_REMEDY}", path) from None
