"""Import PyBullet without the banner that its C code prints."""

import os
import sys

sys.stderr.flush()
_stderr = os.dup(2)
try:
    with open(os.devnull, "w") as _nowhere:
        os.dup2(_nowhere.fileno(), 2)
    import pybullet
finally:
    os.dup2(_stderr, 2)
    os.close(_stderr)

__all__ = ["pybullet"]
