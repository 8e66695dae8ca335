"""A standing stack as a network in arrays, and the kernels that join one more box to it.

A *node* is a box and an *arc* is a patch. The *flow* on an arc is the force that it carries with
that force's moments about the origin, (f, f·x, f·y). Each free node has one arc as its *stem*, and
the stems form a tree whose root is all that is fixed. A node comes after the node under its stem.

A stack may have to hold under several gravities, or *ways*. They share all but their flows, and
each sees the patches and the centres of mass where their shadows fall.

The box on trial is written behind the last node, and its arcs behind the last arc.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.stack.block import THINNEST_SHARE, TYPICAL_SHARE
from rules.stack.tolerances import MARGINAL, NOISE

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

ROOT = -1

# The columns of a box.
COLUMNS = 13
X, Y, Z, LENGTH, WIDTH, HEIGHT, MASS, COS, SIN, COM_X, COM_Y, COM_Z, FIXED = range(COLUMNS)

# The columns of `links`, for a node, and of `ends`, for an arc.
PARENT, STEM, LAST_ARC, IS_FIXED = range(4)
UPPER, LOWER, SIDES, BEFORE_AT_UPPER, BEFORE_AT_LOWER = range(5)  # A node's arcs form a chain.

# The entries of `measures`. Those of the box on trial are for the stack with that box in it.
SMALLEST, THINNEST, BELOW_MEDIAN, ABOVE_MEDIAN, MEDIAN, GIVEN_TOLERANCE = range(6)
WIDEST_CLOSED, NARROWEST_OPEN = 6, 7  # The network holds for any tolerance between these gaps.
TRIAL_CLOSED, TRIAL_OPEN, TRIAL_SIDE, TRIAL_BAND = 8, 9, 10, 11
ROOM_X, ROOM_Y, ROOM_Z = 12, 13, 14  # The container, or 0.
LONGEST = 15  # The longest that a node is along x.
LEAN_X, LEAN_Y = 16, 17  # Of gravity. Patches and centres of mass are seen along it.
LEAST_BAND = 18  # A margin that is wanted, if that is more than the marginal band.

# The entries of `counts`.
NODES, ARCS, TRIAL_ARCS, ENDLESS_GROUND, TOUCHED, WAY = range(6)

NO, YES, UNDECIDED = range(3)


class Network(NamedTuple):
    counts: Integers
    measures: Floats
    ways: Floats  # What each adds to the lean. The first is 0, and is tried only if it is alone.
    boxes: Floats
    bounds: Floats  # Min and max of x, then y, then z.
    by_x: Integers  # The nodes in the order of their least x.
    links: Integers
    ends: Integers
    # Of each patch, up to eight: nx, ny and each way's c. A point is nx·x + ny·y − c inside.
    sides: Floats
    insets: Floats  # At which each patch vanishes.
    flows: Floats  # By way, then by arc.
    listed: Integers  # Scratch, for nodes.
    moves: NDArray[np.uint8]  # Scratch, by node. It is 0 between calls.
    motions: Floats  # Scratch, by node.
    changes: Floats  # Scratch, by arc.
    rows: Integers  # Scratch, by arc. It is -1 between calls.


def empty(nodes: int, arcs: int, ways: int) -> Network:
    def floats(*shape: int) -> Floats:
        return np.zeros(shape)

    return Network(
        np.zeros(6, np.int64),
        floats(19),
        floats(ways, 2),
        floats(nodes, COLUMNS),
        floats(nodes, 6),
        np.zeros(nodes, np.int64),
        np.zeros((nodes, 4), np.int64),
        np.zeros((arcs, 5), np.int64),
        floats(arcs, 8, 2 + ways),
        floats(arcs),
        floats(ways, arcs, 3),
        np.zeros(nodes, np.int64),
        np.zeros(nodes, np.uint8),
        floats(nodes, 3),
        floats(arcs, 3),
        np.full(arcs, -1, np.int64),
    )


def has_room(net: Network) -> bool:
    """Tell whether one more box fits in the arrays, even if it touches all the others."""
    nodes = net.counts[NODES]
    return bool(nodes < len(net.boxes) and net.counts[ARCS] + nodes < len(net.ends))


def with_room(net: Network) -> Network:
    if has_room(net):
        return net
    nodes, arcs = net.counts[NODES] + 1, net.counts[ARCS] + net.counts[NODES] + 1
    larger = empty(max(2 * nodes, len(net.boxes)), max(2 * arcs, len(net.ends)), len(net.ways))
    copy_into(larger, net)
    return larger


def copy_into(larger: Iterable[NDArray[Any]], arrays: Iterable[NDArray[Any]]) -> None:
    for new, old in zip(larger, arrays, strict=True):
        new[tuple(map(slice, old.shape))] = old


def tolerance_with(net: Network) -> float:
    """Set the band for the stack with the box on trial, and return its tolerance."""
    box, measures = net.boxes[net.counts[NODES]], net.measures
    own = min(box[LENGTH], box[WIDTH], box[HEIGHT])
    side = min(own, measures[SMALLEST])
    measures[TRIAL_SIDE] = side
    measures[TRIAL_BAND] = max((MARGINAL - NOISE) * side, measures[LEAST_BAND])
    tolerance: float = measures[GIVEN_TOLERANCE]
    if tolerance < 0:
        median = min(max(own, measures[BELOW_MEDIAN]), measures[ABOVE_MEDIAN])
        median = (measures[MEDIAN] or own) if box[FIXED] else median
        tolerance = min(
            TYPICAL_SHARE * median, THINNEST_SHARE * min(box[HEIGHT], measures[THINNEST])
        )
    return float(tolerance + NOISE * side)


def join(net: Network, tolerance: float) -> bool:
    """Find the arcs of the box on trial, and tell whether it keeps clear of all else."""
    n, bounds, measures = net.counts[NODES], net.bounds, net.measures
    box = net.boxes[n]
    cos, sin = abs(box[COS]), abs(box[SIN])
    a, b = (cos * box[LENGTH] + sin * box[WIDTH]) / 2, (sin * box[LENGTH] + cos * box[WIDTH]) / 2
    x0, x1, y0, y1 = box[X] - a, box[X] + a, box[Y] - b, box[Y] + b
    bottom, top = box[Z] - box[HEIGHT] / 2, box[Z] + box[HEIGHT] / 2
    bounds[n, 0], bounds[n, 1], bounds[n, 2], bounds[n, 3] = x0, x1, y0, y1
    bounds[n, 4], bounds[n, 5] = bottom, top
    unlink(net)
    net.links[n, LAST_ARC] = -1
    net.links[n, IS_FIXED] = box[FIXED] != 0
    measures[TRIAL_CLOSED], measures[TRIAL_OPEN] = measures[WIDEST_CLOSED], measures[NARROWEST_OPEN]
    clear = True
    if not box[FIXED]:
        if measures[ROOM_Z]:
            past = max(x1 - measures[ROOM_X], y1 - measures[ROOM_Y], top - measures[ROOM_Z])
            clear = max(past, -x0, -y0) <= tolerance
        if net.counts[ENDLESS_GROUND]:
            clear = clear and bottom >= -tolerance
            _meet(net, n, ROOT, abs(bottom), tolerance, min(box[LENGTH], box[WIDTH]) / 2)
    # No default tolerance can exceed this, so wider gaps need not be remembered.
    reach = max(tolerance, 0.5 * box[HEIGHT])
    for i in net.listed[: _near(net, x0, x1, y0, y1, bottom - reach, top + reach)]:
        if not (box[FIXED] and net.links[i, IS_FIXED]):
            under, above = bottom - bounds[i, 5], bounds[i, 4] - top
            overlap, inset = _shared(box, net.boxes[i])
            clear = clear and min(overlap, -max(under, above)) <= tolerance
            if inset > 0:
                upper, lower = (n, i) if under > above else (i, n)
                _meet(net, upper, lower, abs(max(under, above)), tolerance, inset)
    return clear


def _near(net: Network, x0: float, x1: float, y0: float, y1: float, z0: float, z1: float) -> int:
    """List the nodes whose bounds meet those given, and return how many there are."""
    n, bounds, order = net.counts[NODES], net.bounds, net.by_x
    start = count = min(1 - net.counts[ENDLESS_GROUND], n)
    end, net.listed[0] = n, 0  # A deck is node 0 and first in order. It is too long to search by.
    while start < end:
        middle = (start + end) // 2
        if bounds[order[middle], 0] < x0 - net.measures[LONGEST]:
            start = middle + 1
        else:
            end = middle
    for i in order[start:n]:
        b = bounds[i]
        if b[0] >= x1:
            break
        net.listed[count] = i  # Kept only if the count goes up. A branch here would cost more.
        count += (b[1] > x0) & (b[2] < y1) & (b[3] > y0) & (b[4] <= z1) & (b[5] >= z0)
    return int(count)


def keep(net: Network) -> None:
    """Make the box on trial part of the network."""
    n, measures = net.counts[NODES], net.measures
    measures[SMALLEST] = measures[TRIAL_SIDE]
    measures[THINNEST] = min(measures[THINNEST], net.boxes[n, HEIGHT])
    measures[WIDEST_CLOSED], measures[NARROWEST_OPEN] = measures[TRIAL_CLOSED], measures[TRIAL_OPEN]
    measures[LONGEST] = max(measures[LONGEST], net.bounds[n, 1] - net.bounds[n, 0])
    at = n
    while at and net.bounds[net.by_x[at - 1], 0] >= net.bounds[n, 0]:
        net.by_x[at] = net.by_x[at - 1]
        at -= 1
    net.by_x[at] = n
    net.counts[NODES], net.counts[ARCS] = n + 1, net.counts[TRIAL_ARCS]


def unlink(net: Network) -> None:
    """Take the arcs that were on trial out of their nodes' chains."""
    for k in range(net.counts[TRIAL_ARCS] - 1, net.counts[ARCS] - 1, -1):
        net.links[net.ends[k, UPPER], LAST_ARC] = net.ends[k, BEFORE_AT_UPPER]
        if net.ends[k, LOWER] != ROOT:
            net.links[net.ends[k, LOWER], LAST_ARC] = net.ends[k, BEFORE_AT_LOWER]
    net.counts[TRIAL_ARCS] = net.counts[ARCS]


def arc_before(net: Network, k: int, node: int) -> int:
    """Return the next arc in a node's chain, or -1."""
    return int(net.ends[k, BEFORE_AT_UPPER if net.ends[k, UPPER] == node else BEFORE_AT_LOWER])


def _shared(a: Floats, b: Floats) -> tuple[float, float]:
    """Return how far two footprints overlap, and how far their sides move in before they part."""
    cos, sin = abs(a[COS] * b[COS] + a[SIN] * b[SIN]), abs(a[COS] * b[SIN] - a[SIN] * b[COS])
    overlap = min(_overlap_along(a, b, cos, sin), _overlap_along(b, a, cos, sin))
    return overlap, overlap / (1 + cos + sin)


def _overlap_along(a: Floats, b: Floats, cos: float, sin: float) -> float:
    dx, dy = b[X] - a[X], b[Y] - a[Y]
    along = (a[LENGTH] + cos * b[LENGTH] + sin * b[WIDTH]) / 2 - abs(dx * a[COS] + dy * a[SIN])
    across = (a[WIDTH] + sin * b[LENGTH] + cos * b[WIDTH]) / 2 - abs(dy * a[COS] - dx * a[SIN])
    return float(min(along, across))


def _meet(net: Network, upper: int, lower: int, gap: float, tolerance: float, inset: float) -> None:
    """Add an arc between two faces that are one over the other, if the gap is narrow enough."""
    if gap > tolerance:
        net.measures[TRIAL_OPEN] = min(net.measures[TRIAL_OPEN], gap)
        return
    net.measures[TRIAL_CLOSED] = max(net.measures[TRIAL_CLOSED], gap)
    k = net.counts[TRIAL_ARCS]
    net.counts[TRIAL_ARCS] += 1
    count = _outline(net.boxes[upper], net.sides[k], 0)
    if lower != ROOT:
        count = _outline(net.boxes[lower], net.sides[k], count)
    x, y = net.measures[LEAN_X], net.measures[LEAN_Y]
    z = net.bounds[upper, 4]
    if x or y or len(net.ways) > 1:
        for side in net.sides[k, :count]:
            side[2] += (side[0] * x + side[1] * y) * z
            for way in range(1, len(net.ways)):
                side[2 + way] = (
                    side[2] + (side[0] * net.ways[way, 0] + side[1] * net.ways[way, 1]) * z
                )
    net.ends[k, UPPER], net.ends[k, LOWER], net.ends[k, SIDES] = upper, lower, count
    net.ends[k, BEFORE_AT_UPPER], net.links[upper, LAST_ARC] = net.links[upper, LAST_ARC], k
    if lower != ROOT:
        net.ends[k, BEFORE_AT_LOWER], net.links[lower, LAST_ARC] = net.links[lower, LAST_ARC], k
    net.insets[k] = inset
    for way in range(len(net.ways)):
        net.flows[way, k, 0] = net.flows[way, k, 1] = net.flows[way, k, 2] = 0.0


def _outline(box: Floats, sides: Floats, count: int) -> int:
    """Cut a patch down to a box's footprint, and return how many sides it then has."""
    nx, ny = box[COS], box[SIN]
    for turn in range(4):
        c = nx * box[X] + ny * box[Y] - box[WIDTH if turn % 2 else LENGTH] / 2
        at = 0
        while at < count and (sides[at, 0] != nx or sides[at, 1] != ny):
            at += 1
        sides[at, 0], sides[at, 1] = nx, ny
        sides[at, 2] = max(sides[at, 2], c) if at < count else c
        count = max(count, at + 1)
        nx, ny = -ny, nx
    return count


def choose_stem(net: Network) -> bool:
    """Hang the box on trial from the support that is most nearly under it. False if it has none."""
    n = net.counts[NODES]
    box, best = net.boxes[n], -np.inf
    net.links[n, PARENT] = net.links[n, STEM] = ROOT
    if box[FIXED]:
        return True
    for k in range(net.counts[ARCS], net.counts[TRIAL_ARCS]):
        if net.ends[k, UPPER] == n and net.insets[k] > net.measures[TRIAL_BAND]:
            depth = np.inf
            for s in range(net.ends[k, SIDES]):
                side = net.sides[k, s]
                depth = min(depth, side[0] * box[COM_X] + side[1] * box[COM_Y] - side[2])
            if depth > best:
                best, net.links[n, STEM] = depth, k
                net.links[n, PARENT] = node_of(net, net.ends[k, LOWER])
    return bool(net.links[n, STEM] != ROOT)


def node_of(net: Network, end: int) -> int:
    """Return an arc's end as it counts in the tree, where all that is fixed is the root."""
    return ROOT if end == ROOT or net.links[end, IS_FIXED] else end
