"""What sweeps of stacks and of towers share."""

from physics_lab.core.space import Space
from physics_lab.kinds.boxes.exact import near_edge
from physics_lab.kinds.boxes.kind import CLEAR_MARGIN, B
from rules.stack.block import Block
from rules.stack.contacts.boxes import Patches


class BoxSpace(Space[B]):
    unit = "blocks"

    def in_mid_air(self, case: B) -> bool:
        solids = case.to_blocks()
        boxes = [block for block in solids if isinstance(block, Block) and not block.group]
        if len(boxes) == len(solids):
            patches = Patches(boxes, case.tolerance, case.deck)
            return not all(patches.under[i] for i in patches.top_down)
        from rules.stack.touch import find_contacts  # NumPy is slow to import.
        from rules.stack.touch.joints import Joints

        joints = Joints(
            solids, find_contacts(solids, case.touch(solids), case.deck, case.container)
        )
        return not all(joints.under[part] for part in joints.part_of.values())

    def clear_cut(self, case: B) -> bool:
        return not near_edge(case, CLEAR_MARGIN)
