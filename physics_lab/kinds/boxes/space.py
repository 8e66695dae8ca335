"""What sweeps of stacks and of towers share."""

from physics_lab.core.space import Space
from physics_lab.kinds.boxes.exact import near_edge
from physics_lab.kinds.boxes.kind import B
from rules.stack.contacts import Contacts

# Block widths. A saved counterexample is outside the engine's resolution at any height.
CLEAR_MARGIN = 0.05


class BoxSpace(Space[B]):
    unit = "blocks"

    def in_mid_air(self, case: B) -> bool:
        contacts = Contacts(case.to_blocks(), case.tolerance)
        return not all(contacts.under[i] for i in contacts.top_down)

    def clear_cut(self, case: B) -> bool:
        return not near_edge(case, CLEAR_MARGIN)
