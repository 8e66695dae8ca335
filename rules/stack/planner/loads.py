"""The load limits of a growing stack, kept as boxes come and go."""

import math
import sys
from collections import deque

import numpy as np
from numpy.typing import NDArray

from rules.compiling import compiled
from rules.stack.block import Block
from rules.stack.gravity import LEVEL
from rules.stack.planner import network as nw
from rules.stack.planner import springs
from rules.stack.planner.network import Floats, Integers
from rules.stack.planner.proof import Proof, Setting, row

_MOST_UNDONE = 64  # Boxes that can be taken back without starting again.

# What it takes to undo one box: its vectors, weights and springs, and the planes and bounds before.
_Step = tuple[Floats, Floats, Integers, Floats, Floats]


class Loads:
    def __init__(self, setting: Setting) -> None:
        self._proof = Proof(setting._replace(margin=0.0, sway=0.0, container=None))
        self._proof.holds = False  # Only its patches are wanted.
        self._springs = springs.empty(0, 0)
        self._above = np.zeros(1 + bool(setting.deck))  # The most that could rest on each node.
        self._undo: deque[_Step] = deque(maxlen=_MOST_UNDONE)
        self._room = math.inf  # The mass that could go anywhere without passing a limit.
        self._make_room()

    def sift(self, boxes: Floats, allowed: NDArray[np.bool_]) -> None:
        """Of the rows that are allowed so far, refuse those that take a load over its limit."""
        compiled(springs.try_each)(
            self._proof.net, self._springs, boxes, allowed, self._room, False
        )

    def allows(self, box: Block) -> bool:
        self.sift(np.array([row(box, LEVEL)]), allowed := np.ones(1, np.bool_))
        return bool(allowed[0])

    def add(self, box: Block, limit: float) -> None:
        net, s = self._proof.net, self._springs
        if net.counts[nw.NODES] + net.counts[nw.ENDLESS_GROUND] == 1:  # It is the first.
            s.origin[:] = box.position[:2]
        rows, allowed = np.array([row(box, LEVEL)]), np.ones(1, np.bool_)
        count = compiled(springs.try_each)(net, s, rows, allowed, 0.0, True)
        n = 1 + net.counts[nw.NODES]
        old, new, parent = 3 * n, 3 * n + 3, 3 * net.links[n - 1, nw.PARENT] + 3
        # On its stem alone, the box moves with its parent, and yields by its own besides.
        s.yields[old:new, :old] = s.yields[parent : parent + 3, :old]
        s.yields[:new, old:new] = s.yields[:new, parent : parent + 3]
        s.yields[old:new, old:new] += s.own
        vectors, weights = s.vectors[:count, :new].copy(), s.weights[:count].copy()
        s.yields[:new, :new] -= (vectors.T * weights) @ vectors
        self._undo.append(
            (vectors, weights, s.changed[:count].copy(), s.sunk[:old].copy(), self._above)
        )
        s.sunk[:new], s.limits[n] = s.trial[:new], limit
        self._proof.extend(box, anyway=True)
        upper, lower = 1 + self._proof.net.ends[: self._proof.net.counts[nw.ARCS], :2].T
        under = np.arange(n + 1) == n
        while not under[reached := lower[under[upper]]].all():
            under[reached] = True
        # What is fixed, or was there before, may press on the new box with any force.
        more = sys.float_info.max / 2**32 if box.fixed or n in lower else box.mass
        self._above = np.append(self._above, -box.mass) + under * more
        self._make_room()

    def pop(self) -> bool:
        """Take the last box back. False if that is too far back, so that this is of no more use."""
        if not self._undo:
            return False
        vectors, weights, changed, sunk, self._above = self._undo.pop()
        s, size = self._springs, vectors.shape[1]
        s.yields[:size, :size] += (vectors.T * weights) @ vectors
        s.sunk[: len(sunk)] = sunk
        springs.change_back(s, changed)
        self._proof.retract()
        self._make_room()
        return True

    def _make_room(self) -> None:
        net, s = self._proof.net, self._springs
        if len(s.limits) < len(self._above) + 1 or len(s.corners) < len(net.ends):
            self._springs = springs.empty(len(self._above) * 5 // 4 + 16, len(net.ends))
            nw.copy_into(self._springs, s)
        self._room = (self._springs.limits[: len(self._above)] - self._above).min()
