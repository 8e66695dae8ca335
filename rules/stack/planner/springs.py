"""Kernels that find what rests on each box of a stack, once it has one more.

Supports share a load as in the exact rule: there is a spring under each corner of each patch, as
stiff as its share of the area, which only pushes. A box sinks by a plane, a + b·x + c·y. How each
plane answers a force on any box is kept in one matrix. A box on trial hangs on its stem, and each
spring that then takes hold or lets go corrects that matrix by one vector.
"""

from typing import Annotated, NamedTuple

import numpy as np

from rules.stack.planner import NO, UNDECIDED, YES, network
from rules.stack.planner.network import NONE, ROOT, Arc, Box, Network, Packed, X, Y
from rules.stack.planner.records import Floats, Integers, Record, Records

_NOTHING = 1e-6  # A share of a stiffness that counts as none.
_SLIGHT = 1e-4  # Share of the new box's weight. A spring that is wrong by less is left as it is.
_ROUNDING = 4e-7  # Share of a limit, and of the new box's weight, by which a load may pass it.
_HASTY = 32  # Changes. After so many only the first wrong spring is changed, which stops cycles.
MOST_CHANGES = 256  # About ten are usual. A box that needs more is undecided.


class Spring(Record):
    upper: int
    lower: int
    x: float
    y: float
    stiffness: float
    pushes: bool


class Bearer(Record):
    limit: float
    load: float  # With the box on trial.
    springs: int  # How many there were, once this box had come.


class Trial(Record):
    origin: Annotated[Floats, float, 2]  # Of x and y, near the boxes, so that few digits are lost.
    own: Annotated[Floats, float, (3, 3)]  # How the box's plane yields on its stem.
    changes: int  # For each, the matrix loses vector × vector × weight.
    changed: Annotated[Integers, int, MOST_CHANGES]  # The spring.
    weights: Annotated[Floats, float, MOST_CHANGES]


class Bed(NamedTuple):
    """An array by plane has three entries for each node."""

    trial: Trial
    bearers: Records  # By node.
    springs: Records
    yields: Floats  # Plane by plane.
    sunk: Floats  # By plane,
    sinking: Floats  # and the same with the box on trial.
    vectors: Floats  # By change, and by plane.


def try_each(
    arrays: Packed, bed: Bed, boxes: Records, verdicts: Integers, room: float, adding: bool
) -> None:
    """Of the boxes that are allowed so far, refuse those that take a load over its limit.

    One that is no heavier than `room`, with nothing on top, cannot, which halves the time on a
    pallet. With `adding`, the springs stay as they were changed.
    """
    net = Network(arrays[0][0], *arrays[1:])
    for b in range(len(boxes)):
        if verdicts[b] != YES:
            continue
        mass, (_, same_arcs) = boxes[b].mass, network.join(net, boxes[b])
        if adding or mass > room or _is_under(net):
            _hang(net, bed, boxes[b])
            while _sweep(net, bed, mass * (_SLIGHT**2 if adding else _SLIGHT)):
                pass
            for bearer in bed.bearers[: net.state.trial]:
                if is_over(bearer.load, bearer.limit, mass):
                    verdicts[b] = NO
            if bed.trial.changes >= MOST_CHANGES - 1:
                verdicts[b] = UNDECIDED
            if not adding:
                change_back(bed, bed.trial.changed[: bed.trial.changes])
        if not same_arcs:
            verdicts[b] = UNDECIDED


def is_over(load: float, limit: float, mass: float) -> bool:
    return not load <= limit * (1 + _ROUNDING) + _ROUNDING * mass


def _is_under(net: Network) -> bool:
    under = False
    for k in network.trial_arcs(net):
        under |= net.arcs[k].lower == net.state.trial
    return under


def change_back(bed: Bed, changed: Integers) -> None:
    for p in changed:
        bed.springs[p].pushes = not bed.springs[p].pushes


def _hang(net: Network, bed: Bed, box: Box) -> None:
    """Let the box on trial weigh on its stem alone."""
    n, node, origin = net.state.trial, net.nodes[net.state.trial], bed.trial.origin
    count = first = bed.bearers[n - 1].springs
    for k in network.trial_arcs(net):
        count += _place_springs(net.arcs[k], bed.springs[count:], origin, k == node.stem)
    bed.bearers[n].springs, bed.trial.changes = count, 0
    _yield_on_stem(bed.trial, box, bed.springs[first:count])
    _answer(net, bed, bed.sinking, n, ROOT, node.weight[X] - origin[X], node.weight[Y] - origin[Y])
    for a in range(3):
        bed.sunk[3 * n + a] = bed.sunk[3 * node.parent + a]
    for at in range(3 * n + 3):
        bed.sinking[at] = bed.sunk[at] + box.mass * bed.sinking[at]


def _sweep(net: Network, bed: Bed, slight: float) -> bool:
    """Add up the loads, and change each spring that pulls, or is pressed and does not push.

    Tell whether any was changed.
    """
    trial, start = bed.trial, bed.trial.changes
    for bearer in bed.bearers[: net.state.trial + 1]:
        bearer.load = 0.0
    for p in range(bed.bearers[net.state.trial].springs - 1, -1, -1):
        spring = bed.springs[p]
        force = spring.stiffness * _pressed(spring, bed.sinking)
        bed.bearers[spring.lower].load += force * spring.pushes
        if force * (1 - 2 * spring.pushes) > slight and trial.changes < MOST_CHANGES - 1:
            _change(net, bed, p)
            if trial.changes > max(start, _HASTY):
                break
    return trial.changes > start


def _change(net: Network, bed: Bed, p: int) -> None:
    """Let a spring take hold or go. If that would set something adrift, another must catch it."""
    give, stiffness = _respond(net, bed, p), bed.springs[p].stiffness
    if bed.springs[p].pushes and stiffness * give > 1 - _NOTHING:
        soonest, catcher = np.inf, NONE
        for q in range(bed.bearers[net.state.trial].springs):
            other = bed.springs[q]
            if not other.pushes and other.stiffness > _NOTHING * stiffness:
                rate = -_pressed(other, bed.vectors[bed.trial.changes])
                if rate > _NOTHING * give and -_pressed(other, bed.sinking) / rate < soonest:
                    soonest, catcher = -_pressed(other, bed.sinking) / rate, q
        if catcher == NONE:  # The stack falls. The spring holds it until a later box does.
            return
        _switch(net, bed, catcher, _respond(net, bed, catcher))
        give = _respond(net, bed, p)
    _switch(net, bed, p, give)


def _respond(net: Network, bed: Bed, p: int) -> float:
    """Write the vector for a unit force across a spring, and return how far the spring gives."""
    vector, spring = bed.vectors[bed.trial.changes], bed.springs[p]
    _answer(net, bed, vector, spring.upper, spring.lower, spring.x, spring.y)
    for change in range(bed.trial.changes):
        _correct(net, bed, vector, change, _pressed(spring, bed.vectors[change]))
    return _pressed(spring, vector)


def _switch(net: Network, bed: Bed, p: int, give: float) -> None:
    """The formula of Sherman and Morrison."""
    trial, spring = bed.trial, bed.springs[p]
    trial.weights[trial.changes] = 1 / (give + (1 - 2 * spring.pushes) / spring.stiffness)
    _correct(net, bed, bed.sinking, trial.changes, _pressed(spring, bed.sinking))
    trial.changed[trial.changes], spring.pushes = p, not spring.pushes
    trial.changes += 1


def _correct(net: Network, bed: Bed, planes: Floats, change: int, pressed: float) -> None:
    vector, times = bed.vectors[change], bed.trial.weights[change] * pressed
    for at in range(3 * net.state.trial + 3):
        planes[at] -= times * vector[at]


def _answer(
    net: Network, bed: Bed, planes: Floats, upper: int, lower: int, x: float, y: float
) -> None:
    """Write how the planes answer a unit force down on `upper` and up on `lower`."""
    n, parent, own = net.state.trial, net.nodes[net.state.trial].parent, bed.trial.own
    pushed, lifted = parent if upper == n else upper, parent if lower == n else lower
    for at in range(3 * n):
        planes[at] = 0.0
    for a in range(3 * (pushed != lifted)):
        arm, down, up = (1.0, x, y)[a], bed.yields[3 * pushed + a], bed.yields[3 * lifted + a]
        for at in range(3 * n):
            planes[at] += arm * (down[at] - up[at])
    force = int(upper == n) - int(lower == n)
    for a in range(3):
        yielded = own[a, 0] + own[a, 1] * x + own[a, 2] * y
        planes[3 * n + a] = planes[3 * parent + a] + force * yielded


def _pressed(spring: Spring, planes: Floats) -> float:
    i, j = 3 * spring.upper, 3 * spring.lower
    along, across = planes[i + 1] - planes[j + 1], planes[i + 2] - planes[j + 2]
    return float(planes[i] - planes[j] + along * spring.x + across * spring.y)


def _place_springs(arc: Arc, springs: Records, origin: Floats, pushing: bool) -> int:
    """Cut each side of a patch by the others, and put a spring where what is left of it starts."""
    count, area = 0, 0.0
    for s in range(arc.sides):
        nx, ny, start, end = arc.nx[s], arc.ny[s], -np.inf, np.inf
        c = arc.c[s] - nx * origin[X] - ny * origin[Y]
        for t in range(arc.sides):
            rate = arc.nx[t] * ny - arc.ny[t] * nx
            short = arc.c[t] - arc.nx[t] * (c * nx + origin[X]) - arc.ny[t] * (c * ny + origin[Y])
            if rate > 1e-12:
                start = max(start, short / rate)
            elif rate < -1e-12:
                end = min(end, short / rate)
            elif t != s and short > 1e-12 * abs(c):
                end = -np.inf
        if end > start:
            spring = springs[count]
            spring.upper, spring.lower, spring.pushes = arc.upper, arc.lower, pushing
            spring.x, spring.y = c * nx + start * ny, c * ny - start * nx
            count, area = count + 1, area - c * (end - start) / 2
    for spring in springs[:count]:
        spring.stiffness = area / count
    return count


def _yield_on_stem(trial: Trial, box: Box, springs: Records) -> None:
    """Invert the stiffness of the springs that push. A box with none rests on very soft ones."""
    k = x = y = xx = xy = yy = 0.0
    for spring in springs:
        pushing = spring.stiffness * spring.pushes
        k, x, y = k + pushing, x + pushing * spring.x, y + pushing * spring.y
    if k:
        x, y = x / k, y / k
    else:
        k = _NOTHING * box.size[X] * box.size[Y]
        x, y = box.position[X] - trial.origin[X], box.position[Y] - trial.origin[Y]
        xx, yy = k * box.size[X] ** 2, k * box.size[Y] ** 2
    for spring in springs:
        pushing, u, v = spring.stiffness * spring.pushes, spring.x - x, spring.y - y
        xx, xy, yy = xx + pushing * u * u, xy + pushing * u * v, yy + pushing * v * v
    us, vs = (-x, 1.0, 0.0), (-y, 0.0, 1.0)
    for a in range(3):
        for b in range(3):
            turn = yy * us[a] * us[b] - xy * (us[a] * vs[b] + vs[a] * us[b]) + xx * vs[a] * vs[b]
            trial.own[a, b] = 0.0 if box.fixed else (a + b == 0) / k + turn / (xx * yy - xy * xy)
