"""What all of a user's answers show together, where no single one does."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Generic

from physics_lab.core.rule import C


@dataclass(frozen=True)
class Pattern(Generic[C]):
    """A fault, such as a wall that is out by less than one frame's error."""

    fault: str  # One of the kind's.
    why: str
    shown_by: Sequence[int]  # Places among the answers. Their cases fail, with this fault.
    # The plainest case that shows it. A sweep saves it as it is, so its `expect` must fail the rule
    # as it is now, and pass it once it is mended.
    example: C | None = None


@dataclass(frozen=True)
class Survey(Generic[C]):
    patterns: Sequence[Pattern[C]] = ()
    notes: Sequence[str] = ()  # What was measured, for a sweep to print.
    refuted: Collection[str] = ()  # Keys, such as "stride", that a sweep must not advise.
