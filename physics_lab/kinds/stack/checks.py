"""Faults in how a stack's blocks lie together. Each check raises FieldError."""

from collections.abc import Sequence
from itertools import islice

from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number, point
from physics_lab.kinds.boxes.case import MAX_SPREAD, BoxCase
from rules.stack.block import Solid, centre_of_mass, rigid_parts, smallest_side
from rules.stack.contacts.broad import overlapping_pairs

MAX_NEIGHBOURS = 400_000  # Pairs of blocks whose bounding boxes touch.


def check_groups(blocks: Sequence[Solid]) -> None:
    """A piece's centre of mass may be anywhere, but not that of the whole."""
    for part in rigid_parts(blocks):
        pieces = [blocks[i] for i in part]
        for axis, at in enumerate(centre_of_mass(pieces) if pieces[0].group else ()):
            ends = [end for piece in pieces for end in piece.bounds[2 * axis : 2 * axis + 2]]
            if not min(ends) <= at <= max(ends):
                cause = f"the centre of mass is outside the group {pieces[0].group!r}."
                remedy = "Give each `com` from the centre of its own block."
                raise FieldError(f"{cause} {remedy}", "blocks", part[0], "com")


def check_setting(case: BoxCase, blocks: Sequence[Solid]) -> None:
    side = smallest_side(blocks)
    for key, lengths in (("deck", case.deck), ("container", case.container)):
        if lengths and not side / MAX_SPREAD < min(lengths) <= max(lengths) < side * MAX_SPREAD:
            cause = f"is out of all proportion to the smallest side of a block ({number(side)})."
            raise FieldError(f"{cause} Give it in the blocks' own unit.", key)
    if case.container:
        length, width, _ = case.container
        for i, block in enumerate(blocks):
            x0, x1, y0, y1, _, _ = block.bounds
            if not block.fixed and (x1 <= 0 or y1 <= 0 or x0 >= length or y0 >= width):
                cause = f"is outside the container, which spans (0, 0) to {point((length, width))}."
                remedy = "Move it, or check the container's size."
                raise FieldError(f"{case.block_name(i)} {cause} {remedy}", "blocks", i)


def check_crowding(case: BoxCase, blocks: Sequence[Solid]) -> None:
    if len(blocks) ** 2 > MAX_NEIGHBOURS:
        touching = overlapping_pairs([block.bounds for block in blocks], -case.touch(blocks))
        if next(islice(touching, MAX_NEIGHBOURS, None), None):
            cause = f"over the limit of {MAX_NEIGHBOURS:,} pairs of blocks touch or overlap."
            raise FieldError(f"{cause} Check the positions, or split the stack.", "blocks")
