"""What statics answers."""

from collections.abc import Collection
from typing import NamedTuple

Push = tuple[float, float, float]  # The resultant on a level patch: its force, x and y.


class Balance(NamedTuple):
    """Forces that hold a stack, or else the blocks that give way."""

    pushes: dict[int, Push]  # By patch, if forces straight against gravity hold it.
    gives_way: Collection[int] = ()
    lack: float | None = None  # Grows in step with the inset, where it is known.
    beyond: float | None = None  # How much less inset would hold these blocks, where that is known.

    @property
    def holds(self) -> bool:
        return not self.gives_way
