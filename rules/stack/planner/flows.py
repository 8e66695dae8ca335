"""Kernels that find forces for one more box, or prove that there are none.

Its weight is first sent down the stems. Where that would tip something, force is also sent around
*loops*, each closed by one arc that is no stem, and a small simplex method looks for amounts that
suit every patch. If there are none, its last row describes a way in which the stack would move.
Only loops that this motion disturbs could prevent it, so they are added, until none is left.
"""

from rules.stack.planner import NO, UNDECIDED, YES, network
from rules.stack.planner.motion import add_disturbed_loops
from rules.stack.planner.network import NONE, ROOT, Box, Network, Packed, in_tree
from rules.stack.planner.records import Floats, Integers, Records
from rules.stack.planner.simplex import FEASIBLE, STUCK, TINY, feasible
from rules.stack.planner.table import MOST_LOOPS, Table, erase, face, lever, slack, spare, tabulate

Flow = tuple[float, float, float]

# In the table's units. A verdict that rests on less is left to the program for the whole stack.
_CLEAR = 1e-7


def try_each(
    arrays: Packed, table: Records, boxes: Records, verdicts: Integers, adding: bool
) -> int:
    """Judge each box alone, and refuse one that overlaps something. Return how many were judged.

    With `adding`, each is kept instead, and may overlap. That ends after the first which is not
    proved to be held, or once the arrays are full.
    """
    net = Network(arrays[0][0], *arrays[1:])
    for b in range(len(boxes)):
        verdicts[b] = _judge(net, table[0], boxes[b], adding)
        if adding:
            net.nodes[net.state.trial].holds = verdicts[b] == YES
            network.keep(net)
            if verdicts[b] != YES or not network.has_room(net):
                return b + 1
    return len(boxes)


def _judge(net: Network, table: Table, box: Box, adding: bool) -> int:
    fits, same_arcs = network.join(net, box)
    node, last = net.nodes[net.state.trial], net.nodes[net.state.trial - 1]
    if not (fits or adding) or (node.stem == NONE and not box.fixed):
        return NO
    ways = range(0 if box.fixed else len(net.leans))
    for way in ways:
        face(net, table, way)
        if _tips_off(net, table):
            return NO
    if not (last.holds and same_arcs):  # The box may be the one that steadies the stack.
        return UNDECIDED
    for way in ways:
        face(net, table, way)
        verdict = _search(net, table, adding)
        if verdict != YES:
            return verdict
    return YES


def _tips_off(net: Network, table: Table) -> bool:
    """Tell whether the box on trial has its weight past all that carries it, and nothing on top.

    The search would find that too, but a planner's candidates would cost half as much again.
    """
    past = 15  # A bit for each of its sides.
    for k in network.trial_arcs(net):
        if net.arcs[k].upper != net.state.trial:
            return False
        for s in range(4):
            if lever(net, table, net.arcs[k], s) >= -_CLEAR:
                past &= ~(1 << s)
    return past != 0


def _search(net: Network, table: Table, adding: bool) -> int:
    while True:
        loops, row, verdict = table.loops, STUCK, UNDECIDED
        if tabulate(net, table):
            row = feasible(table.cells, table.names, table.rows, 3 * loops)
        if row == FEASIBLE and (not table.rows or _changes_hold(net, table)):
            verdict = YES
            if adding:
                _send_all(net, table, net.flows[table.way])
        elif row >= 0:
            add_disturbed_loops(net, table, row)
            if table.loops == loops and table.cells[row, 0] < -_CLEAR:
                verdict = NO
        erase(net, table)
        if table.loops == loops or table.loops > MOST_LOOPS:
            return verdict


def _changes_hold(net: Network, table: Table) -> bool:
    """Work out what the box changes on each arc, and check it afresh against every side."""
    changes = net.flows[-1]
    for k in table.arcs[: table.rows]:
        changes[k, 0] = changes[k, 1] = changes[k, 2] = 0.0
    _send_all(net, table, changes)
    for r in range(table.rows):
        k = table.arcs[r]
        arc, s = net.arcs[k], r - net.arcs[k].row
        moment = slack(net, table, arc, s, changes[k, 0], changes[k, 1], changes[k, 2])
        if not spare(net, table, k, s) + moment / (table.mass * table.side) > -10 * TINY:
            return False
    return True


def _send_all(net: Network, table: Table, flows: Floats) -> None:
    """Add the box's weight to some flows, and what the table sends around each loop."""
    mass, x, y = table.mass, table.x, table.y
    _send(net, flows, net.state.trial, ROOT, (mass, mass * x, mass * y))
    for r in range(table.rows):
        if table.names[r] < 0:
            loop, axis = divmod(-1 - table.names[r], 3)
            k, amount = table.closers[loop], mass * table.cells[r, 0]
            f, moment = amount * (axis == 0), amount * table.side
            flow = f, f * x + moment * (axis == 1), f * y + moment * (axis == 2)
            _add(flows[k], flow, 1.0)
            _send(
                net, flows, in_tree(net, net.arcs[k].lower), in_tree(net, net.arcs[k].upper), flow
            )


def _send(net: Network, flows: Floats, start: int, end: int, flow: Flow) -> None:
    """Add a flow along the stems: down from one node, and up again to another."""
    while start != end:
        if start > end:
            _add(flows[net.nodes[start].stem], flow, 1.0)
            start = net.nodes[start].parent
        else:
            _add(flows[net.nodes[end].stem], flow, -1.0)
            end = net.nodes[end].parent


def _add(to: Floats, flow: Flow, sign: float) -> None:
    for part in range(3):
        to[part] += sign * flow[part]
