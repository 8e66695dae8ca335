"""The load limits of a growing stack, kept as boxes come and go."""

import math
import sys
from collections.abc import Sequence

import numpy as np

from rules.compiling import compiled
from rules.stack.block import Block
from rules.stack.cheap.vertical import Vertical
from rules.stack.contacts.boxes import Patches
from rules.stack.planner import UNDECIDED, YES, springs
from rules.stack.planner.network import ROOT
from rules.stack.planner.proof import Proof, Setting, records
from rules.stack.planner.records import Floats, Integers, Records, enlarged
from rules.stack.planner.springs import MOST_CHANGES, Bearer, Bed, Spring, Trial

# What it takes to undo one box: its vectors, weights and springs, and the planes and bounds before.
_Step = tuple[Floats, Floats, Integers, Floats, Floats]


class Loads:
    def __init__(self, setting: Setting, blocks: Sequence[Block], limits: Sequence[float]) -> None:
        self._setting = setting
        # With no gravity to bear, a proof keeps only the patches.
        self._proof = Proof(Setting(setting.deck, tolerance=setting.tolerance, leans=()))
        planes = np.zeros((0, 0)), np.zeros(0), np.zeros(0), np.zeros((MOST_CHANGES, 0))
        self._bed = Bed(Trial.zeros(1)[0], Bearer.zeros(1), Spring.zeros(0), *planes)
        self._bed.bearers[ROOT].limit = math.inf
        self._above = np.zeros(1)  # The most that could rest on each node.
        self._undo: list[_Step] = []
        self._make_room()
        with self._proof.building(blocks):
            for box, limit in zip(blocks, limits, strict=True):
                self.add(box, limit)

    def sift(self, boxes: Records, verdicts: Integers) -> None:
        """Of the boxes that are allowed so far, refuse those that take a load over its limit."""
        try_each = compiled(springs.try_each)
        try_each(self._proof.arrays, self._bed, boxes, verdicts, self._room, False)

    def bears(self, blocks: Sequence[Block]) -> bool:
        """Ask the rule whether the loads keep to their limits, once the last block has come."""
        loads = Vertical(Patches(blocks, self._setting.tolerance, self._setting.deck)).loads or ()
        pairs = zip(loads[:-1], self._bed.bearers["limit"][1:], strict=False)
        return not any(springs.is_over(load, limit, blocks[-1].mass) for load, limit in pairs)

    def add(self, box: Block, limit: float) -> bool:
        """Take a box in. False if the springs could not follow, so that this is of no more use."""
        net, bed, trial, n = self._proof.net, self._bed, self._bed.trial, len(self._above)
        if not self._undo:
            trial.origin[:] = box.position[:2]
        verdicts = np.full(1, YES, np.int64)
        compiled(springs.try_each)(self._proof.arrays, bed, records([box]), verdicts, 0.0, True)
        old, new, parent, count = 3 * n, 3 * n + 3, 3 * net.nodes[n].parent, trial.changes
        # On its stem alone, the box moves with its parent, and yields by its own besides.
        bed.yields[old:new, :old] = bed.yields[parent : parent + 3, :old]
        bed.yields[:new, old:new] = bed.yields[:new, parent : parent + 3]
        bed.yields[old:new, old:new] += trial.own
        vectors, weights = bed.vectors[:count, :new].copy(), trial.weights[:count].copy()
        bed.yields[:new, :new] -= (vectors.T * weights) @ vectors
        changed, sunk = trial.changed[:count].copy(), bed.sunk[:old].copy()
        self._undo.append((vectors, weights, changed, sunk, self._above))
        bed.sunk[:new], bed.bearers[n].limit = bed.sinking[:new], limit
        self._proof.extend(box)
        arcs = self._proof.net.arcs[: net.nodes[n].arcs]
        under = np.arange(n + 1) == n
        while not under[reached := arcs["lower"][under[arcs["upper"]]]].all():
            under[reached] = True
        # What is fixed, or was there before, may press on the new box with any force.
        more = sys.float_info.max / 2**32 if box.fixed or n in arcs["lower"] else box.mass
        self._above = np.append(self._above, -box.mass) + under * more
        self._make_room()
        return bool(verdicts[0] != UNDECIDED)

    def pop(self) -> None:
        vectors, weights, changed, sunk, self._above = self._undo.pop()
        bed, size = self._bed, vectors.shape[1]
        bed.yields[:size, :size] += (vectors.T * weights) @ vectors
        bed.sunk[: len(sunk)] = sunk
        springs.change_back(bed, changed)
        self._proof.retract()
        self._make_room()

    def _make_room(self) -> None:
        """Find the mass that could go anywhere without passing a limit, and grow the arrays."""
        bed, count, corners = self._bed, len(self._above), 8 * len(self._proof.net.arcs)
        self._room = (bed.bearers["limit"][:count] - self._above).min()
        if len(bed.bearers) <= count or len(bed.springs) < corners:
            planes = 3 * (nodes := count * 5 // 4 + 16)
            shapes = [nodes], [corners], [planes, planes], [planes], [planes], [0, planes]
            pairs = zip(bed[1:], shapes, strict=True)
            self._bed = Bed(bed.trial, *(enlarged(array, *shape) for array, shape in pairs))
