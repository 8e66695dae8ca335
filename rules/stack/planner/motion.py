"""Kernels that read a disproof as a motion, and find the loops that could prevent it."""

from rules.stack.planner.network import (
    COM_X,
    COM_Y,
    LAST_ARC,
    LOWER,
    NODES,
    PARENT,
    ROOT,
    STEM,
    TRIAL_BAND,
    TRIAL_SIDE,
    UPPER,
    Network,
    arc_before,
)
from rules.stack.planner.simplex import TINY
from rules.stack.planner.table import MOST_LOOPS, Scratch, add, slack


def disturbed_loops(net: Network, work: Scratch, row: int, rows: int, loops: int) -> int:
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
                lever = slack(net, k, s, weight, weight * box[COM_X], weight * box[COM_Y])
                nx, ny = weight * net.sides[k, s, 0], weight * net.sides[k, s, 1]
                turn = lever / net.measures[TRIAL_SIDE], nx, ny
                moving = _turn(net, net.ends[k, UPPER], turn, moving)
    for node in net.listed[:moving]:
        k = net.links[node, LAST_ARC]
        while k >= 0:
            if _is_disturbed(net, k, node):
                work.loops[min(loops, MOST_LOOPS)] = k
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
            add(net.motions[node], turn[0], turn[1], turn[2])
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
