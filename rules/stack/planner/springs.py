"""Kernels that find what rests on each box of a stack, once it has one more.

Supports share a load as in the exact rule: there is a spring under each corner of each patch, as
stiff as its share of the area, which only pushes. A box sinks by a plane, a + b·x + c·y. How each
plane answers a force on any box is kept in one matrix. A box on trial hangs on its stem, and each
spring that then takes hold or lets go corrects that matrix by one vector.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.stack.planner import network as nw
from rules.stack.planner.network import Floats, Integers, Network

_NONE = 1e-6  # A share of a stiffness that counts as none.
_SLIGHT = 1e-4  # Share of the new box's weight. A spring that is wrong by less is left as it is.
_ROUNDING = 4e-7  # Share of a limit, and of the new box's weight, by which a load may pass it.
_HASTY = 32  # Changes. After so many only the first wrong spring is changed, which stops cycles.
MOST_CHANGES = 256  # About ten are usual. A box that needs more is refused.

X, Y, STIFFNESS, PUSHES = range(4)  # The columns of a spring.


class Springs(NamedTuple):
    """Arrays by node start with the ground, and those by plane have three entries for each."""

    yields: Floats  # Plane by plane.
    sunk: Floats  # By plane.
    limits: Floats  # By node.
    corners: (
        Floats  # By arc: a spring for each side. One that is no edge of the patch has no stiffness.
    )
    origin: Floats  # Of x and y, near the boxes, so that few digits are lost.
    # Of the box on trial.
    own: Floats  # How its plane yields on its stem.
    trial: Floats  # What `sunk` would be,
    loads: Floats  # and the load on each node.
    vectors: Floats  # By change of a spring. The matrix loses vector × vector × weight.
    weights: Floats
    changed: Integers  # The arc and the side.


def empty(nodes: int, arcs: int) -> Springs:
    planes = 3 * nodes
    return Springs(
        yields=np.zeros((planes, planes)),
        sunk=np.zeros(planes),
        limits=np.full(nodes, math.inf),
        corners=np.zeros((arcs, 8, 4)),
        origin=np.zeros(2),
        own=np.zeros((3, 3)),
        trial=np.zeros(planes),
        loads=np.zeros(nodes),
        vectors=np.zeros((MOST_CHANGES, planes)),
        weights=np.zeros(MOST_CHANGES),
        changed=np.zeros((MOST_CHANGES, 2), np.int64),
    )


def try_each(
    net: Network, s: Springs, boxes: Floats, allowed: NDArray[np.bool_], room: float, adding: bool
) -> int:
    """Of the boxes that are allowed so far, refuse those that take a load over its limit.

    One that is no heavier than `room`, with nothing on top, cannot. With `adding`, the springs stay
    as they were changed. Returns how many were.
    """
    count, n = 0, net.counts[nw.NODES]
    for b in range(len(boxes)):
        if not allowed[b]:
            continue
        for column in range(nw.COLUMNS):
            net.boxes[n, column] = boxes[b, column]
        nw.join(net, nw.tolerance_with(net))
        mass = boxes[b, nw.MASS]
        if adding or mass > room or _is_under(net):
            count = _hang(net, s, mass * (_SLIGHT**2 if adding else _SLIGHT))
            allowed[b] = count < MOST_CHANGES - 1
            for node in range(n + 1):
                allowed[b] &= s.loads[node] <= s.limits[node] * (1 + _ROUNDING) + _ROUNDING * mass
            if not adding:
                change_back(s, s.changed[:count])
    return count


def _is_under(net: Network) -> bool:
    for k in range(net.counts[nw.ARCS], net.counts[nw.TRIAL_ARCS]):
        if net.ends[k, nw.LOWER] == net.counts[nw.NODES]:
            return True
    return False


def change_back(s: Springs, changed: Integers) -> None:
    for p in range(len(changed)):
        spring = s.corners[changed[p, 0], changed[p, 1]]
        spring[PUSHES] = 1 - spring[PUSHES]


def _hang(net: Network, s: Springs, slight: float) -> int:
    """Find the loads with the box on trial. Return how many springs were changed for it."""
    nw.choose_stem(net)
    n = net.counts[nw.NODES]
    box, stem = net.boxes[n], net.links[n, nw.STEM]
    for k in range(net.counts[nw.ARCS], net.counts[nw.TRIAL_ARCS]):
        _place_springs(net, s, k, k == stem)
    _yield_on_stem(s, box, stem, net.ends[max(stem, 0), nw.SIDES])
    _answer(net, s, s.trial, n, nw.ROOT, box[nw.COM_X] - s.origin[0], box[nw.COM_Y] - s.origin[1])
    parent = 3 * net.links[n, nw.PARENT] + 3
    for a in range(3):
        s.sunk[3 * n + 3 + a] = s.sunk[parent + a]
    for at in range(3 * n + 6):
        s.trial[at] = s.sunk[at] + box[nw.MASS] * s.trial[at]
    count, before = n - n, -1  # A literal 0 would have Numba compile the callees twice.
    while before < count:
        before = count
        count = _sweep(net, s, count, slight)
    return int(count)


def _sweep(net: Network, s: Springs, count: int, slight: float) -> int:
    """Add up the loads, and change each spring that pulls, or is pressed and does not push."""
    for node in range(net.counts[nw.NODES] + 2):
        s.loads[node] = 0.0
    for k in range(net.counts[nw.TRIAL_ARCS] - 1, -1, -1):
        i, j, load = 3 * net.ends[k, nw.UPPER] + 3, 3 * net.ends[k, nw.LOWER] + 3, 0.0
        for side in range(net.ends[k, nw.SIDES]):
            spring = s.corners[k, side]
            force = spring[STIFFNESS] * _apart(s.trial, i, j, spring[X], spring[Y])
            load += force * spring[PUSHES]
            if force * (1 - 2 * spring[PUSHES]) > slight and count < MOST_CHANGES - 1:
                before, count = count, _change(net, s, count, k, side)
                if count > max(before, _HASTY):
                    return count
        s.loads[net.ends[k, nw.LOWER] + 1] += load
    return count


def _change(net: Network, s: Springs, count: int, k: int, side: int) -> int:
    """Let a spring take hold or go. If that would set something adrift, another must catch it."""
    give, stiffness = _respond(net, s, count, k, side), s.corners[k, side, STIFFNESS]
    if s.corners[k, side, PUSHES] and stiffness * give > 1 - _NONE:
        soonest, arc, corner = np.inf, -1, 0
        for j in range(net.counts[nw.TRIAL_ARCS]):
            for i in range(net.ends[j, nw.SIDES]):
                rate = -_pressed(net, s, s.vectors[count], j, i)
                time = -_pressed(net, s, s.trial, j, i) / max(rate, _NONE * give)
                slack = (
                    not s.corners[j, i, PUSHES] and s.corners[j, i, STIFFNESS] > _NONE * stiffness
                )
                if slack and rate > _NONE * give and time < soonest:
                    soonest, arc, corner = time, j, i
        if arc < 0:  # The stack falls. The spring holds it until a later box does.
            return count
        _switch(net, s, count, arc, corner, _respond(net, s, count, arc, corner))
        count += 1
        give = _respond(net, s, count, k, side)
    _switch(net, s, count, k, side, give)
    return count + 1


def _respond(net: Network, s: Springs, count: int, k: int, side: int) -> float:
    """Write the vector for a unit force across a spring, and return how far the spring gives."""
    vector, x, y = s.vectors[count], s.corners[k, side, X], s.corners[k, side, Y]
    _answer(net, s, vector, net.ends[k, nw.UPPER], net.ends[k, nw.LOWER], x, y)
    for p in range(count):
        _add(net, vector, s.vectors[p], -s.weights[p] * _pressed(net, s, s.vectors[p], k, side))
    return _pressed(net, s, vector, k, side)


def _switch(net: Network, s: Springs, count: int, k: int, side: int, give: float) -> None:
    """The formula of Sherman and Morrison."""
    spring = s.corners[k, side]
    s.weights[count] = 1 / (give + (1 - 2 * spring[PUSHES]) / spring[STIFFNESS])
    _add(net, s.trial, s.vectors[count], -s.weights[count] * _pressed(net, s, s.trial, k, side))
    s.changed[count, 0], s.changed[count, 1], spring[PUSHES] = k, side, 1 - spring[PUSHES]


def _answer(
    net: Network, s: Springs, planes: Floats, upper: int, lower: int, x: float, y: float
) -> None:
    """Write how the planes answer a unit force down on `upper` and up on `lower`."""
    n = net.counts[nw.NODES]
    own, parent = 3 * n + 3, 3 * net.links[n, nw.PARENT] + 3
    pushed = parent if upper == n else 3 * upper + 3
    lifted = parent if lower == n else 3 * lower + 3
    for at in range(own):
        planes[at] = 0.0
    for a in range(3 * (pushed != lifted)):
        arm, down, up = (1.0, x, y)[a], s.yields[pushed + a], s.yields[lifted + a]
        for at in range(own):
            planes[at] += arm * (down[at] - up[at])
    force = int(upper == n) - int(lower == n)
    for a in range(3):
        planes[own + a] = planes[parent + a] + force * (
            s.own[a, 0] + s.own[a, 1] * x + s.own[a, 2] * y
        )


def _pressed(net: Network, s: Springs, planes: Floats, k: int, side: int) -> float:
    i, j = 3 * net.ends[k, nw.UPPER] + 3, 3 * net.ends[k, nw.LOWER] + 3
    return _apart(planes, i, j, s.corners[k, side, X], s.corners[k, side, Y])


def _apart(planes: Floats, i: int, j: int, x: float, y: float) -> float:
    along, across = planes[i + 1] - planes[j + 1], planes[i + 2] - planes[j + 2]
    return float(planes[i] - planes[j] + along * x + across * y)


def _add(net: Network, to: Floats, vector: Floats, times: float) -> None:
    for at in range(3 * net.counts[nw.NODES] + 6):
        to[at] += times * vector[at]


def _place_springs(net: Network, s: Springs, k: int, pushing: bool) -> None:
    """Cut each side of a patch by the others, and put a spring where what is left of it starts."""
    count, area, corners = net.ends[k, nw.SIDES], 0.0, 0
    for i in range(count):
        nx, ny = net.sides[k, i, 0], net.sides[k, i, 1]
        c = net.sides[k, i, 2] - nx * s.origin[0] - ny * s.origin[1]
        start, end = -np.inf, np.inf
        for other in net.sides[k, :count]:
            rate = other[0] * ny - other[1] * nx
            short = other[2] - other[0] * (c * nx + s.origin[0]) - other[1] * (c * ny + s.origin[1])
            if abs(rate) > 1e-12:
                start, end = (
                    (max(start, short / rate), end) if rate > 0 else (start, min(end, short / rate))
                )
            elif short > 1e-12 * abs(c):
                end = -np.inf
        spring, edge = s.corners[k, i], end > start
        spring[X], spring[Y], spring[STIFFNESS] = c * nx + start * ny, c * ny - start * nx, edge
        if edge:
            area, corners = area - c * (end - start) / 2, corners + 1
    for spring in s.corners[k, :count]:
        spring[STIFFNESS] *= area / max(corners, 1)
        spring[PUSHES] = pushing


def _yield_on_stem(s: Springs, box: Floats, stem: int, count: int) -> None:
    """Invert the stem's stiffness. A box that has none rests on slack springs, or is fixed."""
    k = _NONE * box[nw.LENGTH] * box[nw.WIDTH]
    x, y = box[nw.X] - s.origin[0], box[nw.Y] - s.origin[1]
    xx, xy, yy = k * box[nw.LENGTH] ** 2, 0.0, k * box[nw.WIDTH] ** 2
    if stem != nw.ROOT:
        k = x = y = xx = yy = 0.0
        for spring in s.corners[stem, :count]:
            k, x, y = (
                k + spring[STIFFNESS],
                x + spring[STIFFNESS] * spring[X],
                y + spring[STIFFNESS] * spring[Y],
            )
        x, y = x / k, y / k
        for spring in s.corners[stem, :count]:
            u, v = spring[X] - x, spring[Y] - y
            xx, xy, yy = (
                xx + spring[STIFFNESS] * u * u,
                xy + spring[STIFFNESS] * u * v,
                yy + spring[STIFFNESS] * v * v,
            )
    us, vs, free = (-x, 1.0, 0.0), (-y, 0.0, 1.0), 1 - box[nw.FIXED]
    for a in range(3):
        for b in range(3):
            turn = yy * us[a] * us[b] - xy * (us[a] * vs[b] + vs[a] * us[b]) + xx * vs[a] * vs[b]
            s.own[a, b] = free * ((a + b == 0) / k + turn / (xx * yy - xy * xy))
