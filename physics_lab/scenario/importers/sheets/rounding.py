"""Let through the small overlaps of a plan that was rounded to whole units."""

from typing import Any

from physics_lab.core.phrases import number
from physics_lab.kinds.stack.case import StackCase
from physics_lab.scenario.importers.stacks import Refuse, stack_case
from rules.stack.block import Block
from rules.stack.contacts.boxes import overlaps

# A plan whose numbers are whole, and whose typical box has a smallest side in this range, was
# rounded: each of two faces may be off by half a unit. Above it, the default tolerance covers that.
_ROUNDED = range(10, 100)


def rounded_case(name: str, keys: dict[str, Any], refuse: Refuse) -> tuple[StackCase, list[str]]:
    """Return the case, and a note if it needed a tolerance."""
    blocks = keys["blocks"]
    sides = sorted(min(block["size"]) for block in blocks)
    whole = all(side % 1 == 0 for block in blocks for side in block["size"])
    whole &= all(at % 0.5 == 0 for block in blocks for at in block["position"])
    if "tolerance" in keys or not whole or int(sides[(len(sides) - 1) // 2]) not in _ROUNDED:
        return stack_case(name, keys, refuse), []
    thinnest = min(block["size"][2] for block in blocks)
    stack_case(name, keys | {"tolerance": min(1, 0.4 * thinnest)}, refuse)  # Refuses deeper ones.
    # A tolerance also hides gaps, so it is kept no wider than the overlaps need.
    boxes = [Block(b["size"], b["position"], b.get("yaw", 0), fixed="fixed" in b) for b in blocks]
    if deepest := max((round(depth, 9) for *_, depth in overlaps(boxes, None)), default=0):
        note = f"Boxes overlap by up to {number(deepest)}, which was taken for rounding."
        return stack_case(name, keys | {"tolerance": deepest}, refuse), [note]
    return stack_case(name, keys, refuse), []
