"""Which blocks are near each other, found without trying every pair, and how near."""

from collections.abc import Iterator, Sequence

from rules.bodies import polygon
from rules.bodies.polygon import Line, Point
from rules.stack.block import Block

Box = tuple[float, float, float, float, float, float]  # Min and max of x, then y, then z.

# Up to this many boxes, a sweep up the z axis is quicker than choosing the best axis.
_FEW = 64


def overlapping_pairs(boxes: Sequence[Box], depth: float = 0.0) -> Iterator[tuple[int, int]]:
    """Yield the pairs of boxes that reach more than `depth` into each other on every axis."""
    axis = 4 if len(boxes) <= _FEW else min((0, 2, 4), key=lambda a: _crowding(boxes, a))
    order = sorted(range(len(boxes)), key=lambda i: boxes[i][axis])
    for at, i in enumerate(order):
        x0, x1, y0, y1, z0, z1 = boxes[i]
        end = boxes[i][axis + 1] - depth
        for later in range(at + 1, len(order)):
            b = boxes[order[later]]
            if b[axis] >= end:
                break
            if (
                b[1] - x0 > depth < x1 - b[0]
                and b[3] - y0 > depth < y1 - b[2]
                and b[5] - z0 > depth < z1 - b[4]
            ):
                yield i, order[later]


def _crowding(boxes: Sequence[Box], axis: int) -> float:
    """Return how many boxes a plane across this axis cuts, on average."""
    span = max(box[axis + 1] for box in boxes) - min(box[axis] for box in boxes)
    return sum(box[axis + 1] - box[axis] for box in boxes) / (span or 1.0)


def gaps(a: Block, b: Block) -> tuple[float, float]:
    """Return the vertical and horizontal gaps between two blocks; negative where they overlap."""
    return max(a.bottom - b.top, b.bottom - a.top), separating_axis(a.footprint, b.footprint)[0]


def separating_axis(first: list[Point], second: list[Point]) -> tuple[float, Line, bool]:
    """Return the gap between two footprints, the edge across it, and whether that is `second`'s.

    Where they overlap, the gap is negative and the edge gives the shortest way out.
    """
    return max(
        (c - max(nx * x + ny * y for x, y in other), (nx, ny, c), own is second)
        for own, other in ((first, second), (second, first))
        for nx, ny, c in polygon.edges(own)
    )
