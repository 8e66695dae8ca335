"""Forces that hold a stack, kept up to date as boxes come and go."""

import bisect
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rules.bodies.polygon import Point
from rules.bodies.setting import GROUND, Container, Deck
from rules.compiling import compiled
from rules.stack.block import Block, default_tolerance, heading, smallest_side
from rules.stack.contacts.boxes import Patches
from rules.stack.gravity import LEVEL
from rules.stack.planner import YES, flows, network
from rules.stack.planner.network import ENDLESS, NONE, ROOT, Arc, Box, Network, Node, Packed, State
from rules.stack.planner.records import Floats, Integers, Records, enlarged
from rules.stack.planner.table import Table
from rules.stack.statics import load_path
from rules.stack.statics.balance import Push

Pushes = dict[tuple[int, int], Push]  # By the lower block and the upper one.


class Setting(NamedTuple):
    deck: Deck | None = None
    container: Container | None = None
    tolerance: float | None = None
    margin: float = 0.0  # To be kept in hand, where that is more than the marginal band.
    leans: Sequence[Point] = (LEVEL,)  # Of each gravity that must be borne.

    def pushes(self, blocks: Sequence[Block]) -> list[Pushes] | None:
        """Ask the program for the whole stack for forces under each lean. None if one has none."""
        patches, found = Patches(blocks, self.tolerance, self.deck), []
        for seen in map(patches.sheared, self.leans):
            balance = load_path.balance(seen, max(seen.band, self.margin) - seen.noise)
            if not balance.holds:
                return None
            found.append({seen.patches[k][:2]: push for k, push in balance.pushes.items()})
        return found


class Proof:
    """A network of boxes. If it `holds`, its flows balance every box with the band to spare."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._sides: list[float] = []  # The smallest of each free box, in order of size.
        # Of each box: the arcs whose flows it changed, what those were, and its side if it is free.
        self._undo: list[tuple[Integers, Floats, float | None]] = []
        leans = np.array(setting.leans, float).reshape(-1, 2)
        by_node = Box.zeros(64), Node.zeros(64), np.zeros(64, np.int64), np.zeros(64, np.int64)
        by_arc = Arc.zeros(256), np.zeros((len(leans) + 1, 256, 3))
        self.arrays: Packed = (State.zeros(1), *by_node, *by_arc, leans)
        net, (length, width) = self.net, setting.deck or (ENDLESS, ENDLESS)
        state, ground = net.state, net.nodes[ROOT]
        state.trial, state.margin, state.container[:] = 1, setting.margin, setting.container or 0
        state.tolerance = -1 if setting.tolerance is None else setting.tolerance
        middle = (length / 2, width / 2, 0) if setting.deck else (0, 0, 0)
        net.boxes[ROOT] = (length, width, 0), middle, 0, 0, 1, 0, True
        ground.low, ground.stem, ground.holds = -ENDLESS, NONE, True
        ground.smallest = ground.thinnest = ground.narrowest_open = math.inf
        self._find_median(state)

    @classmethod
    def of(cls, setting: Setting, blocks: Sequence[Block], pushes: list[Pushes] | None) -> "Proof":
        """Return the proof of a whole stack, from the answer of `Setting.pushes`."""
        proof, order = cls(setting), sorted(range(len(blocks)), key=lambda i: blocks[i].bottom)
        proof.net.nodes[ROOT].holds = False  # So no flows are sought on the way.
        with proof.building(blocks):
            for i in order:
                proof.extend(blocks[i])
        net, indices = proof.net, [GROUND, *order]
        last = net.nodes[len(blocks)]
        last.holds = pushes is not None
        for k, (lower, upper) in enumerate(net.arcs[["lower", "upper"]][: last.arcs].tolist()):
            for way, found in enumerate(pushes or ()):
                force, x, y = found.get((indices[lower], indices[upper]), (0, 0, 0))
                net.flows[way, k] = force, force * x, force * y
        return proof

    @contextmanager
    def building(self, blocks: Sequence[Block]) -> Iterator[None]:
        """Have an empty proof go by the lengths of a whole stack, while that is taken in."""
        state, given = self.net.state, self.net.state.tolerance
        self.net.nodes[ROOT].smallest = smallest_side(blocks)
        state.tolerance = default_tolerance(blocks) if given < 0 else given
        yield
        state.tolerance = given

    @property
    def net(self) -> Network:
        return Network(self.arrays[0][0], *self.arrays[1:])

    @property
    def holds(self) -> bool:
        return bool(self.net.nodes[self.net.state.trial - 1].holds)

    def judge(self, box: Block) -> tuple[Records, Integers]:
        """Return a box's record and the verdict on whether it fits and is held, as arrays."""
        return (boxes := records([box])), self._run(boxes, adding=False)

    def judge_many(
        self, sizes: ArrayLike, positions: ArrayLike, masses: ArrayLike | None
    ) -> tuple[Records, Integers]:
        return (boxes := _unturned(sizes, positions, masses)), self._run(boxes, adding=False)

    def extend(self, box: Block) -> int:
        """Take a box in, and return the verdict on whether the stack holds with it."""
        net = self.net
        count = net.nodes[net.state.trial - 1].arcs
        before = net.flows[:-1, :count].copy()
        verdict = self._run(records([box]), adding=True)[0]
        changed = (net.flows[:-1, :count] != before).any(axis=(0, 2)).nonzero()[0]
        self._undo.append((changed, before[:, changed], None if box.fixed else min(box.size)))
        if not box.fixed:
            bisect.insort(self._sides, min(box.size))
            self._find_median(net.state)
        return int(verdict)

    def retract(self) -> None:
        net, (changed, before, side) = self.net, self._undo.pop()
        network.unlink(net)
        n = net.state.trial = net.state.trial - 1
        net.by_x[: n - 1] = net.by_x[:n][net.by_x[:n] != n]
        net.flows[:-1, changed] = before
        if side is not None:
            self._sides.remove(side)
            self._find_median(net.state)

    def extend_while_held(self, boxes: Records) -> int:
        """Take in boxes up to the first that is not proved held. Return how many were.

        This is for a proof that holds and is given its tolerance, and it cannot be retracted.
        """
        count = 0
        while count < len(boxes):
            count += len(verdicts := self._run(boxes[count:], adding=True))
            if verdicts[-1] != YES:
                return count - 1
        return count

    def _run(self, boxes: Records, adding: bool) -> Integers:
        verdicts = np.empty(len(boxes), np.int64)
        count = compiled(flows.try_each)(self.arrays, _table(), boxes, verdicts, adding)
        if adding and not network.has_room(net := self.net):
            n = net.state.trial
            arcs = 2 * (net.nodes[n].arcs + n)
            boxes, nodes, by_x, listed = (enlarged(each, 2 * n) for each in net[1:5])
            by_arc = enlarged(net.arcs, arcs), enlarged(net.flows, 0, arcs)
            self.arrays = (self.arrays[0], boxes, nodes, by_x, listed, *by_arc, net.leans)
        return verdicts[:count]

    def _find_median(self, state: State) -> None:
        sides, middle = self._sides, len(self._sides) // 2  # Where it is once there is one more.
        now, most = (sides[(len(sides) - 1) // 2], sides[middle]) if sides else (0, math.inf)
        state.median[:] = now, sides[middle - 1] if middle else 0, most


@cache
def _table() -> Records:
    """One serves every stack, since a compiled kernel holds the interpreter's lock."""
    return Table.zeros(1)


def records(blocks: Iterable[Block]) -> Records:
    rows = [(b.size, b.position, b.com, b.mass, *heading(b.yaw), b.fixed) for b in blocks]
    return np.array(rows, Box.layout)


def _unturned(sizes: ArrayLike, positions: ArrayLike, masses: ArrayLike | None) -> Records:
    """Return a record for each box, or raise ValueError."""
    centres, extents = np.asarray(positions, float), np.asarray(sizes, float)
    if not centres.size:
        return Box.zeros(0)
    count = len(centres) if centres.ndim else 0
    if centres.shape != (count, 3) or extents.shape not in ((count, 3), (3,)):
        shapes = f"{extents.shape} and {centres.shape}"
        raise ValueError(f"The sizes and positions must both have the shape (n, 3), not {shapes}.")
    length, width, height = extents.T
    weights = length * width * height if masses is None else np.asarray(masses, float)
    if weights.shape not in ((), (count,)):
        raise ValueError(f"There must be a mass for each of {count} boxes, not {weights.shape}.")
    finite = math.isfinite(centres.sum() + extents.sum() + weights.sum())
    if not (finite and min(extents.min(), weights.min()) > 0):
        raise ValueError(
            "Sizes, positions and masses must be finite, and sizes and masses above 0."
        )
    boxes = Box.zeros(count)
    boxes["size"], boxes["position"], boxes["mass"], boxes["cos"] = extents, centres, weights, 1.0
    return boxes
