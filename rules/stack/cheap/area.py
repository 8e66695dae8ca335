"""The palletisers' rule of thumb."""

from collections.abc import Sequence

from rules.bodies import polygon
from rules.stack.block import Solid
from rules.stack.contacts.boxes import Patches, upright
from rules.stack.verdict import Verdict, end_of

REQUIRED_SHARE = 0.75
_ROUNDING = 1e-9  # Exactly three quarters is enough, in any unit and at any yaw.


def area(blocks: Sequence[Solid], tolerance: float | None = None) -> Verdict:
    """Say whether every free block has 75% of its underside supported.

    The margin is no length: it is the smallest supported share, less 0.75.
    """
    margins = _margins(Patches(upright(blocks, "area"), tolerance))
    short = tuple(i for i, margin in margins.items() if margin < -_ROUNDING)
    end = end_of(not short)
    return Verdict(end, end, min(margins.values(), default=None), short)


def worst_step(blocks: Sequence[Solid], tolerance: float) -> int:
    """Return how many blocks are there when a build first fails this rule, or is nearest to it."""
    contacts = Patches(upright(blocks, "area"), tolerance)
    margins = _margins(contacts.keeping([p for p in contacts.patches if p.lower < p.upper]))
    short = (i for i, margin in margins.items() if margin < -_ROUNDING)
    return next(short, min(margins, key=margins.__getitem__, default=0)) + 1


def _margins(contacts: Patches) -> dict[int, float]:
    margins = {}
    for i in sorted(contacts.top_down):
        length, width, _ = contacts.blocks[i].size
        held = sum(polygon.area(contacts.patches[k].corners) for k in contacts.under[i])
        margins[i] = min(held / (length * width), 1.0) - REQUIRED_SHARE
    return margins
