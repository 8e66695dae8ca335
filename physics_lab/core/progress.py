"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # What is being done, how many are, and of how many.


def unwatched(task: str, done: int, total: int) -> None:
    """Report progress to nobody."""
