"""The original Jenga rule, widened to any stack."""

from collections.abc import Sequence

from rules.bodies import polygon
from rules.stack.block import Solid, centre_of_mass, default_tolerance, smallest_side
from rules.stack.contacts.boxes import upright
from rules.stack.verdict import Verdict, end_of

# Share of the smallest side. Keeps a centre that is on the edge there in any unit of length.
_ON_THE_EDGE = 1e-9


def original(blocks: Sequence[Solid], tolerance: float | None = None) -> Verdict:
    """Say whether the whole centre of mass is over the bounding rectangle of the lowest blocks.

    The rectangle runs along x and y, and its edges count as inside.
    """
    blocks = upright(blocks, "original")
    free = [i for i, block in enumerate(blocks) if not block.fixed]
    if not free:
        return Verdict("stands", "stands")
    lowest = min(block.bottom for block in blocks)
    reach = lowest + (default_tolerance(blocks) if tolerance is None else tolerance)
    corners = (corner for block in blocks if block.bottom <= reach for corner in block.footprint)
    base = polygon.rectangle(*polygon.bounds(corners))
    centre = centre_of_mass([blocks[i] for i in free])
    margin = polygon.depth(base, centre[0], centre[1])
    stands = margin >= -_ON_THE_EDGE * smallest_side(blocks)
    end, gives_way = end_of(stands), () if stands else tuple(free)
    return Verdict(end, end, margin, gives_way, centre, tuple(base), lowest)
