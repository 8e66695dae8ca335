"""Try a part of a plan by the rules, under the conditions and limits of its case."""

import math
from array import array
from collections.abc import Callable, Iterator

import numpy as np

from physics_lab.kinds.boxes.steps import under_each_gravity
from physics_lab.kinds.stack.case import StackCase
from physics_lab.work.mending.places import Layout, Place, Plan
from rules.bodies.body import Bounds
from rules.stack.block import Block, Solid, block_width
from rules.stack.cheap.vertical import Vertical
from rules.stack.contacts.boxes import Patches
from rules.stack.equilibrium import Equilibrium
from rules.stack.planner.network import Box
from rules.stack.planner.proof import Proof, Setting, records

# Trials × boxes for which a level plan is followed as it settles, which can take seconds each.
# After that, what does not stand is taken to fall.
_SETTLINGS = 600

_FEW = 16  # Boxes. A plan with more is worth the compiled kernels of `Stack`,
_CALL, _BOX = 0.02, 0.003  # with which a call, and each box in it, take these shares of a trial.


class Bench:
    """A plan holds if it stands with `spare` block widths of margin.

    If `spare` is None, it holds as long as it does not fall, so it may settle.
    """

    def __init__(self, case: StackCase, room: Bounds, spare: float | None) -> None:
        self.case, self.trials = case, 0.0
        self.blocks: list[Solid] = case.to_blocks()
        self.tolerance = case.touch(self.blocks)
        limit = case.limit_of_settling(self.blocks)
        self.drop = limit if spare is None else 0.0  # From how far a block may come to its support.
        self._spare = None if spare is None else spare * block_width(self.blocks)
        self._room, self._limits, self._known = room, case.load_limits(), dict[bytes, bool]()
        self._numbers: dict[tuple[object, ...], int] = {}
        self._pushed = [force.on for force in case.steady_forces()]
        self._lengths = {"tolerance": self.tolerance, "settle_limit": limit}
        plain = all(isinstance(block, Block) and not block.group for block in self.blocks)
        self.by_weight = plain and not (case.forces or case.leans)
        self._settlings = _SETTLINGS // len(self.blocks)
        many = len(self.blocks) > _FEW
        self.quick = self.by_weight and many and spare is not None and not self._limits
        self._setting = Setting(case.deck, tolerance=self.tolerance, margin=self._spare or 0.0)
        self._records = list(map(_record, self.blocks)) if self.quick else []

    def movable(self, index: int) -> bool:
        """A force is written for a place, and a group or a body of another shape for a pose."""
        block, spec = self.blocks[index], self.case.blocks[index]
        loose = isinstance(block, Block) and not (block.fixed or block.group)
        return loose and spec.upright and index not in self._pushed

    def box(self, index: int) -> Block:
        """Return a movable block, where it was written."""
        block = self.blocks[index]
        assert isinstance(block, Block)
        return block

    def layout(self, plan: Plan) -> Layout:
        return Layout(plan, self._room, self.tolerance)

    def places(self, plan: Plan, box: Block, near: Bounds, most: int) -> list[Place]:
        self.trials += self.quick  # Beside any slower trial, it is nothing.
        return self.layout(plan).propping(box, near, most)

    def key(self, plan: Plan) -> bytes:
        """Return a short value that plans share if they differ only in order."""
        places = ((i, b.position, getattr(b, "yaw", 0), b.fixed) for i, b in plan.items())
        numbers = (self._numbers.setdefault(place, len(self._numbers)) for place in places)
        return array("I", sorted(numbers)).tobytes()

    def placer(self) -> Callable[[Plan, int, Solid], bool]:
        """Return a function that tries one block on those that it has passed so far."""
        if not self.quick:
            return lambda placed, i, block: block.fixed or self.holds({**placed, i: block})
        proof = Proof(self._setting)
        return lambda placed, i, block: self._extended(proof, [(i, block)])

    def helps(self, plan: Plan, last: int) -> bool:
        """Tell whether a plan holds, on which `last` is the latest block to be placed."""
        if not self.quick:
            return self.holds(plan)
        rising = sorted(plan.items(), key=lambda each: (each[0] == last, each[1].bottom))
        return self._extended(Proof(self._setting), rising)

    def _extended(self, proof: Proof, boxes: list[tuple[int, Solid]]) -> bool:
        self.trials += _CALL + _BOX * len(boxes)
        rows = [self._records[i] if box is self.blocks[i] else _record(box) for i, box in boxes]
        return proof.extend_while_held(np.array(rows, Box.layout)) == len(boxes)

    def holds(self, plan: Plan) -> bool:
        if (key := self.key(plan)) not in self._known:
            self.trials += 1
            self._known[key] = self._holds(plan)
        return self._known[key]

    def gives_way(self, plan: Plan) -> set[int]:
        found = [self._vertical(plan)] if self.by_weight else self._exact(plan)
        return {list(plan)[k] for each in found for k in each.gives_way}

    def _holds(self, plan: Plan) -> bool:
        if self.by_weight:
            level = self._vertical(plan)
            if level.stands is True if self._spare is None else level.clears(self._spare):
                return self._bears(plan, level)
            self._settlings -= 1
            if self._spare is not None or self._settlings < 0:
                return False
        return all(self._steady(each) and self._bears(plan, each) for each in self._exact(plan))

    def _steady(self, found: Equilibrium) -> bool:
        if self._spare is None:
            return found.falls is False
        return found.stands is True and found.clears(self._spare)

    def _bears(self, plan: Plan, found: Vertical | Equilibrium) -> bool:
        limits = ((k, self._limits[i]) for k, i in enumerate(plan) if i in self._limits)
        return all(found.loads and found.loads[k] <= most for k, most in limits)

    def _vertical(self, plan: Plan) -> Vertical:
        boxes = [block for block in plan.values() if isinstance(block, Block)]
        return Vertical(Patches(boxes, self.tolerance, self.case.deck))

    def _exact(self, plan: Plan) -> Iterator[Equilibrium]:
        return under_each_gravity(self.case.part(plan, **self._lengths))


def _record(box: Solid) -> object:
    assert isinstance(box, Block)
    return records([box])[0]


def rooms(case: StackCase) -> list[Bounds]:
    """Return where a moved box may lie, the tightest choice first.

    With no deck or container, that is within the plan's own outline, and failing that, beside it.
    """
    if sides := [lengths for lengths in (case.deck, case.container) if lengths]:
        length, width = (min(each[axis] for each in sides) for axis in (0, 1))
        return [(0, length, 0, width, 0, case.container[2] if case.container else math.inf)]
    x0, x1, y0, y1, _, _ = zip(*(block.bounds for block in case.to_blocks()), strict=True)
    left, right, front, back = min(x0), max(x1), min(y0), max(y1)
    more = max(right - left, back - front)
    return [(left - m, right + m, front - m, back + m, 0, math.inf) for m in (0, more)]
