"""What a stack shares with its duplicates."""

import itertools
from collections.abc import Hashable

from physics_lab.kinds.stack.case import StackCase
from rules.bodies import Body, Cylinder, Sphere
from rules.bodies.vectors import Vector, add, sub
from rules.stack.block import as_body, rigid_parts


def fingerprint(case: StackCase) -> Hashable:
    """Return the least of a stack's descriptions under mirrors and quarter turns."""
    views = itertools.product((1, -1), repeat=3)
    return min(_described(case, flip_x, flip_y, swap) for flip_x, flip_y, swap in views)


def _described(case: StackCase, flip_x: int, flip_y: int, swap: int) -> str:
    """Describe a mirrored stack, whatever its place, its order and the names of its groups."""
    bodies, forces = [as_body(block) for block in case.to_blocks()], case.steady_forces()

    def seen(vector: Vector) -> Vector:
        x, y = (flip_x * vector[0], flip_y * vector[1])[::swap]
        return round(x, 6) + 0.0, round(y, 6) + 0.0, round(vector[2], 6) + 0.0

    x, y, _ = (sum(body.centre[k] for body in bodies) / len(bodies) for k in range(3))

    def placed(point: Vector) -> Vector:
        return seen(sub(point, (x, y, 0.0)))

    def one(i: int) -> str:
        body = bodies[i]
        outline = sorted(map(placed, _landmarks(body))), getattr(body.shape, "radius", 0)
        pushes = sorted((placed(force.at), seen(force.force)) for force in forces if force.on == i)
        weight = placed(body.centre_of_mass), round(body.mass, 6)
        return repr((outline, weight, body.fixed, body.friction, pushes))

    around = [
        (sorted(placed((a, b, 0.0)) for a in (0, size[0]) for b in (0, size[1])), size[2:])
        for size in (case.deck, case.container)
        if size
    ]
    parts = sorted(sorted(map(one, part)) for part in rigid_parts(bodies))
    leans = sorted(seen((*each.lean, 0.0)) for each in case.each_way())
    return repr((parts, around, *leans, case.friction))


def _landmarks(body: Body) -> list[Vector]:
    """Return the points that, with any radius, fix a body's shape and pose."""
    if isinstance(body.shape, Cylinder):
        return [add(body.centre, body.axes[2], end * body.shape.height) for end in (-0.5, 0.5)]
    return [body.centre] if isinstance(body.shape, Sphere) else list(body.mesh.vertices)
