"""Kernels that find forces for one more box, or prove that there are none.

Its weight is first sent down the stems. Where that would tip something, force is also sent around
*loops*, each closed by one arc that is no stem, and a small simplex method looks for amounts that
suit every patch. If there are none, its last row describes a way in which the stack would move.
Only loops that this motion disturbs could prevent it, so they are added, until none is left.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from rules.stack.placing.network import (
    COM_X,
    COM_Y,
    FIXED,
    LAST_ARC,
    LOWER,
    MASS,
    NARROWEST_OPEN,
    NO,
    NODES,
    PARENT,
    ROOT,
    SIDES,
    STEM,
    TOUCHED,
    TRIAL_BAND,
    TRIAL_SIDE,
    UNDECIDED,
    UPPER,
    WIDEST_CLOSED,
    YES,
    Floats,
    Integers,
    Network,
    arc_before,
    choose_stem,
    join,
    node_of,
    tolerance_with,
)
from rules.stack.placing.simplex import FEASIBLE, STUCK, TINY, feasible

# Past these, a dense table is slower than the sparse program for the whole stack.
_MOST_LOOPS = 128
_MOST_ROWS = 4096

# In weights of the box on trial, times the smallest side. A verdict that rests on less is left to
# the program for the whole stack.
_CLEAR = 1e-7


class Scratch(NamedTuple):
    cells: Floats  # The simplex table, row after row.
    names: Integers  # Of its rows, and then of its columns.
    sources: Integers  # The arc and the side that each row stands for.
    loops: Integers  # The arcs that close them.
    touched: Integers  # The arcs whose flow changes.


@cache
def scratch() -> Scratch:
    """One serves every stack, since a compiled kernel holds the interpreter's lock."""
    width, rows = 3 * _MOST_LOOPS + 1, _MOST_ROWS
    return Scratch(
        np.empty(rows * width),
        np.empty(rows + width, np.int64),
        np.empty((rows, 2), np.int64),
        np.empty(_MOST_LOOPS + 1, np.int64),
        np.empty(_MOST_ROWS, np.int64),
    )


def try_each(
    net: Network, work: Scratch, boxes: Floats, verdicts: Integers, clear: bool, holds: bool
) -> None:
    """Judge each box alone. With `clear`, one that overlaps something is refused.

    Unless the network `holds`, a box that has support may be the one that steadies it.
    """
    n = net.counts[NODES]
    for b in range(len(boxes)):
        for column in range(boxes.shape[1]):
            net.boxes[n, column] = boxes[b, column]
        tolerance = tolerance_with(net)
        fits, supported = join(net, tolerance), choose_stem(net)
        if (clear and not fits) or not supported:
            verdicts[b] = NO
        elif holds and net.measures[WIDEST_CLOSED] <= tolerance < net.measures[NARROWEST_OPEN]:
            verdicts[b] = _search(net, work)
        else:
            verdicts[b] = UNDECIDED


def carry(net: Network, work: Scratch) -> None:
    """Let the flows carry the box that was tried last, and found to be held."""
    box = net.boxes[net.counts[NODES]]
    for k in work.touched[: net.counts[TOUCHED]]:
        _add(net.flows[k], net.changes[k, 0], net.changes[k, 1], net.changes[k, 2])
    if not box[FIXED]:
        mass = box[MASS]
        _send(net, net.flows, net.counts[NODES], mass, mass * box[COM_X], mass * box[COM_Y])


def _search(net: Network, work: Scratch) -> int:
    net.counts[TOUCHED] = 0
    if net.boxes[net.counts[NODES], FIXED]:
        return YES
    loops, verdict = 0, UNDECIDED
    while True:
        rows = _tabulate(net, work, loops)
        row = feasible(work.cells, work.names, rows, 3 * loops) if rows >= 0 else STUCK
        more = loops
        if row == FEASIBLE:
            verdict = YES if not rows or _changes_hold(net, work, rows, loops) else UNDECIDED
        elif row != STUCK:
            more = _disturbed_loops(net, work, row, rows, loops)
            if more == loops and work.cells[row * (3 * loops + 1)] < -_CLEAR:
                verdict = NO
        for t in range(net.counts[TOUCHED]):
            net.rows[work.touched[t]] = -1
        if more == loops or more > _MOST_LOOPS:
            return verdict
        loops = more


def _slack(net: Network, k: int, s: int, f: float, fx: float, fy: float) -> float:
    """Return a flow's moment about one side of a shrunk patch. It is negative outside."""
    side = net.sides[k, s]
    return float(side[0] * fx + side[1] * fy - (side[2] + net.measures[TRIAL_BAND]) * f)


def _spare(net: Network, k: int, s: int) -> float:
    return max(_slack(net, k, s, net.flows[k, 0], net.flows[k, 1], net.flows[k, 2]), 0.0)


def _tabulate(net: Network, work: Scratch, loops: int) -> int:
    """Write a row for each side that the box's weight or a loop may overload. Return how many.

    A row holds the side's slack, then how it grows with each loop's force and two moments.
    """
    n = net.counts[NODES]
    box, side = net.boxes[n], net.measures[TRIAL_SIDE]
    mass, x, y, width = box[MASS], box[COM_X], box[COM_Y], 3 * loops + 1
    net.counts[TOUCHED] = rows = 0
    for loop in range(loops):
        k, sign = work.loops[loop], 1.0
        upper, lower = node_of(net, net.ends[k, UPPER]), node_of(net, net.ends[k, LOWER])
        while True:
            rows = _touch(net, work, k, rows, width)
            if rows < 0:
                return rows
            for s in range(net.ends[k, SIDES]):
                at = (net.rows[k] + s) * width + 3 * loop
                work.cells[at + 1] = sign * _slack(net, k, s, 1.0, x, y) / side
                work.cells[at + 2] = sign * net.sides[k, s, 0]
                work.cells[at + 3] = sign * net.sides[k, s, 1]
            if upper > lower:
                k, sign, upper = net.links[upper, STEM], -1.0, net.links[upper, PARENT]
            elif lower > upper:
                k, sign, lower = net.links[lower, STEM], 1.0, net.links[lower, PARENT]
            else:
                break
    node = n
    while node != ROOT:
        k, node = net.links[node, STEM], net.links[node, PARENT]
        needed = net.rows[k] >= 0
        for s in range(net.ends[k, SIDES]):
            needed |= _spare(net, k, s) + mass * _slack(net, k, s, 1.0, x, y) < 0
        if needed:
            rows = _touch(net, work, k, rows, width)
            if rows < 0:
                return rows
            for s in range(net.ends[k, SIDES]):
                work.cells[(net.rows[k] + s) * width] += _slack(net, k, s, 1.0, x, y) / side
    return rows


def _touch(net: Network, work: Scratch, k: int, rows: int, width: int) -> int:
    """Give an arc its rows, unless it has them. Return the number of rows, or -1 for too many."""
    if net.rows[k] >= 0:
        return rows
    count = net.ends[k, SIDES]
    if rows + count > _MOST_ROWS:
        return -1
    net.rows[k], work.touched[net.counts[TOUCHED]] = rows, k
    net.counts[TOUCHED] += 1
    unit = net.boxes[net.counts[NODES], MASS] * net.measures[TRIAL_SIDE]
    for at in range(rows * width, (rows + count) * width):
        work.cells[at] = 0.0
    for s in range(count):
        work.cells[(rows + s) * width] = _spare(net, k, s) / unit
        work.sources[rows + s, 0], work.sources[rows + s, 1] = k, s
    return int(rows + count)


def _changes_hold(net: Network, work: Scratch, rows: int, loops: int) -> bool:
    """Work out what the loops change on each arc, and check it afresh against every side."""
    n, width = net.counts[NODES], 3 * loops + 1
    box, side = net.boxes[n], net.measures[TRIAL_SIDE]
    mass, x, y = box[MASS], box[COM_X], box[COM_Y]
    for k in work.touched[: net.counts[TOUCHED]]:
        net.changes[k, 0] = net.changes[k, 1] = net.changes[k, 2] = 0.0
    for r in range(rows):
        if work.names[r] < 0:
            loop, axis = divmod(-1 - work.names[r], 3)
            k, amount = work.loops[loop], mass * work.cells[r * width]
            f = amount * (axis == 0)
            fx, fy = f * x + amount * side * (axis == 1), f * y + amount * side * (axis == 2)
            _add(net.changes[k], f, fx, fy)
            _send(net, net.changes, node_of(net, net.ends[k, LOWER]), f, fx, fy)
            _send(net, net.changes, node_of(net, net.ends[k, UPPER]), -f, -fx, -fy)
    _send(net, net.changes, n, mass, mass * x, mass * y)
    holds = True
    for k in work.touched[: net.counts[TOUCHED]]:
        f, fx, fy = net.changes[k, 0], net.changes[k, 1], net.changes[k, 2]
        for s in range(net.ends[k, SIDES]):
            holds &= _spare(net, k, s) + _slack(net, k, s, f, fx, fy) > -10 * TINY * mass * side
    _send(net, net.changes, n, -mass, -mass * x, -mass * y)
    return holds


def _send(net: Network, flows: Floats, node: int, f: float, fx: float, fy: float) -> None:
    """Add a flow to every stem from a node down to the root."""
    while node != ROOT:
        _add(flows[net.links[node, STEM]], f, fx, fy)
        node = net.links[node, PARENT]


def _add(flow: Floats, f: float, fx: float, fy: float) -> None:
    flow[0] += f
    flow[1] += fx
    flow[2] += fy


def _disturbed_loops(net: Network, work: Scratch, row: int, rows: int, loops: int) -> int:
    """List the further loops whose two ends part or press in the motion that a row describes.

    The row weighs the sides of some patches. A node turns about those of its stem, by their
    weights, and carries all that stems from it. Returns how many loops there are then.
    """
    box, width, moving = net.boxes[net.counts[NODES]], 3 * loops + 1, 0
    for j in range(width):
        source = work.names[row] if j == 0 else work.names[rows + j - 1]
        weight = 1.0 if j == 0 else -work.cells[row * width + j]
        if source >= 0 and weight > TINY:
            k, s = work.sources[source, 0], work.sources[source, 1]
            if net.links[net.ends[k, UPPER], STEM] == k:
                lever = _slack(net, k, s, weight, weight * box[COM_X], weight * box[COM_Y])
                nx, ny = weight * net.sides[k, s, 0], weight * net.sides[k, s, 1]
                turn = lever / net.measures[TRIAL_SIDE], nx, ny
                moving = _turn(net, net.ends[k, UPPER], turn, moving)
    for node in net.listed[:moving]:
        k = net.links[node, LAST_ARC]
        while k >= 0:
            if _is_disturbed(net, k, node):
                work.loops[min(loops, _MOST_LOOPS)] = k
                loops += 1
            k = arc_before(net, k, node)
    for node in net.listed[:moving]:
        net.moves[node] = 0
    return loops


def _turn(net: Network, top: int, turn: tuple[float, float, float], moving: int) -> int:
    """Add a turn to a node and all that stems from it. Return how many nodes move then."""
    node, k = top, -2
    while True:
        if k == -2:  # The walk has just come up to this node.
            if not net.moves[node]:
                net.moves[node], net.listed[moving] = 1, node
                net.motions[node, 0] = net.motions[node, 1] = net.motions[node, 2] = 0.0
                moving += 1
            _add(net.motions[node], turn[0], turn[1], turn[2])
            k = net.links[node, LAST_ARC]
        elif k >= 0:
            upper = net.ends[k, UPPER]
            climbs = upper != node and net.links[upper, STEM] == k
            node, k = (upper, -2) if climbs else (node, arc_before(net, k, node))
        elif node == top:
            return moving
        else:
            stem, node = net.links[node, STEM], net.links[node, PARENT]
            k = arc_before(net, stem, node)


def _is_disturbed(net: Network, k: int, node: int) -> bool:
    """Tell whether a moving node's arc would close a new loop whose two ends move differently."""
    upper = net.ends[k, UPPER]
    other = net.ends[k, LOWER] if upper == node else upper
    both = other != ROOT and net.moves[other] != 0
    if net.rows[k] >= 0 or net.links[upper, STEM] == k or (both and upper != node):
        return False
    apart = 0.0
    for axis in range(3):
        apart += abs(net.motions[node, axis] - (net.motions[other, axis] if both else 0.0))
    return bool(apart > TINY and net.insets[k] > net.measures[TRIAL_BAND])
