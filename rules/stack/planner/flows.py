"""Kernels that find forces for one more box, or prove that there are none.

Its weight is first sent down the stems. Where that would tip something, force is also sent around
*loops*, each closed by one arc that is no stem, and a small simplex method looks for amounts that
suit every patch. If there are none, its last row describes a way in which the stack would move.
Only loops that this motion disturbs could prevent it, so they are added, until none is left.
"""

from rules.stack.planner.motion import disturbed_loops
from rules.stack.planner.network import (
    ARCS,
    COM_X,
    COM_Y,
    FIXED,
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
    TRIAL_ARCS,
    TRIAL_SIDE,
    UNDECIDED,
    UPPER,
    WIDEST_CLOSED,
    YES,
    Floats,
    Integers,
    Network,
    choose_stem,
    has_room,
    join,
    keep,
    node_of,
    tolerance_with,
)
from rules.stack.planner.simplex import FEASIBLE, STUCK, TINY, feasible
from rules.stack.planner.table import MOST_LOOPS, Scratch, add, slack, spare, tabulate

# In weights of the box on trial, times the smallest side. A verdict that rests on less is left to
# the program for the whole stack.
_CLEAR = 1e-7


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
        if (clear and not fits) or not supported or _tips_off(net):
            verdicts[b] = NO
        elif holds and net.measures[WIDEST_CLOSED] <= tolerance < net.measures[NARROWEST_OPEN]:
            verdicts[b] = _search(net, work)
        else:
            verdicts[b] = UNDECIDED


def add_each(net: Network, work: Scratch, boxes: Floats, verdicts: Integers) -> int:
    """Add boxes for as long as they are held and the arrays have room. Return how many."""
    for b in range(len(boxes)):
        if not has_room(net):
            return b
        try_each(net, work, boxes[b : b + 1], verdicts, False, True)
        if verdicts[0] != YES:
            return b
        carry(net, work)
        keep(net)
    return len(boxes)


def carry(net: Network, work: Scratch) -> None:
    """Let the flows carry the box that was tried last, and found to be held."""
    box = net.boxes[net.counts[NODES]]
    for k in work.touched[: net.counts[TOUCHED]]:
        add(net.flows[k], net.changes[k, 0], net.changes[k, 1], net.changes[k, 2])
    if not box[FIXED]:
        mass = box[MASS]
        _send(net, net.flows, net.counts[NODES], mass, mass * box[COM_X], mass * box[COM_Y])


def _tips_off(net: Network) -> bool:
    """Tell whether the box on trial has its weight past all that carries it, and nothing on top.

    The first four sides of each patch under it run along its own.
    """
    n, past = net.counts[NODES], 15  # A bit for each of those sides.
    box, least = net.boxes[n], -_CLEAR * net.measures[TRIAL_SIDE]
    for k in range(net.counts[ARCS], net.counts[TRIAL_ARCS]):
        if net.ends[k, UPPER] != n:
            return False
        for s in range(4):
            if slack(net, k, s, 1.0, box[COM_X], box[COM_Y]) >= least:
                past &= ~(1 << s)
    return past != 0 and not box[FIXED]


def _search(net: Network, work: Scratch) -> int:
    net.counts[TOUCHED] = 0
    if net.boxes[net.counts[NODES], FIXED]:
        return YES
    loops, verdict = 0, UNDECIDED
    while True:
        rows = tabulate(net, work, loops)
        row = feasible(work.cells, work.names, rows, 3 * loops) if rows >= 0 else STUCK
        more = loops
        if row == FEASIBLE:
            verdict = YES if not rows or _changes_hold(net, work, rows, loops) else UNDECIDED
        elif row != STUCK:
            more = disturbed_loops(net, work, row, rows, loops)
            if more == loops and work.cells[row * (3 * loops + 1)] < -_CLEAR:
                verdict = NO
        for t in range(net.counts[TOUCHED]):
            net.rows[work.touched[t]] = -1
        if more == loops or more > MOST_LOOPS:
            return verdict
        loops = more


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
            add(net.changes[k], f, fx, fy)
            _send(net, net.changes, node_of(net, net.ends[k, LOWER]), f, fx, fy)
            _send(net, net.changes, node_of(net, net.ends[k, UPPER]), -f, -fx, -fy)
    _send(net, net.changes, n, mass, mass * x, mass * y)
    holds = True
    for k in work.touched[: net.counts[TOUCHED]]:
        f, fx, fy = net.changes[k, 0], net.changes[k, 1], net.changes[k, 2]
        for s in range(net.ends[k, SIDES]):
            holds &= spare(net, k, s) + slack(net, k, s, f, fx, fy) > -10 * TINY * mass * side
    _send(net, net.changes, n, -mass, -mass * x, -mass * y)
    return holds


def _send(net: Network, flows: Floats, node: int, f: float, fx: float, fy: float) -> None:
    """Add a flow to every stem from a node down to the root."""
    while node != ROOT:
        add(flows[net.links[node, STEM]], f, fx, fy)
        node = net.links[node, PARENT]
