"""A stack that grows box by box."""

import math
from numbers import Real
from typing import TYPE_CHECKING

from rules.bodies.setting import Container, Deck, require_setting
from rules.stack.block import Block, Solid
from rules.stack.contacts.boxes import upright
from rules.stack.gravity import LEVEL
from rules.stack.planner import UNDECIDED, YES

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from rules.stack.planner.loads import Loads


class Stack:
    """Upright boxes on a level floor, for a planner that asks many times where one may go.

    Its answers are those of the rule `vertical`. With a `deck`, the floor carries only from (0, 0)
    to there. With a `container`, a box must lie between (0, 0, 0) and there.

    The stack must hold with `margin` to spare, and do so at an `acceleration`, in g, along each
    axis both ways. Nothing slides as long as that is within the `friction`.
    """

    def __init__(
        self,
        deck: Deck | None = None,
        container: Container | None = None,
        tolerance: float | None = None,
        *,
        margin: float = 0.0,
        acceleration: float = 0.0,
        friction: float = 0.5,
    ) -> None:
        from rules.stack.planner.proof import Proof, Setting  # NumPy is slow to import.

        require_setting(deck, container)
        _require_amounts(
            tolerance=tolerance or 0, margin=margin, acceleration=acceleration, friction=friction
        )
        self._acceleration = a = acceleration
        leans = [(a, 0.0), (-a, 0.0), (0.0, a), (0.0, -a)] if a else [LEVEL]  # And all between.
        self._setting = Setting(deck, container, tolerance, margin, leans)
        self._require_grip(friction)
        self._blocks: list[Block] = []
        self._limits: list[float] = []
        self._proofs = [Proof(self._setting)]  # One more than the blocks.
        self._loads: Loads | None = None  # Kept from the first box that has a limit.

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(self._blocks)

    @property
    def stands(self) -> bool:
        """Whether it holds as it is now, with the margin and the acceleration that were asked."""
        return self._proofs[-1].holds

    def __len__(self) -> int:
        return len(self._blocks)

    def can_place(self, block: Solid) -> bool:
        """Tell whether a box fits, the stack holds with it, and no box is over its `max_load`."""
        boxes, verdicts = self._proofs[-1].judge(box := self._loose_box(block))
        if self._loads is not None:
            self._loads.sift(boxes, verdicts)
        verdict = int(verdicts[0])
        return self._by_the_rule(box) if verdict == UNDECIDED else verdict == YES

    def can_place_many(
        self, sizes: "ArrayLike", positions: "ArrayLike", masses: "ArrayLike | None" = None
    ) -> "NDArray[np.bool_]":
        """Answer `can_place` for each of many boxes alone, given their extents and centres.

        Both have the shape (n, 3). One size, or one mass, may serve for all.
        """
        boxes, verdicts = self._proofs[-1].judge_many(sizes, positions, masses)
        if self._loads is not None:
            self._loads.sift(boxes, verdicts)
        held: NDArray[np.bool_] = verdicts == YES
        for i in (verdicts == UNDECIDED).nonzero()[0]:
            held[i] = self._by_the_rule(Block(boxes[i].size, boxes[i].position, 0, boxes[i].mass))
        return held

    def add(self, block: Solid, max_load: float | None = None) -> None:
        """Put a box in place, whether or not `can_place` would allow it.

        From then on, `can_place` refuses what would make it carry more than `max_load` at rest.
        """
        box, proof = self._loose_box(block), self._proofs[-1]
        limit = math.inf if max_load is None else max_load
        if limit != math.inf:
            _require_amounts(max_load=limit)
        self._blocks.append(box)
        self._limits.append(limit)
        if proof.extend(box) == UNDECIDED:
            proof.retract()
            proof = proof.of(self._setting, self._blocks, self._setting.pushes(self._blocks))
        self._proofs.append(proof)
        weighed = self._loads.add(box, limit) if self._loads else max_load is None
        if not weighed:
            from rules.stack.planner.loads import Loads

            self._loads = Loads(self._setting, self._blocks, self._limits)

    def pop(self) -> Block:
        """Take away the box that was added last, and return it."""
        if not self._blocks:
            raise IndexError("The stack is empty, so there is no box to take away.")
        if self._proofs.pop() is self._proofs[-1]:
            self._proofs[-1].retract()
        if self._loads is not None:
            self._loads.pop()
        self._limits.pop()
        return self._blocks.pop()

    def _by_the_rule(self, box: Block) -> bool:
        blocks = [*self._blocks, box]
        return bool(self._setting.pushes(blocks)) and (not self._loads or self._loads.bears(blocks))

    def _loose_box(self, block: Solid) -> Block:
        if block.friction is not None:
            self._require_grip(block.friction)
        return block if type(block) is Block and not block.group else upright([block], "Stack")[0]

    def _require_grip(self, friction: float) -> None:
        if friction < self._acceleration:
            cause = f"At {self._acceleration:g} g, boxes slide on a friction of {friction:g}."
            raise ValueError(f"{cause} Give their real `friction`, or a lower `acceleration`.")

    def __repr__(self) -> str:
        return f"Stack({len(self)} blocks, stands={self.stands})"


def _require_amounts(**amounts: float) -> None:
    for name, amount in amounts.items():
        if not (isinstance(amount, Real) and 0 <= amount < math.inf):
            raise ValueError(f"The {name} must be a finite number, 0 or more, not {amount!r}.")
