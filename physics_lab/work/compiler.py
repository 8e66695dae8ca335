"""A worker's wait for the compiler: its parent announces it, and no time limit counts it."""

import signal
from collections.abc import Callable

from rules import compiling


def watch(mark: Callable[[bool], None]) -> None:
    """Have `mark` told whether this process is compiling, and stop a rule's alarm meanwhile."""
    left = 0.0

    def watcher(starting: bool) -> None:
        nonlocal left
        mark(starting)
        if hasattr(signal, "setitimer"):
            left, _ = signal.setitimer(signal.ITIMER_REAL, 0 if starting else left)

    compiling.watch(watcher)
