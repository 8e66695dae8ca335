"""The simplex table for the box on trial under one gravity, and the kernel that fills it."""

from typing import Annotated

from rules.stack.planner.network import NONE, ROOT, Arc, Network, X, Y, Z, in_tree
from rules.stack.planner.records import Floats, Integers, Record

# Past these, a dense table is slower than the sparse program for the whole stack.
MOST_LOOPS, _MOST_ROWS = 128, 4096
_MOST_COLUMNS = 3 * MOST_LOOPS + 1


class Table(Record):
    """A row holds a side's slack, and then how that grows with each loop's force and moments.

    Its units are the box's `mass` and the stack's smallest `side`.
    """

    way: int  # The index of the lean.
    mass: float
    side: float
    x: float  # Of the shadow of the box's weight.
    y: float
    rows: int
    cells: Annotated[Floats, float, (_MOST_ROWS, _MOST_COLUMNS)]
    names: Annotated[Integers, int, _MOST_ROWS + _MOST_COLUMNS]  # See `simplex`.
    arcs: Annotated[Integers, int, _MOST_ROWS]  # Whose side each row stands for.
    loops: int
    closers: Annotated[Integers, int, MOST_LOOPS + 1]  # The arc that closes each loop.


def face(net: Network, table: Table, way: int) -> None:
    """See the box on trial along one gravity, with no loops yet."""
    node = net.nodes[net.state.trial]
    table.way, table.mass, table.side = way, net.boxes[net.state.trial].mass, node.smallest
    table.x = node.weight[X] + net.leans[way, X] * node.weight[Z]
    table.y = node.weight[Y] + net.leans[way, Y] * node.weight[Z]
    table.rows = table.loops = 0


def slack(net: Network, table: Table, arc: Arc, s: int, f: float, fx: float, fy: float) -> float:
    """Return a flow's moment about one side of a shrunk patch. It is negative outside."""
    nx, ny, way = arc.nx[s], arc.ny[s], table.way
    edge = arc.c[s] + (nx * net.leans[way, X] + ny * net.leans[way, Y]) * arc.z + net.state.band
    return float(nx * fx + ny * fy - edge * f)


def lever(net: Network, table: Table, arc: Arc, s: int) -> float:
    """Return the slack of the box's own weight, in the table's units."""
    return slack(net, table, arc, s, 1.0, table.x, table.y) / table.side


def spare(net: Network, table: Table, k: int, s: int) -> float:
    """Return the slack that a side has without the box, in the table's units."""
    flow = net.flows[table.way, k]
    moment = slack(net, table, net.arcs[k], s, flow[0], flow[1], flow[2])
    return max(moment, 0.0) / (table.mass * table.side)


def tabulate(net: Network, table: Table) -> bool:
    """Write a row for each side that the box's weight or a loop may overload. False if too many."""
    for loop in range(table.loops):
        k, sign, j = table.closers[loop], 1.0, 3 * loop + 1
        upper, lower = in_tree(net, net.arcs[k].upper), in_tree(net, net.arcs[k].lower)
        while True:
            if not _give_rows(net, table, k):
                return False
            arc = net.arcs[k]
            for s in range(arc.sides):
                row = table.cells[arc.row + s]
                row[j] = sign * lever(net, table, arc, s)
                row[j + 1], row[j + 2] = sign * arc.nx[s], sign * arc.ny[s]
            if upper > lower:
                k, sign, upper = net.nodes[upper].stem, -1.0, net.nodes[upper].parent
            elif lower > upper:
                k, sign, lower = net.nodes[lower].stem, 1.0, net.nodes[lower].parent
            else:
                break
    i = net.state.trial
    while i != ROOT:
        k, i = net.nodes[i].stem, net.nodes[i].parent
        arc = net.arcs[k]
        needed = arc.row != NONE
        for s in range(arc.sides):
            needed |= spare(net, table, k, s) + lever(net, table, arc, s) < 0
        if needed:
            if not _give_rows(net, table, k):
                return False
            for s in range(arc.sides):
                table.cells[arc.row + s, 0] += lever(net, table, arc, s)
    return True


def _give_rows(net: Network, table: Table, k: int) -> bool:
    arc = net.arcs[k]
    if arc.row == NONE and table.rows + arc.sides <= _MOST_ROWS:
        arc.row = table.rows
        for s in range(arc.sides):
            table.arcs[table.rows] = k
            table.cells[table.rows, 0] = spare(net, table, k, s)
            for j in range(3 * table.loops):
                table.cells[table.rows, j + 1] = 0.0
            table.rows += 1
    return bool(arc.row != NONE)


def erase(net: Network, table: Table) -> None:
    for k in table.arcs[: table.rows]:
        net.arcs[k].row = NONE
    table.rows = 0
