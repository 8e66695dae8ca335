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
    COM_Z,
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
    TRIAL_BAND,
    TRIAL_SIDE,
    UNDECIDED,
    UPPER,
    WAY,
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
    net: Network, work: Scratch, boxes: Floats, verdicts: Integers, adding: bool, holds: bool
) -> None:
    """Judge each box alone, and refuse one that overlaps something.

    With `adding`, a box may overlap, and the flows take it up for as many ways as hold it.
    Unless the network `holds`, a box that has support may be the one that steadies it.
    """
    n, first = net.counts[NODES], min(1, len(net.ways) - 1)
    for b in range(len(boxes)):
        for column in range(boxes.shape[1]):
            net.boxes[n, column] = boxes[b, column]
        tolerance = tolerance_with(net)
        fits, supported = join(net, tolerance), choose_stem(net)
        verdict = YES if supported and (fits or adding) else NO
        same = holds and net.measures[WIDEST_CLOSED] <= tolerance < net.measures[NARROWEST_OPEN]
        doubtful = _overloaded_ways(net) if verdict == YES and same and not adding else -1
        for way in range(first, len(net.ways)):
            if verdict == YES and doubtful >> way & 1 and _tips_off(net, boxes[b], way):
                verdict = NO
        if verdict == YES and not same:
            verdict = UNDECIDED
        for way in range(first, len(net.ways)):
            if verdict == YES and doubtful >> way & 1:
                _face(net, boxes[b], way)
                verdict = _search(net, work)
                if adding and verdict == YES:
                    _carry(net, work)
        verdicts[b] = verdict


def add_each(net: Network, work: Scratch, boxes: Floats, verdicts: Integers) -> int:
    """Add boxes for as long as they are held and the arrays have room. Return how many."""
    for b in range(len(boxes)):
        if not has_room(net):
            return b
        try_each(net, work, boxes[b : b + 1], verdicts, True, True)
        if verdicts[0] != YES:
            return b
        keep(net)
    return len(boxes)


def _overloaded_ways(net: Network) -> int:
    """Return a bit for each way in which the stems alone cannot carry the box on trial."""
    node, found = net.counts[NODES], 0
    box, band = net.boxes[node], net.measures[TRIAL_BAND]
    while node != ROOT and not box[FIXED]:
        k, node = net.links[node, STEM], net.links[node, PARENT]
        for way in range(min(1, len(net.ways) - 1), len(net.ways)):
            flow = net.flows[way, k]
            f = flow[0] + box[MASS]
            fx = flow[1] + box[MASS] * (box[COM_X] + net.ways[way, 0] * box[COM_Z])
            fy = flow[2] + box[MASS] * (box[COM_Y] + net.ways[way, 1] * box[COM_Z])
            for s in range(net.ends[k, SIDES]):
                side = net.sides[k, s]
                found |= int(side[0] * fx + side[1] * fy < (side[2 + way] + band) * f) << way
    return found


def _face(net: Network, box: Floats, way: int) -> None:
    """See the box on trial along the gravity of one way."""
    n, net.counts[WAY] = net.counts[NODES], way
    net.boxes[n, COM_X] = box[COM_X] + net.ways[way, 0] * box[COM_Z]
    net.boxes[n, COM_Y] = box[COM_Y] + net.ways[way, 1] * box[COM_Z]


def _carry(net: Network, work: Scratch) -> None:
    """Let the flows carry the box that was tried last, and found to be held."""
    box, flows = net.boxes[net.counts[NODES]], net.flows[net.counts[WAY]]
    for k in work.touched[: net.counts[TOUCHED]]:
        add(flows[k], net.changes[k, 0], net.changes[k, 1], net.changes[k, 2])
    if not box[FIXED]:
        mass = box[MASS]
        _send(net, flows, net.counts[NODES], mass, mass * box[COM_X], mass * box[COM_Y])


def _tips_off(net: Network, written: Floats, way: int) -> bool:
    """Tell whether the box on trial has its weight past all that carries it, and nothing on top.

    The first four sides of each patch under it run along its own.
    """
    _face(net, written, way)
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
