"""Kernels that write the simplex table for the box on trial and some loops."""

from functools import cache
from typing import NamedTuple

import numpy as np

from rules.stack.planner.network import (
    COM_X,
    COM_Y,
    LOWER,
    MASS,
    NODES,
    PARENT,
    ROOT,
    SIDES,
    STEM,
    TOUCHED,
    TRIAL_BAND,
    TRIAL_SIDE,
    UPPER,
    WAY,
    Floats,
    Integers,
    Network,
    node_of,
)

# Past these, a dense table is slower than the sparse program for the whole stack.
MOST_LOOPS = 128
_MOST_ROWS = 4096


class Scratch(NamedTuple):
    cells: Floats  # The simplex table, row after row.
    names: Integers  # Of its rows, and then of its columns.
    sources: Integers  # The arc and the side that each row stands for.
    loops: Integers  # The arcs that close them.
    touched: Integers  # The arcs whose flow changes.


@cache
def scratch() -> Scratch:
    """One serves every stack, since a compiled kernel holds the interpreter's lock."""
    width, rows = 3 * MOST_LOOPS + 1, _MOST_ROWS
    return Scratch(
        np.empty(rows * width),
        np.empty(rows + width, np.int64),
        np.empty((rows, 2), np.int64),
        np.empty(MOST_LOOPS + 1, np.int64),
        np.empty(_MOST_ROWS, np.int64),
    )


def add(flow: Floats, f: float, fx: float, fy: float) -> None:
    flow[0] += f
    flow[1] += fx
    flow[2] += fy


def slack(net: Network, k: int, s: int, f: float, fx: float, fy: float) -> float:
    """Return a flow's moment about one side of a shrunk patch. It is negative outside."""
    side = net.sides[k, s]
    edge = side[2 + net.counts[WAY]] + net.measures[TRIAL_BAND]
    return float(side[0] * fx + side[1] * fy - edge * f)


def spare(net: Network, k: int, s: int) -> float:
    flow = net.flows[net.counts[WAY], k]
    return max(slack(net, k, s, flow[0], flow[1], flow[2]), 0.0)


def tabulate(net: Network, work: Scratch, loops: int) -> int:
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
                work.cells[at + 1] = sign * slack(net, k, s, 1.0, x, y) / side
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
            needed |= spare(net, k, s) + mass * slack(net, k, s, 1.0, x, y) < 0
        if needed:
            rows = _touch(net, work, k, rows, width)
            if rows < 0:
                return rows
            for s in range(net.ends[k, SIDES]):
                work.cells[(net.rows[k] + s) * width] += slack(net, k, s, 1.0, x, y) / side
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
        work.cells[(rows + s) * width] = spare(net, k, s) / unit
        work.sources[rows + s, 0], work.sources[rows + s, 1] = k, s
    return int(rows + count)
