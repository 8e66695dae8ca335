"""A stack as a network, and the kernels that join one more box to it.

A *node* is a box and an *arc* is a patch. Each free node has one arc as its *stem*, and the stems
form a tree whose root is the ground, with all that is fixed. A node comes after its parent.

The box on trial is written behind the last node, and its arcs behind the last arc.
"""

from typing import Annotated, NamedTuple

import numpy as np

from rules.stack.block import THINNEST_SHARE, TYPICAL_SHARE
from rules.stack.planner.records import Floats, Integers, Record, Records
from rules.stack.tolerances import MARGINAL, NOISE

X, Y, Z = range(3)
ROOT = 0  # The ground's node.
NONE = -1  # In place of an arc.
ENDLESS = 1e100  # The size of a ground that has no edge.

Triple = Annotated[Floats, float, 3]
BySide = Annotated[Floats, float, 8]


class Box(Record):
    """As a `Block`, with the cosine and the sine of its yaw."""

    size: Triple
    position: Triple
    com: Triple
    mass: float
    cos: float
    sin: float
    fixed: bool


class Node(Record):
    low: Triple  # Its bounds.
    high: Triple
    weight: Triple  # Where that acts.
    parent: int
    stem: int
    last_arc: int  # Its arcs form a chain.
    moves: bool  # Scratch, for a disproof,
    turn: Triple  # in which it turns about its stem.
    # The rest is about the stack as it was once this box had come.
    arcs: int
    smallest: float  # Side.
    thinnest: float  # Height.
    longest: float  # Along x.
    widest_closed: float  # Gap. The arcs are the same for any tolerance from here
    narrowest_open: float  # to here.
    holds: bool  # Whether the flows balance it, with the band to spare.


class Arc(Record):
    upper: int
    lower: int
    before_at_upper: int  # The next in that node's chain.
    before_at_lower: int
    z: float
    inset: float  # At which the patch vanishes.
    sides: int  # A point is nx·x + ny·y − c inside each. The first four run along the upper box's.
    nx: BySide
    ny: BySide
    c: BySide
    row: int  # Scratch: its first in the simplex table, or NONE.


class State(Record):
    trial: int  # The node of the box on trial.
    band: float  # By which every patch is shrunk, with that box in the stack.
    margin: float  # Wanted, where that is more than the marginal band.
    container: Triple  # Zeros if there is none.
    tolerance: float  # Negative for the default, which goes by the median of the smallest sides.
    median: Triple  # As it is, and the least and the most that one more free box can make it.


class Network(NamedTuple):
    state: State
    boxes: Records
    nodes: Records
    by_x: Integers  # The nodes after the ground's, in the order of their least x.
    listed: Integers  # Scratch, for nodes.
    arcs: Records
    # By lean and by arc: the force with its moments about the origin, (f, f·x, f·y), where x and y
    # are those of its shadow on the ground. After the last lean is scratch, for changes.
    flows: Floats
    leans: Floats  # Of each gravity that must be borne.


# A network's arrays, with its state in one too. Numba is slow to receive a record by itself.
Packed = tuple[Records, Records, Records, Integers, Integers, Records, Floats, Floats]


def join(net: Network, box: Box) -> tuple[bool, bool]:
    """Put a box on trial. Tell whether it keeps clear of all else, and the other arcs stay right.

    They may not, since a box's size changes the default tolerance, which can open or close a gap.
    """
    state, n = net.state, net.state.trial
    unlink(net)
    net.boxes[n] = box
    node, last = net.nodes[n], net.nodes[n - 1]
    _measure(box, node, last)
    state.band = max((MARGINAL - NOISE) * node.smallest, state.margin)
    tolerance, clear = _tolerance(state, box, node) + NOISE * node.smallest, True
    if state.container[Z] and not box.fixed:
        for axis in range(3):
            clear &= max(node.high[axis] - state.container[axis], -node.low[axis]) <= tolerance
    # No default tolerance can exceed this reach, so wider gaps need not be remembered.
    for i in net.listed[: _near(net, node, max(tolerance, 0.5 * box.size[Z]))]:
        if not (box.fixed and net.boxes[i].fixed):
            under, above = node.low[Z] - net.nodes[i].high[Z], net.nodes[i].low[Z] - node.high[Z]
            overlap, inset = _shared(box, net.boxes[i])
            clear &= min(overlap, -max(under, above)) <= tolerance
            gap = abs(max(under, above))
            if inset > 0 and gap > tolerance:
                node.narrowest_open = min(node.narrowest_open, gap)
            elif inset > 0:
                node.widest_closed = max(node.widest_closed, gap)
                upper, lower = (n, i) if under > above else (i, n)
                _add_arc(net, upper, lower, inset)
    _choose_stem(net, box, node)
    return clear, last.widest_closed <= tolerance < last.narrowest_open


def _measure(box: Box, node: Node, last: Node) -> None:
    length, width, height = box.size[X], box.size[Y], box.size[Z]
    cos, sin, u, v = box.cos, box.sin, box.com[X], box.com[Y]
    extents = abs(cos) * length + abs(sin) * width, abs(sin) * length + abs(cos) * width, height
    com = cos * u - sin * v, sin * u + cos * v, box.com[Z]
    for axis in range(3):
        at, half = box.position[axis], extents[axis] / 2
        node.low[axis], node.high[axis], node.weight[axis] = at - half, at + half, at + com[axis]
    node.last_arc, node.arcs = NONE, last.arcs
    node.smallest = min(last.smallest, length, width, height)
    node.thinnest, node.longest = min(last.thinnest, height), max(last.longest, extents[X])
    node.widest_closed, node.narrowest_open = last.widest_closed, last.narrowest_open


def _tolerance(state: State, box: Box, node: Node) -> float:
    """As `default_tolerance`, unless one is given."""
    if state.tolerance >= 0:
        return state.tolerance
    own, (now, least, most) = min(box.size[X], box.size[Y], box.size[Z]), state.median
    median: float = (now or own) if box.fixed else min(max(own, least), most)
    return min(TYPICAL_SHARE * median, THINNEST_SHARE * node.thinnest)


def _near(net: Network, node: Node, reach: float) -> int:
    """List the ground, and the nodes that may meet one. Return how many there are."""
    order, (x0, y0, z0), (x1, y1, z1) = net.by_x[: net.state.trial - 1], node.low, node.high
    start, end = 0, len(order)
    while start < end:
        middle = (start + end) // 2
        if net.nodes[order[middle]].low[X] < x0 - node.longest:
            start = middle + 1
        else:
            end = middle
    count, net.listed[0] = 1, ROOT
    for i in order[start:]:
        low, high = net.nodes[i].low, net.nodes[i].high
        if low[X] >= x1:
            break
        net.listed[count] = i  # Kept only if the count goes up. A branch here would cost more.
        level = (low[Z] <= z1 + reach) & (high[Z] >= z0 - reach)
        count += level & (high[X] > x0) & (low[Y] < y1) & (high[Y] > y0)
    return int(count)


def _shared(a: Box, b: Box) -> tuple[float, float]:
    """Return how far two footprints overlap, and how far their sides move in until they do not."""
    cos, sin = abs(a.cos * b.cos + a.sin * b.sin), abs(a.cos * b.sin - a.sin * b.cos)
    overlap = min(_overlap_along(a, b, cos, sin), _overlap_along(b, a, cos, sin))
    narrowest = min(a.size[X], a.size[Y], b.size[X], b.size[Y])
    return overlap, min(overlap / (1 + cos + sin), narrowest / 2)


def _overlap_along(a: Box, b: Box, cos: float, sin: float) -> float:
    dx, dy = b.position[X] - a.position[X], b.position[Y] - a.position[Y]
    along = (a.size[X] + cos * b.size[X] + sin * b.size[Y]) / 2 - abs(dx * a.cos + dy * a.sin)
    across = (a.size[Y] + sin * b.size[X] + cos * b.size[Y]) / 2 - abs(dy * a.cos - dx * a.sin)
    return float(min(along, across))


def _add_arc(net: Network, upper: int, lower: int, inset: float) -> None:
    k = net.nodes[net.state.trial].arcs
    net.nodes[net.state.trial].arcs += 1
    arc, above, below = net.arcs[k], net.nodes[upper], net.nodes[lower]
    arc.upper, arc.lower, arc.z, arc.inset = upper, lower, above.low[Z], inset
    arc.before_at_upper, arc.before_at_lower = above.last_arc, below.last_arc
    above.last_arc = below.last_arc = k
    arc.sides, arc.row = 0, NONE
    _cut(arc, net.boxes[upper])
    if net.boxes[lower].size[X] < ENDLESS:
        _cut(arc, net.boxes[lower])
    for flow in net.flows[:, k]:
        flow[0] = flow[1] = flow[2] = 0.0


def _cut(arc: Arc, box: Box) -> None:
    """Cut a patch down to a box's footprint."""
    nx, ny = box.cos, box.sin
    for turn in range(4):
        c = nx * box.position[X] + ny * box.position[Y] - box.size[turn % 2] / 2
        s = 0
        while s < arc.sides and (arc.nx[s] != nx or arc.ny[s] != ny):
            s += 1
        arc.nx[s], arc.ny[s], arc.c[s] = nx, ny, max(arc.c[s], c) if s < arc.sides else c
        arc.sides = max(arc.sides, s + 1)
        nx, ny = -ny, nx


def _choose_stem(net: Network, box: Box, node: Node) -> None:
    """Hang the box on trial from the support that is most nearly under it, if it has one."""
    node.parent, node.stem, best = ROOT, NONE, -np.inf
    for k in trial_arcs(net):
        arc, depth = net.arcs[k], np.inf
        if arc.upper == net.state.trial and arc.inset > net.state.band and not box.fixed:
            for s in range(arc.sides):
                inside = arc.nx[s] * node.weight[X] + arc.ny[s] * node.weight[Y] - arc.c[s]
                depth = min(depth, inside)
            if depth > best:
                node.parent, node.stem, best = in_tree(net, arc.lower), k, depth


def keep(net: Network) -> None:
    """Make the box on trial part of the network."""
    n = net.state.trial
    at = n - 1
    while at and net.nodes[net.by_x[at - 1]].low[X] >= net.nodes[n].low[X]:
        net.by_x[at] = net.by_x[at - 1]
        at -= 1
    net.by_x[at], net.state.trial = n, n + 1
    net.nodes[n + 1].arcs = net.nodes[n].arcs


def unlink(net: Network) -> None:
    """Take away the arcs of the box that was on trial."""
    node = net.nodes[net.state.trial]
    while node.arcs > net.nodes[net.state.trial - 1].arcs:
        node.arcs -= 1
        arc = net.arcs[node.arcs]
        net.nodes[arc.upper].last_arc = arc.before_at_upper
        net.nodes[arc.lower].last_arc = arc.before_at_lower


def has_room(net: Network) -> bool:
    """Tell whether one more box fits in the arrays, even if it touches all the others."""
    n = net.state.trial
    return bool(n + 1 < len(net.nodes) and net.nodes[n - 1].arcs + n < len(net.arcs))


def trial_arcs(net: Network) -> range:
    return range(net.nodes[net.state.trial - 1].arcs, net.nodes[net.state.trial].arcs)


def in_tree(net: Network, i: int) -> int:
    """Return a node as it counts in the tree, where all that is fixed is the root."""
    return ROOT if net.boxes[i].fixed else i
