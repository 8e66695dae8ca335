"""Overlaps between the blocks of a stack case: which are parted, and which are refused."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes.case import BoxCase
from rules.bodies.setting import GROUND, WALLS
from rules.stack.block import TYPICAL_SHARE, Block, Solid, block_width, longest_side, smallest_side
from rules.stack.contacts.boxes import overlaps
from rules.stack.piles import Pile, piles

# Block widths of overlap that are parted unasked: a millimetre from each of two toy blocks 25 mm
# wide. To that comes the dip of a body's end, were it a degree off about each of two axes.
_SMALL = 0.08
_ASKEW = math.radians(1.5)

_SEEN = 50  # Overlaps that are looked at beyond one that is refused. The deepest is reported.
_WALL_NAMES = ("x = 0", "its length", "y = 0", "its width")


class Overlap(NamedTuple):
    block: int
    other: int  # An earlier block, the ground or a wall.
    depth: float
    pile: Pile
    hopeless: bool  # Whether it is too deep for the two to be parted.


def beyond_tolerance(case: BoxCase, blocks: Sequence[Solid]) -> Iterator[Overlap]:
    """Yield the overlaps that are deeper than the tolerance of their own pile."""
    least = TYPICAL_SHARE * smallest_side(blocks) if case.tolerance is None else case.tolerance
    pile_of: dict[int, tuple[Pile, float]] = {}
    for block, other, depth in _deeper_than(least, case, blocks):
        if not pile_of:  # Most stacks never get this far.
            for pile in piles(blocks, case.tolerance, case.settle_limit):
                small = _small_overlap(case, [blocks[i] for i in pile.members])
                pile_of |= dict.fromkeys(pile.members, (pile, small))
            held = {each.group for each in blocks if each.fixed and each.group}
        pair = (i for i in (block, other) if i >= 0)
        if not (free := [i for i in pair if not blocks[i].fixed and blocks[i].group not in held]):
            continue
        pile, small = pile_of[free[0]]
        if depth > pile.tolerance * (1 + 1e-4):
            if case.pose_error:
                partable = len(free) * case.pose_error + pile.tolerance
            else:
                partable = small and max(small, pile.tolerance) + _dip([blocks[i] for i in free])
            yield Overlap(block, other, depth, pile, depth > partable)


def until_hopeless(found: Iterator[Overlap]) -> list[Overlap]:
    """List overlaps, but stop soon after one that cannot be parted: there may be very many."""
    listed = []
    for each in found:
        listed.append(each)
        if each.hopeless:
            return listed + list(islice(found, _SEEN))
    return listed


def parted(case: BoxCase, blocks: Sequence[Solid], found: Iterable[Overlap]) -> list[Solid]:
    """Move the blocks of each pile that has an overlap the least that parts them."""
    from rules.stack.snapping import rejoined  # SciPy is slow to import.

    solids = list(blocks)
    deepest = {each.pile.members: each.depth for each in sorted(found, key=lambda o: o.depth)}
    for members, depth in deepest.items():
        pile = [blocks[i] for i in members]
        apart = rejoined(pile, pile, case.deck, case.container, depth)
        for i, solid in zip(members, apart, strict=True):
            solids[i] = solid
    return solids


def refuse(case: BoxCase, found: Iterable[Overlap]) -> None:
    """Raise FieldError for the deepest of these, if there are any."""
    if (worst := max(found, key=lambda each: each.depth, default=None)) is None:
        return
    if worst.other in WALLS:
        what = f"the container's wall at {_WALL_NAMES[WALLS.index(worst.other)]}"
    else:
        what = "the ground" if worst.other == GROUND else case.block_name(worst.other)
    allowed = f"the tolerance of {number(worst.pile.tolerance, 3)}"
    remedy = "Move it (`position` is the centre, or a hull's origin), or raise `tolerance`."
    if case.pose_error:
        allowed = f"what a `pose_error` of {number(case.pose_error, 4)} can part"
        remedy = "Move it, or raise `pose_error`."
    cause = f"{case.block_name(worst.block)} overlaps {what} by {number(worst.depth, 4)}"
    raise FieldError(f"{cause}, beyond {allowed}. {remedy}", "blocks", worst.block)


def _small_overlap(case: BoxCase, pile: Sequence[Solid]) -> float:
    """Upright boxes are taken at their word, and so are poses that are said to be exact."""
    if 0 in (case.tolerance, case.pose_error) or all(isinstance(block, Block) for block in pile):
        return 0.0
    return _SMALL * block_width(pile)


def _dip(bodies: Sequence[Solid]) -> float:
    return sum(min(_ASKEW * longest_side([b]), smallest_side([b])) / 2 for b in bodies)


def _deeper_than(
    depth: float, case: BoxCase, blocks: Sequence[Solid]
) -> Iterator[tuple[int, int, float]]:
    boxes = [block for block in blocks if isinstance(block, Block) and not block.group]
    if len(boxes) == len(blocks) and not case.deck and not case.container:
        return overlaps(boxes, depth)
    from rules.stack.contacts.finder import deep_overlaps  # NumPy is slow to import.

    return deep_overlaps(blocks, depth, case.deck, case.container)
