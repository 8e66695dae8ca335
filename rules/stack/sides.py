"""Where blocks stand side by side and touch, so that one can lean on the other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.stack import polygon
from rules.stack.block import Block, Vector
from rules.stack.polygon import Line, Point
from rules.stack.proximity import bounding_box, meeting_pairs


class Side(NamedTuple):
    """`first` can push `second` along `normal`, at any of `points`."""

    first: int
    second: int
    normal: Point
    points: list[Vector]


def side_contacts(blocks: Sequence[Block], tolerance: float) -> Iterator[Side]:
    """Yield the side contacts, except those between two fixed blocks."""
    for i, j in meeting_pairs([bounding_box(block) for block in blocks], -tolerance):
        low, high = max(blocks[i].bottom, blocks[j].bottom), min(blocks[i].top, blocks[j].top)
        if high - low <= tolerance or (blocks[i].fixed and blocks[j].fixed):
            continue
        gap, line, swapped = parting_line(blocks[i].footprint, blocks[j].footprint)
        first, second = (j, i) if swapped else (i, j)
        if gap <= tolerance and (ends := _ends(blocks[first], blocks[second], line, tolerance)):
            points = [(x, y, z) for x, y in ends for z in (low, high)]
            yield Side(first, second, (-line[0], -line[1]), points)


def parting_line(first: list[Point], second: list[Point]) -> tuple[float, Line, bool]:
    """Return the gap between two footprints, the edge across it, and whether that is `second`'s.

    Where they overlap, the gap is negative and the edge gives the shortest way out.
    """
    return max(
        (c - max(nx * x + ny * y for x, y in other), (nx, ny, c), own is second)
        for own, other in ((first, second), (second, first))
        for nx, ny, c in polygon.edges(own)
    )


def _ends(own: Block, other: Block, line: Line, tolerance: float) -> list[Point]:
    """Return the corners of `other` that touch one side of `own`, cut off at that side's ends."""
    nx, ny, c = line
    along = [nx * y - ny * x for x, y in own.footprint]
    # Blocks that meet corner to corner do not hold each other.
    span = [(-ny, nx, min(along) + tolerance), (ny, -nx, tolerance - max(along))]
    facing = polygon.clip(other.footprint, span, 0.0)
    return [(x, y) for x, y in facing if c - nx * x - ny * y <= tolerance]
