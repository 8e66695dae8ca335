"""The palletisers' rule of thumb."""

from collections.abc import Sequence

from rules.stack import polygon
from rules.stack.block import Solid
from rules.stack.contacts import Contacts, upright
from rules.stack.verdict import Verdict

REQUIRED_SHARE = 0.75
_ROUNDING = 1e-9  # Exactly three quarters is enough, in any unit and at any yaw.


def area(blocks: Sequence[Solid], tolerance: float | None = None) -> Verdict:
    """Say whether every free block has 75% of its underside supported.

    The margin is no length: it is the smallest supported share, less 0.75.
    """
    blocks = upright(blocks, "area")
    contacts = Contacts(blocks, tolerance)
    margins = {}
    for i in sorted(contacts.top_down):
        held = sum(polygon.area(contacts.patches[k].corners) for k in contacts.under[i])
        margins[i] = min(held / (blocks[i].size[0] * blocks[i].size[1]), 1.0) - REQUIRED_SHARE
    short = tuple(i for i, margin in margins.items() if margin < -_ROUNDING)
    return Verdict(not short, min(margins.values(), default=None), short)
