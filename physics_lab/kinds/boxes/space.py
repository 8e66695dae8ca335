"""What sweeps of stacks and of towers share."""

from physics_lab.core.space import Space
from physics_lab.kinds.boxes.case import B
from physics_lab.kinds.boxes.exact import near_edge
from physics_lab.kinds.boxes.kind import CLEAR_MARGIN
from physics_lab.kinds.boxes.steps import scene_of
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
        from rules.stack.solver.mechanics import Mechanics  # NumPy is slow to import.

        mechanics = Mechanics(scene := scene_of(case, solids))
        return bool(mechanics.hanging(mechanics.finder.contacts(scene.tolerances.touch)).any())

    def clear_cut(self, case: B) -> bool:
        return not near_edge(case, CLEAR_MARGIN)
