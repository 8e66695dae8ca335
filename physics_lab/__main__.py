"""The `physics-lab` command, which is also `python -m physics_lab`."""

import atexit
import gc

from physics_lab.cli import main
from physics_lab.core import limits


def command() -> None:
    # Python's last search for garbage, among all that was imported, is a tenth of a short run.
    atexit.register(gc.freeze)
    gc.set_threshold(limits.GARBAGE)
    main()


if __name__ == "__main__":
    command()
