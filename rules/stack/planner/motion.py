"""Kernels that read a disproof as a motion, and find the loops that could prevent it."""

from rules.stack.planner.network import NONE, Network
from rules.stack.planner.simplex import TINY
from rules.stack.planner.table import MOST_LOOPS, Table, lever


def add_disturbed_loops(net: Network, table: Table, row: int) -> None:
    """Add the loops whose two ends part or press in the motion that a row describes.

    The row weighs the sides of some patches. A node turns about those of its stem, by their
    weights, and carries all that stems from it.
    """
    moving = row - row  # A literal 0 would have Numba compile the callee twice.
    for j in range(3 * table.loops + 1):
        source = table.names[row] if j == 0 else table.names[table.rows + j - 1]
        weight = 1.0 if j == 0 else -table.cells[row, j]
        if source >= 0 and weight > TINY:
            arc = net.arcs[table.arcs[source]]
            node, s = net.nodes[arc.upper], source - arc.row
            if node.stem == table.arcs[source]:
                moving = _list(net, arc.upper, moving)
                node.turn[0] += weight * lever(net, table, arc, s)
                node.turn[1] += weight * arc.nx[s]
                node.turn[2] += weight * arc.ny[s]
    done = 0
    while done < moving:
        i, done = net.listed[done], done + 1
        k = net.nodes[i].last_arc
        while k != NONE:
            arc = net.arcs[k]
            if net.nodes[arc.upper].stem == k:
                moving = _list(net, arc.upper, moving)
            elif arc.row == NONE and arc.inset > net.state.band and _is_disturbed(net, k):
                _add_loop(table, k)
            k = arc.before_at_upper if arc.upper == i else arc.before_at_lower
    for i in net.listed[:moving]:
        node = net.nodes[i]
        node.moves = False
        node.turn[0] = node.turn[1] = node.turn[2] = 0.0


def _list(net: Network, i: int, moving: int) -> int:
    """Put a node among those that move, unless it is there. Return how many there are then."""
    if net.nodes[i].moves:
        return moving
    net.nodes[i].moves, net.listed[moving] = True, i
    return moving + 1


def _is_disturbed(net: Network, k: int) -> bool:
    """Tell whether the turns do not cancel, around the loop that an arc closes."""
    upper, lower, a, b, c = net.arcs[k].upper, net.arcs[k].lower, 0.0, 0.0, 0.0
    while upper != lower:
        node, sign = net.nodes[max(upper, lower)], 1 if upper > lower else -1
        a, b, c = a + sign * node.turn[0], b + sign * node.turn[1], c + sign * node.turn[2]
        upper, lower = (node.parent, lower) if upper > lower else (upper, node.parent)
    return abs(a) + abs(b) + abs(c) > TINY


def _add_loop(table: Table, k: int) -> None:
    if table.loops <= MOST_LOOPS and k not in table.closers[: table.loops]:
        table.closers[table.loops] = k
        table.loops += 1
