"""A factor for each body, such that the product of two is the friction between them.

That is all that PyBullet offers. Three blocks that touch can have any three frictions this way,
but a ring of four cannot always. Then two sets of factors bracket the truth.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from physics_lab.engines.rigid.scene import Scene
from rules.stack.contacts.broad import overlapping_pairs

_LEAST = 1e-6  # A friction of 0 has no logarithm.
_EXACT = 0.01  # Share by which a contact's friction may be off without mattering.
_DRIFT = 1e-3  # The cost of a factor's distance from its plain value, against that of a misfit.


class Factors(NamedTuple):
    bodies: list[float]
    floor: float
    exact: bool


def factors(scene: Scene, upper: bool = False) -> Factors:
    """Return factors that give no contact more than its friction or, if `upper`, none less."""
    named = [{part.friction for part in body.parts} for body in scene.bodies] + [{None}]
    if all(own == {None} for own in named):
        root = math.sqrt(scene.friction)
        return Factors([root] * len(scene.bodies), root, True)
    from scipy.optimize import linprog
    from scipy.sparse import coo_array, hstack

    def wanted(*own: float | None) -> float:
        friction = min((f for f in own if f is not None), default=scene.friction)
        return math.log(max(friction, _LEAST))

    rows = [(i, j, wanted(a, b)) for i, j, a, b in _pairs(scene)]
    first, second, logs = np.array(rows).reshape(-1, 3).T
    count, sign = len(named), -1 if upper else 1
    places = (np.tile(np.arange(len(rows)), 2), np.hstack([first, second]).astype(int))
    sums = coo_array((np.ones(2 * len(rows)), places), (len(rows), count))
    # Each logarithm is its plain value, which suits contacts made in a fall, plus u, minus v.
    plain = np.array([wanted(*own) / 2 for own in named])
    gain = sign * sums.sum(axis=0)
    costs = np.hstack([_DRIFT - gain, _DRIFT + gain])
    both = linprog(costs, sign * hstack([sums, -sums]), sign * (logs - sums @ plain)).x
    found = plain + both[:count] - both[count:]
    *bodies, floor = np.exp(found).tolist()
    return Factors(bodies, floor, bool((abs(sums @ found - logs) < _EXACT).all()))


def _pairs(scene: Scene) -> Iterator[tuple[int, int, float | None, float | None]]:
    """Yield bodies whose parts could meet short of a fall, and those parts' own frictions.

    The floor comes after the last body.
    """
    bodies, reach = scene.bodies, scene.tolerance + scene.limit
    parts = [(k, part) for k, body in enumerate(bodies) for part in body.parts]
    for i, j in overlapping_pairs([part.bounds for _, part in parts], -reach):
        (a, first), (b, second) = parts[i], parts[j]
        if a != b and not (bodies[a].fixed and bodies[b].fixed):
            yield a, b, first.friction, second.friction
    for k, part in parts:
        if not bodies[k].fixed and part.bounds[4] - scene.floor < reach:
            yield k, len(bodies), part.friction, None
