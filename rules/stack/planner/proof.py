"""Forces that hold a stack, kept up to date as boxes come and go."""

import bisect
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.bodies.polygon import Point
from rules.bodies.setting import Container, Deck, deck_slab
from rules.compiling import F, compiled
from rules.stack.block import Block, default_tolerance, heading, smallest_side
from rules.stack.contacts.boxes import upright
from rules.stack.gravity import LEVEL
from rules.stack.planner import flows
from rules.stack.planner import network as nw
from rules.stack.planner.table import scratch
from rules.stack.verdict import Force


class _Step(NamedTuple):
    """What it takes to undo one box."""

    arc_count: int
    measures: nw.Floats
    holds: bool
    side: float | None  # Its smallest, if it is free.
    arcs: nw.Integers  # Those whose flows it changed,
    flows: nw.Floats  # and what they were.


class Setting(NamedTuple):
    deck: Deck | None = None
    container: Container | None = None
    tolerance: float | None = None
    lean: Point = LEVEL
    margin: float = 0.0  # To be kept in hand, where that is more than the marginal band.
    sway: float = 0.0  # By which gravity may lean besides, along each axis both ways.
    compile: bool = True  # A few boxes are placed in less time than it takes to load Numba.

    @property
    def ways(self) -> list[Point]:
        """What is added to the lean in each gravity that must be borne. Between them, all are."""
        a = self.sway
        return [(a, 0.0), (-a, 0.0), (0.0, a), (0.0, -a)] if a else [LEVEL]


class Proof:
    """A network of boxes. If it `holds`, its flows balance every box with the band to spare."""

    def __init__(self, setting: Setting) -> None:
        deck, container, tolerance, lean, margin, sway, _ = self._setting = setting
        self.holds = True
        self._sides: list[float] = []  # The smallest of each free box, in order of size.
        self._steps: list[_Step] = []
        self._box, self._verdict = np.zeros((1, nw.COLUMNS)), np.zeros(1, np.int64)
        self.net = net = nw.empty(64, 256, 5 if sway else 1)
        net.ways[bool(sway) :] = setting.ways
        net.counts[nw.ENDLESS_GROUND] = deck is None
        net.measures[nw.GIVEN_TOLERANCE] = -1 if tolerance is None else tolerance
        net.measures[nw.ROOM_X : nw.ROOM_Z + 1] = container or 0
        net.measures[[nw.SMALLEST, nw.THINNEST, nw.ABOVE_MEDIAN, nw.NARROWEST_OPEN]] = math.inf
        net.measures[nw.LEAN_X : nw.LEAST_BAND + 1] = *lean, margin
        if deck:
            net.boxes[0] = _slab(*deck)
            nw.join(net, 0.0)
            net.links[0, [nw.PARENT, nw.STEM]] = nw.ROOT
            net.counts[nw.NODES], net.bounds[0, 0] = 1, -math.inf

    def judge(self, box: Block) -> bool | None:
        """Tell whether a box fits and is held. None if only the whole program can say."""
        verdict = self._try(box, adding=False)
        return None if verdict == nw.UNDECIDED else verdict == nw.YES

    def judge_many(
        self, sizes: ArrayLike, positions: ArrayLike, masses: ArrayLike | None
    ) -> tuple[nw.Floats, NDArray[np.bool_], list[tuple[int, Block]]]:
        """Return the boxes as rows, the verdicts, and the undecided boxes with their indices."""
        boxes = _table(sizes, positions, masses)
        verdicts = np.empty(len(boxes), np.int64)
        self._kernel(flows.try_each)(self.net, scratch(), boxes, verdicts, False, self.holds)
        undecided = []
        for i in np.flatnonzero(verdicts == nw.UNDECIDED).tolist():
            box = boxes[i].tolist()
            undecided.append(
                (i, Block(box[nw.LENGTH : nw.MASS], box[: nw.LENGTH], 0, box[nw.MASS]))
            )
        return boxes, verdicts == nw.YES, undecided

    def extend(self, box: Block, anyway: bool = False) -> bool:
        """Take a box in and return True, unless only the whole program can say whether it holds."""
        net = self.net
        before = net.flows[:, : (count := net.counts[nw.ARCS])].copy()
        if (verdict := self._try(box, adding=True)) == nw.UNDECIDED and not anyway:
            net.flows[:, :count] = before
            return False
        arcs = np.flatnonzero((net.flows[:, :count] != before).any(axis=(0, 2)))
        side = None if box.fixed else min(box.size)
        self._steps.append(
            _Step(count, net.measures.copy(), self.holds, side, arcs, before[:, arcs])
        )
        self.holds = verdict == nw.YES
        self._keep(box)
        return True

    def extend_while_held(self, boxes: nw.Floats) -> int:
        """Take in rows of boxes, up to the first that is not proved held. Return how many.

        This is for a proof that holds and is given its tolerance, and it cannot be retracted.
        """
        add, count = self._kernel(flows.add_each), 0
        while True:
            count += add(self.net, scratch(), boxes[count:], self._verdict)
            if nw.has_room(self.net):
                return count
            self.net = nw.with_room(self.net)

    def retract(self) -> None:
        step, net = self._steps.pop(), self.net
        n = net.counts[nw.NODES] = net.counts[nw.NODES] - 1
        net.by_x[:n] = net.by_x[: n + 1][net.by_x[: n + 1] != n]
        net.counts[nw.ARCS] = step.arc_count
        nw.unlink(net)
        net.measures[:], net.flows[:, step.arcs] = step.measures, step.flows
        self.holds = step.holds
        if step.side is not None:
            self._sides.remove(step.side)

    def rebuilt(self, blocks: Sequence[Block], *forces: Sequence[Force] | None) -> "Proof":
        """Return a new proof for some blocks, from forces that hold them each way, if any do."""
        new, deck, tolerance = Proof(self._setting), self._setting.deck, self._setting.tolerance
        given = new.net.measures[nw.GIVEN_TOLERANCE]
        new.net.measures[nw.GIVEN_TOLERANCE] = (
            default_tolerance(blocks) if tolerance is None else tolerance
        )
        new.net.measures[nw.SMALLEST] = smallest_side(blocks)
        new.holds = False
        nodes: dict[int | None, int] = {None: 0 if deck else nw.ROOT}
        for i in sorted(range(len(blocks)), key=lambda i: blocks[i].bottom):
            nodes[i] = new.net.counts[nw.NODES]
            new._try(blocks[i], adding=True)
            new._keep(blocks[i])
        net = new.net
        net.measures[nw.GIVEN_TOLERANCE], new.holds = given, None not in forces
        ends = net.ends[: net.counts[nw.ARCS]].tolist()
        arcs = {(lower, upper): k for k, (upper, lower, *_) in enumerate(ends)}
        for way, held in enumerate(forces, len(net.ways) - len(forces)):
            for force in held or ():
                k, (x, y, _) = arcs[nodes[force.lower], nodes[force.upper]], force.point
                net.flows[way, k] = force.magnitude, force.magnitude * x, force.magnitude * y
        return new

    def _kernel(self, function: F) -> F:
        return compiled(function) if self._setting.compile else function

    def _try(self, box: Block, adding: bool) -> int:
        self._box[0] = row(box, self._setting.lean)
        work = scratch()
        self._kernel(flows.try_each)(self.net, work, self._box, self._verdict, adding, self.holds)
        return int(self._verdict[0])

    def _keep(self, box: Block) -> None:
        measures, sides = self.net.measures, self._sides
        if not box.fixed:
            bisect.insort(sides, min(box.size))
            middle = len(sides) // 2  # Where the median is once there is one more.
            measures[nw.BELOW_MEDIAN] = sides[middle - 1] if middle else 0.0
            measures[nw.ABOVE_MEDIAN] = sides[middle]
            measures[nw.MEDIAN] = sides[(len(sides) - 1) // 2]
        self._kernel(nw.keep)(self.net)
        self.net = nw.with_room(self.net)


def row(box: Block, lean: Point) -> tuple[float, ...]:
    """Return a box's columns in a network."""
    (x, y, z), (u, v, w), (cos, sin) = box.position, box.com, heading(box.yaw)
    weight_x = x + cos * u - sin * v + lean[0] * (z + w)
    weight_y = y + sin * u + cos * v + lean[1] * (z + w)
    return x, y, z, *box.size, box.mass, cos, sin, weight_x, weight_y, z + w, box.fixed


@lru_cache(maxsize=1)
def _slab(length: float, width: float) -> tuple[float, ...]:
    return row(upright([deck_slab((length, width))], "Stack")[0], LEVEL)


def _table(sizes: ArrayLike, positions: ArrayLike, masses: ArrayLike | None) -> nw.Floats:
    """Return a row for each box, or raise ValueError."""
    centres, extents = np.asarray(positions, float), np.asarray(sizes, float)
    if not centres.size:
        return np.zeros((0, nw.COLUMNS))
    count = len(centres) if centres.ndim else 0
    if centres.shape != (count, 3) or extents.shape not in ((count, 3), (3,)):
        shapes = f"{extents.shape} and {centres.shape}"
        raise ValueError(f"The sizes and positions must both have the shape (n, 3), not {shapes}.")
    length, width, height = extents.T
    weights = length * width * height if masses is None else np.asarray(masses, float)
    if weights.shape not in ((), (count,)):
        raise ValueError(f"There must be a mass for each of {count} boxes, not {weights.shape}.")
    boxes = np.zeros((count, nw.COLUMNS))
    boxes[:, : nw.LENGTH], boxes[:, nw.LENGTH : nw.MASS] = centres, extents
    boxes[:, nw.MASS] = weights
    boxes[:, nw.COS], boxes[:, nw.COM_X : nw.FIXED] = 1.0, centres
    if not (math.isfinite(boxes.sum()) and min(extents.min(), weights.min()) > 0):
        raise ValueError(
            "Sizes, positions and masses must be finite, and sizes and masses above 0."
        )
    return boxes
