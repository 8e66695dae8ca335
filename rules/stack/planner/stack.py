"""A stack that grows box by box."""

import math
from typing import TYPE_CHECKING

from rules.bodies.setting import Container, Deck, require_setting
from rules.stack.block import Block, Solid
from rules.stack.cheap.vertical import Vertical
from rules.stack.contacts.boxes import Patches, upright

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Stack:
    """Upright boxes on a level floor, for a planner that asks many times where one may go.

    Its answers are those of the rule `vertical`. With a `deck`, the floor carries only from (0, 0)
    to there. With a `container`, a box must lie between (0, 0, 0) and there.
    """

    def __init__(
        self,
        deck: Deck | None = None,
        container: Container | None = None,
        tolerance: float | None = None,
    ) -> None:
        from rules.stack.planner.proof import Proof, Setting  # NumPy is slow to import.

        require_setting(deck, container)
        if tolerance is not None and not 0 <= tolerance < math.inf:
            raise ValueError(f"The tolerance must be finite and 0 or more, not {tolerance}.")
        self._deck, self._container, self._tolerance = deck, container, tolerance
        self._blocks: list[Block] = []
        self._proofs = [Proof(Setting(deck, container, tolerance))]  # One more than the blocks.

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(self._blocks)

    @property
    def stands(self) -> bool:
        """Whether it stands as it is now, and is not marginal."""
        return self._proofs[-1].holds

    def __len__(self) -> int:
        return len(self._blocks)

    def can_place(self, block: Solid) -> bool:
        """Tell whether a box fits, and the stack stands with it and is not marginal."""
        box = _loose_box(block)
        verdict = self._proofs[-1].judge(box)
        return self._from_scratch(box).stands is True if verdict is None else verdict

    def can_place_many(
        self, sizes: "ArrayLike", positions: "ArrayLike", masses: "ArrayLike | None" = None
    ) -> "NDArray[np.bool_]":
        """Answer `can_place` for each of many boxes alone, given their extents and centres.

        Both have the shape (n, 3). One size, or one mass, may serve for all.
        """
        verdicts, undecided = self._proofs[-1].judge_many(sizes, positions, masses)
        for i, box in undecided:
            verdicts[i] = self._from_scratch(box).stands is True
        return verdicts

    def add(self, block: Solid) -> None:
        """Put a box in place, whether or not `can_place` would allow it."""
        box, proof = _loose_box(block), self._proofs[-1]
        if not proof.extend(box):
            found = self._from_scratch(box)
            proof = proof.rebuilt(
                [*self._blocks, box], found.forces if found.stands is True else None
            )
        self._blocks.append(box)
        self._proofs.append(proof)

    def pop(self) -> Block:
        """Take away the box that was added last, and return it."""
        if not self._blocks:
            raise IndexError("The stack is empty, so there is no box to take away.")
        if self._proofs.pop() is self._proofs[-1]:
            self._proofs[-1].retract()
        return self._blocks.pop()

    def _from_scratch(self, box: Block) -> Vertical:
        return Vertical(Patches([*self._blocks, box], self._tolerance, self._deck))

    def __repr__(self) -> str:
        return f"Stack({len(self)} blocks, stands={self.stands})"


def _loose_box(block: Solid) -> Block:
    return block if type(block) is Block and not block.group else upright([block], "Stack")[0]
