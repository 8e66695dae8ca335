"""What Newton's method does at each contact point. These are kernels.

A point is a one-sided spring: its force and its slack are 0 or more, and an interior-point method
brings their product down toward zero. Its friction is μ × force × u / √(u² + ε²) for a slip u. That
last factor is a variable of its own, as in Chan, Golub and Mulet (1999), since Newton's method on
the smoothed law alone diverges.

Friction depends on the normal force and not the reverse, so the matrix is not symmetric. A
symmetric one, with the force of the iteration before, goes round in circles in a wedge or a dome.

Each function takes the table, and either one point's index or a slice for all of them.
"""

from typing import Any, NamedTuple

import numpy as np

# Rows of the table. First what is given: the gap, the spring's compliance, the coefficient of
# friction, a guess at the force, the weight of the lighter part, and the least product to reach.
OPENING, COMPLIANCE, FRICTION, GUESS, WEIGHT, FLOOR = range(6)
# The state. The gap and the slip are those after the motion so far.
GAP, SLIP_U, SLIP_V, SLACK, FORCE, ALONG_U, ALONG_V, INVERSE = range(6, 14)
# The linear law: the force is NORMAL and SHEAR, less the stiffness K times a further motion.
NORMAL, SHEAR_U, SHEAR_V, K_NN, K_UN, K_VN, K_UU, K_UV, K_VV = range(14, 23)
# That further motion: along the normal, and along both tangents.
MOVE, MOVE_U, MOVE_V = range(23, 26)
ROWS = 26

# Shares that one iteration must leave: of a slack, and of the room in a friction cone.
_KEPT, _KEPT_IN_CONE = 0.005, 0.1


class Settings(NamedTuple):
    barrier: float  # The product of force and slack to aim for, over the guess at the force.
    smoothing: float  # ε
    coupling: float  # The share that the matrix has of how friction depends on the normal force.
    sliding: float  # A slip from which a point must use all of its friction.
    kept: float  # The share of a force that one iteration must leave.


class Progress(NamedTuple):
    share: float  # Of Newton's step that was taken.
    barrier: float  # The highest that is left above the floor.
    error: float  # The largest share by which a point's force breaks Coulomb's law.


def linearise(table: Any, i: Any, barrier: float, smoothing: float, coupling: float) -> None:
    force, compliance = table[FORCE][i], table[COMPLIANCE][i]
    yielding = 1 / (table[SLACK][i] + compliance * force)
    product = barrier * table[GUESS][i] + table[FLOOR][i]
    more = (product - force * (table[GAP][i] + compliance * force)) * yielding
    u, v, a, b = table[SLIP_U][i], table[SLIP_V][i], table[ALONG_U][i], table[ALONG_V][i]
    inverse, friction = 1 / np.sqrt(u * u + v * v + smoothing * smoothing), table[FRICTION][i]
    normal, shear = force * yielding, friction * force * inverse
    table[INVERSE][i], friction = inverse, coupling * friction
    table[NORMAL][i] = force + more
    table[SHEAR_U][i] = -shear * u - friction * a * more
    table[SHEAR_V][i] = -shear * v - friction * b * more
    table[K_NN][i] = normal
    table[K_UN][i] = -friction * a * normal
    table[K_VN][i] = -friction * b * normal
    table[K_UU][i] = shear * (1 - a * u * inverse)
    table[K_UV][i] = -shear * (a * v + b * u) * inverse / 2
    table[K_VV][i] = shear * (1 - b * v * inverse)


def respond(table: Any, i: Any) -> Any:
    """Apply the linear law to the further motion. Return the share of the slack that it uses."""
    dn, du, dv = table[MOVE][i], table[MOVE_U][i], table[MOVE_V][i]
    table[NORMAL][i] -= table[K_NN][i] * dn
    table[SHEAR_U][i] -= table[K_UN][i] * dn + table[K_UU][i] * du + table[K_UV][i] * dv
    table[SHEAR_V][i] -= table[K_VN][i] * dn + table[K_UV][i] * du + table[K_VV][i] * dv
    return 1 - (table[GAP][i] + dn + table[COMPLIANCE][i] * table[NORMAL][i]) / table[SLACK][i]


def share_of(used: float) -> float:
    """Return how much of a step to take, if all of it would use so much of some point's slack.

    A short one is made up to four times as long, or the worst of many points would set the pace of
    all. The few points that it then overruns are put right by the next.
    """
    share = min(1.0, (1 - _KEPT) / max(used, 0.5))
    return max(share, min(4 * share, 0.8))


def advance(table: Any, i: Any, share: float, kept: float) -> None:
    """Take a share of the further motion."""
    force, wanted, dn = table[FORCE][i], table[NORMAL][i], table[MOVE][i]
    slack = table[GAP][i] + dn + table[COMPLIANCE][i] * wanted
    slack = table[SLACK][i] + share * (slack - table[SLACK][i])
    table[SLACK][i] = np.maximum(slack, 10 * _KEPT * table[SLACK][i] * (slack <= 0))
    table[FORCE][i] = np.maximum(force + share * (wanted - force), kept * force)
    u, v, a, b = table[SLIP_U][i], table[SLIP_V][i], table[ALONG_U][i], table[ALONG_V][i]
    du, dv, inverse = table[MOVE_U][i], table[MOVE_V][i], table[INVERSE][i]
    growth, most = (u * du + v * dv) * inverse, 1 - _KEPT_IN_CONE * (1 - np.sqrt(a * a + b * b))
    a = a + share * ((u + du - a * growth) * inverse - a)
    b = b + share * ((v + dv - b * growth) * inverse - b)
    cut = most / np.maximum(np.sqrt(a * a + b * b), most)
    table[ALONG_U][i], table[ALONG_V][i] = a * cut, b * cut
    table[GAP][i] += share * dn
    table[SLIP_U][i] += share * du
    table[SLIP_V][i] += share * dv


def barrier_left(table: Any, i: Any) -> Any:
    return (table[FORCE][i] * table[SLACK][i] - 2 * table[FLOOR][i]) / table[GUESS][i]


def error(table: Any, i: Any, sliding: float) -> Any:
    """No point may pull, or exceed its friction. One that slides uses all of that."""
    push, a, b = table[NORMAL][i], table[SHEAR_U][i], table[SHEAR_V][i]
    u, v, limit = table[SLIP_U][i], table[SLIP_V][i], table[FRICTION][i] * push
    excess = np.maximum(np.sqrt(a * a + b * b) - limit, -push)
    slip = np.sqrt(u * u + v * v)
    share = limit / np.maximum(slip, sliding)
    a, b = a + share * u, b + share * v
    missed = np.sqrt(a * a + b * b) * (slip > sliding)
    return np.maximum(excess, missed) / (table[FORCE][i] + table[WEIGHT][i])
