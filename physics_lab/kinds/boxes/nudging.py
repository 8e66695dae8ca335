"""Have an engine show for itself that a stack is at the edge between standing and falling."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from rules.bodies.vectors import add, apply
from rules.stack.block import Solid, as_body, block_width

# Resolutions by which every centre of mass is shifted. The true edge may be one away, and the
# engine's one beyond that.
_SHIFT = 2.0
_SLOPE = 2.0  # Degrees by which the angle of friction is changed: twice the engines' resolution.
_HEADINGS = (0, 180, 90, 270, 45, 225, 135, 315)

Watch = Callable[[BoxCase, Sequence[Solid]], BoxAnswer]  # Simulates a case with these blocks.


def wavers(case: BoxCase, seen: BoxAnswer, watch: Watch) -> bool:
    """Tell whether some nudge changes the verdict.

    No one nudge holds two blocks that tip opposite ways, so it is enough that each block with which
    the fall starts is held by some nudge.
    """
    if case.pull_path() is not None:  # The hand is left out of the nudged runs.
        seen = watch(case, case.engine_blocks())
    falling = {block for movement in seen.movements for block in movement.blocks}
    for nudged, blocks in _nudges(case, seen):
        other = watch(nudged, blocks)
        if (other.stands, other.falls) != (seen.stands, seen.falls):
            return True
        if falling and other.fall and not (falling := falling.intersection(other.fall.blocks)):
            return True
    return False


def _nudges(case: BoxCase, seen: BoxAnswer) -> Iterator[tuple[BoxCase, list[Solid]]]:
    """Shifting the masses moves the line of every load by that much, and changes no contact."""
    blocks = case.engine_blocks()
    width = seen.settings.block_width if seen.settings else block_width(blocks)  # The pile's.
    distance = _SHIFT * seen.resolution * width
    for heading in map(math.radians, _HEADINGS):
        shift = distance * math.cos(heading), distance * math.sin(heading), 0.0
        yield case, [replace(b, com=add(b.com, apply(as_body(b).axes, shift))) for b in blocks]
    for slope in (_SLOPE, -_SLOPE):
        rubbed = [replace(b, friction=b.friction and _steeper(b.friction, slope)) for b in blocks]
        yield case.model_copy(update={"friction": _steeper(case.friction, slope)}), rubbed


def _steeper(friction: float, degrees: float) -> float:
    return max(0.0, math.tan(math.atan(friction) + math.radians(degrees)))
