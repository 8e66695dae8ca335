"""Random stacks of mixed shapes and poses, with bodies about 1 wide that touch exactly."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from physics_lab.kinds.stack.blocks import block_data
from physics_lab.kinds.stack.site import Keys, between, spread
from rules.bodies import Body, Box, Cylinder, Hull, Shape, Sphere, from_rotation
from rules.bodies.mesh import circle
from rules.bodies.vectors import ZERO, Vector, cross, length, scaled, vector
from rules.stack.block import simplest

_LYING = from_rotation((90, 0, 0))


def _set_down(body: Body, x: float, y: float, z: float) -> Body:
    """Put a body's centre over (x, y), with its lowest point at z."""
    return body.moved((x - body.centre[0], y - body.centre[1], z - body.bottom))


def _keys(rng: random.Random, bodies: Sequence[Body], turned: bool = True) -> Keys:
    """Return a case's keys, with the whole scene turned about the vertical."""
    turn = (0.0, 0.0, math.radians(rng.randrange(360)) if turned else 0.0)
    blocks = [block_data(simplest(body.moved(turn=turn, pivot=ZERO))) for body in bodies]
    return {"friction": between(rng, 0.15, 0.9), "blocks": blocks}


def _with_level_top(rng: random.Random) -> Shape:
    width, height, which = between(rng, 0.8, 1.4), between(rng, 0.4, 1.1), rng.randrange(3)
    if which == 0:
        return Box((between(rng, 1, 1.8), width, height))
    if which == 1:
        return Cylinder(width / 2, height)
    sides, top = rng.randint(3, 7), between(rng, 0.5, 0.9)
    ends = ((0.6 * width, 0.0), (top, height))
    return Hull((round(x, 3), round(y, 3), z) for r, z in ends for x, y in circle(r, sides))


def _stone(rng: random.Random) -> Body:
    """A rough stone that lies on one of its faces, which need not be one that it can rest on."""
    points = [[between(rng, -0.7, 0.7) for _ in range(3)] for _ in range(rng.randint(8, 12))]
    hull = Hull(points)
    normal = rng.choice(hull.mesh.normals)
    axis = cross(normal, (0, 0, -1))
    angle = math.atan2(length(axis), -normal[2])
    return Body(hull).moved(turn=scaled(axis, angle / (length(axis) or 1)))


def _topper(rng: random.Random) -> Body:
    """Something on which nothing more can be put."""
    radius, which = between(rng, 0.3, 0.6), rng.randrange(4)
    if which == 0:
        return Body(Sphere(radius))
    if which == 1:
        return Body(Cylinder(radius, between(rng, 0.8, 2)), quaternion=_LYING)
    if which == 2:
        return _stone(rng)
    return Body(_with_level_top(rng), quaternion=from_rotation((rng.randint(8, 80), 0, 0)))


def _tower(rng: random.Random, topped: bool, widest: float = 0.35) -> list[Body]:
    bodies: list[Body] = []
    x = y = z = 0.0
    count, wander = rng.randint(2, 5), rng.uniform(widest / 3, widest)
    for level in range(count):
        body = _topper(rng) if topped and level == count - 1 else Body(_with_level_top(rng))
        body = _set_down(body.moved(turn=(0, 0, math.radians(rng.randrange(360)))), x, y, z)
        bodies.append(replace(body, mass=round(body.mass * 2 ** rng.uniform(-1, 1), 3)))
        x, y, z = x + between(rng, -wander, wander), y + between(rng, -wander, wander), body.top
    return bodies


def _shapes(rng: random.Random) -> Keys:
    topped = rng.random() < 0.6
    tilted = {"tilt": rng.randint(2, 20)} if not topped and rng.random() < 0.5 else {}
    return _keys(rng, _tower(rng, topped)) | tilted


def _measured(rng: random.Random) -> Keys:
    """A tower as a camera sees it: up to a degree and 1% of a width off."""

    def error(most: float) -> Vector:
        return rng.uniform(-most, most), rng.uniform(-most, most), rng.uniform(-most, most)

    bodies = _tower(rng, topped=False, widest=0.55)
    shift, turn = 0.008, math.radians(1)  # Along and about each axis.
    radius = max(math.dist(at, body.centre) for body in bodies for at in body.mesh.vertices)
    keys = _keys(rng, [body.moved(error(shift), error(turn)) for body in bodies])
    return keys | {"pose_error": round(math.sqrt(3) * (shift + turn * radius) + 5e-4, 3)}


def _rigged(rng: random.Random) -> Keys:
    """A tower near the edge of a deck, partly tied, with a push on it."""
    x, tied = between(rng, 2.2, 3.1), rng.randint(0, 3)
    bodies = [body.moved((x, 1.5, 0)) for body in _tower(rng, topped=False)]
    bodies[:tied] = [replace(body, group="tied") for body in bodies[:tied]]
    own = rng.randrange(len(bodies))
    bodies[own] = replace(bodies[own], friction=between(rng, 0.1, 0.9))
    top = bodies[-1]
    push = [
        round(top.mass * between(rng, *span), 3) for span in ((-0.6, 0.6), (-0.3, 0.3), (-2, 0.3))
    ]
    at = [round(value, 3) for value in (*top.centre[:2], top.top)]
    forces = [{"on": len(bodies) - 1, "force": push, "at": at}]
    return _keys(rng, bodies, turned=False) | {"deck": [3, 3], "forces": forces}


def _ramp(rng: random.Random) -> Keys:
    """One body on a fixed slope, which may have a kerb to stop it."""
    slope = rng.randint(5, 40)
    rest = _topper(rng) if rng.random() < 0.4 else Body(_with_level_top(rng))
    bodies = [Body(Box((6, 4, 0.5)), (0, 0, -0.25), fixed=True), _set_down(rest, 0, 0, 0)]
    if rng.random() < 0.4:
        kerb = Body(Box((0.4, 4, 1.5)), (bodies[1].bounds[1] + 0.2, 0, 0.75), fixed=True)
        bodies.append(kerb)
    return _keys(rng, [b.moved((0, 0, 3), (0, math.radians(slope), 0), ZERO) for b in bodies])


def _ladder(rng: random.Random) -> Keys:
    """A plank or a pole that leans on a wall, on a loose crate or on its twin."""
    long, lean, which = between(rng, 2, 5), rng.randint(10, 55), rng.randrange(4)
    shape = Cylinder(0.2, long) if which == 0 else Box((between(rng, 0.15, 0.4), 1, long))
    ladder = Body(shape, quaternion=from_rotation((0, -lean, 0)))
    ladder = ladder.moved((-ladder.bounds[0], 0, -ladder.bottom))
    if which == 1:
        return _keys(rng, [ladder, ladder.moved(turn=(0, 0, math.pi), pivot=ZERO)])
    thick, high = between(rng, 1, 2), round(ladder.top + 0.5, 1)
    wall = Body(Box((thick, 2, high)), (-thick / 2, 0, high / 2), fixed=which != 2)
    if which == 2:
        wall = replace(wall, mass=round(ladder.mass * 2 ** rng.uniform(-1, 3), 2))
    return _keys(rng, [wall, ladder])


def _heap(rng: random.Random) -> Keys:
    """A drum on two, or a ball on three or four."""
    count, upper = rng.randint(2, 4), between(rng, 0.4, 0.7)
    apart = between(rng, 1, 1.2) * 0.5 / math.sin(math.pi / count)
    apart = min(apart, 0.45 + upper)

    def round_body(radius: float, at: Vector) -> Body:
        return Body(Cylinder(radius, 2), at, _LYING) if count == 2 else Body(Sphere(radius), at)

    top = 0.5 + math.sqrt((0.5 + upper) ** 2 - apart**2)
    bodies = [round_body(0.5, (x, y, 0.5)) for x, y in circle(apart, count)]
    return _keys(rng, [*bodies, round_body(upper, (0, 0, top))])


def _arch(rng: random.Random) -> Keys:
    stones, half = rng.randint(4, 11), between(rng, 0.1, 0.45)

    def joint(k: int) -> list[Vector]:
        cos, sin = math.cos(math.pi * k / stones), math.sin(math.pi * k / stones)
        ends = ((round(r * cos, 7), round(r * sin, 7)) for r in (3 - half, 3 + half))
        return [(x, y, z) for x, z in ends for y in (-0.6, 0.6)]

    bodies = [Body(Hull(joint(k) + joint(k + 1))) for k in range(stones)]
    return _keys(rng, bodies) | _sometimes_tilted(rng)


def _sometimes_tilted(rng: random.Random) -> Keys:
    return {"tilt": rng.randint(1, 12)} if rng.random() < 0.3 else {}


def _prism(outline: Iterable[tuple[float, float]], near: float, far: float) -> Body:
    """A body with one outline in x and z, from y = `near` to `far`."""
    return Body(Hull((round(x, 9), y, round(z, 9)) for x, z in outline for y in (near, far)))


def _dome(rng: random.Random) -> Keys:
    """Rings of stones, open at the top or capped. Diagonal neighbours share only an edge."""
    rings, sectors = rng.choice(((2, 4), (2, 5), (2, 6), (3, 4), (3, 5), (3, 6), (4, 4)))
    half, top = 1.5 * spread(rng, 0.015, 0.2), math.radians(rng.randint(60, 82))

    def edge(ring: int, sector: int) -> list[Vector]:
        up, around = top * ring / rings, math.tau * sector / sectors
        way = (math.cos(up) * math.cos(around), math.cos(up) * math.sin(around), math.sin(up))
        return [vector([round(r * part, 9) for part in way]) for r in (3 - half, 3 + half)]

    stones = [
        list(itertools.product((ring, ring + 1), (sector, sector + 1)))
        for ring, sector in itertools.product(range(rings), range(sectors))
    ]
    if rng.random() < 0.4:
        stones.append([(rings, sector) for sector in range(sectors)])
    bodies = [Body(Hull(point for each in stone for point in edge(*each))) for stone in stones]
    return _keys(rng, bodies) | _sometimes_tilted(rng)


def _vault(rng: random.Random) -> Keys:
    """A barrel vault in running bond, round or shallow, on abutments that are fixed or loose."""
    courses, half, deep = rng.randint(3, 6), between(rng, 0.1, 0.45), between(rng, 2, 3)
    springing, piers = math.radians(rng.choice((0, rng.randint(10, 55)))), between(rng, 0.3, 1.5)

    def joint(k: int) -> list[tuple[float, float]]:
        angle = springing + (math.pi - 2 * springing) * k / courses
        base = (3 - half) * math.sin(springing) - piers
        return [(r * math.cos(angle), r * math.sin(angle) - base) for r in (3 - half, 3 + half)]

    (inner, _), (outer, high) = joint(0)
    back, fixed = outer + between(rng, 0.1, 1.5), rng.random() < 0.4
    pier = [*joint(0), (back, high), (back, 0), (inner, 0)]
    bodies = [
        replace(_prism(((side * x, z) for x, z in pier), 0, deep), fixed=fixed) for side in (1, -1)
    ]
    for k in range(courses):
        cuts = (0, round(deep * (1 + k % 2) / 3, 2), deep)
        bodies += [_prism(joint(k) + joint(k + 1), *ends) for ends in itertools.pairwise(cuts)]
    return _keys(rng, bodies) | _sometimes_tilted(rng)


def _wedge(rng: random.Random) -> Keys:
    """A wedge in a fixed groove on a slope, between two loose cheeks, or under a load."""
    slant, layout = math.tan(math.radians(rng.randint(5, 50))), rng.randrange(3)
    if layout == 2:
        rise = 2 * slant + 0.2
        below, above = ([(0, z), (0, 0.2), (2, rise), (2, z)] for z in (0, rise + 0.3))
        load = replace(_prism(above, 0, 1), mass=round(spread(rng, 1, 20), 2))
        stop = Body(Box((1, 2, rise + 1)), (-0.5, 0.5, (rise + 1) / 2), fixed=True)
        return _keys(rng, [stop, _prism(below, 0, 1), load])
    tip, head, back = rng.choice((0, 0.2)), between(rng, 1.6, 3), between(rng, 0.3, 1.5)
    face = [(tip, 0.5), (tip + slant, 1.5)]
    cheek = [*face, (tip + slant + back, 1.5), (tip + slant + back, 0), (tip + 0.01, 0)]
    bodies = [
        replace(_prism(((side * x, z) for x, z in cheek), 0, 1), fixed=layout == 0)
        for side in (1, -1)
    ]
    outline = [(side * x, z) for x, z in (*face, (tip + slant, head)) for side in (1, -1)]
    wedge = _prism(outline, 0, 1)
    bodies.append(replace(wedge, mass=round(wedge.mass * spread(rng, 0.5, 5), 3)))
    return _keys(rng, bodies) | ({} if layout else {"tilt": rng.randint(10, 65)})


FAMILIES: dict[str, Callable[[random.Random], Keys]] = {
    "shapes": _shapes,
    "ramp": _ramp,
    "ladder": _ladder,
    "heap": _heap,
    "arch": _arch,
    "rigged": _rigged,
    "measured": _measured,
    "dome": _dome,
    "vault": _vault,
    "wedge": _wedge,
}
