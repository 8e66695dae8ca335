"""What each block bears, from the forces at the points of a solved step."""

import numpy as np

from rules.bodies.vectors import Vector, dot, scaled
from rules.stack.scene import Scene
from rules.stack.solver.step import Step
from rules.stack.statics.loads import Loading
from rules.stack.tolerances import SIDE
from rules.stack.verdict import Force

_ONE_SIDE = 0.9  # The cosine above which two pushes are on the same side of a block.
_DIGITS = 5  # Friction's share of a force is known to no more.


def of_step(scene: Scene, step: Step) -> Loading:
    contacts, count = step.contacts, len(scene.blocks)
    pushes = np.einsum("pi,pi->p", step.forces, contacts.normals[contacts.owners])
    totals, vectors = contacts.sums(pushes), contacts.sums(step.forces)
    moments = contacts.sums(pushes[:, None] * contacts.points)
    forces, loads = [], [0.0] * count
    sides: list[list[tuple[Vector, float]]] = [[] for _ in range(count)]
    for n in np.flatnonzero(step.pressed).tolist():
        (lower, upper), normal = contacts.pairs[n].tolist(), contacts.normals[n].tolist()
        (x, y, z), on_side = vectors[n].tolist(), abs(normal[2]) < SIDE
        if on_side:
            for block, sign in ((lower, -1), (upper, 1)):
                if block >= 0:
                    sides[block].append((scaled(normal, sign), totals[n]))
        if lower >= 0 and (z if on_side else normal[2]) < 0:
            lower, upper, x, y, z = upper, lower, -x, -y, -z
        if lower >= 0 and not on_side:
            loads[lower] += max(z, 0.0)
        point = tuple((moments[n] / totals[n]).tolist())
        forces.append(Force(None if lower < 0 else lower, upper, point, z, (x, y)))
    for force in scene.forces:
        loads[force.on] += max(-force.force[2], 0.0)
    return Loading(tuple(forces), _rounded(loads), _rounded(list(map(_greatest, sides))))


def _greatest(pushes: list[tuple[Vector, float]]) -> float:
    sums = (sum(push for n, push in pushes if dot(n, side) > _ONE_SIDE) for side, _ in pushes)
    return max(sums, default=0.0)


def _rounded(figures: list[float]) -> list[float]:
    return [float(f"{figure:.{_DIGITS}g}") for figure in figures]
