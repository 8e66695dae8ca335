"""Take off the overlaps that the tolerance allows, which an engine would push apart.

Gaps are left as they are. A block gives way only where it overlaps, and keeps its centre of mass.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from physics_lab.engines.rigid.overlap import overlap
from rules.bodies import Body, Box, Cylinder, Hull, Shape, Sphere
from rules.bodies.vectors import ZERO, Vector, add, apply, dot, scaled, sub, vector
from rules.stack.block import Block, Solid, as_body
from rules.stack.contacts.broad import gaps, overlapping_pairs

# Widths taken off every side, so that blocks that meet only along an edge cannot hang on it, and
# one that exactly fills a slot is not wedged. Level faces keep their places.
CLEARANCE = 1e-4

_ROUNDING = 1e-8  # Widths. A scene's lengths have nine decimals.
_UP: Vector = (0.0, 0.0, 1.0)
_DOWN: Vector = (0.0, 0.0, -1.0)

Cut = tuple[Vector, float]  # A direction out of a block, and by how much it gives way there.


def fitted(solids: Sequence[Solid], tolerance: float, floor: float) -> list[Body]:
    """Return the solids with no overlap among them, or with the floor."""
    cuts: dict[int, list[Cut]] = defaultdict(list)
    contacts: list[tuple[int | None, int, float]] = []  # Lower, upper, and the overlap between.
    seams: set[int] = set()  # Blocks whose top is level with the underside of one beside them.
    for i, solid in enumerate(solids):
        if solid.bottom - floor <= tolerance and not solid.fixed:
            contacts.append((None, i, floor - solid.bottom))
    for i, j in _near(solids, tolerance):
        a, b = solids[i], solids[j]
        if isinstance(a, Block) and isinstance(b, Block):
            vertical, gap = gaps(a, b)
            if gap >= -_ROUNDING:
                if -_ROUNDING <= vertical < CLEARANCE:
                    seams.add(i)
                continue
            if vertical >= -tolerance:
                contacts.append((i, j, -vertical))
                continue
        depth, normal = overlap(as_body(a), as_body(b))
        if depth > _ROUNDING:
            # A round body can only shrink all over, so a flat one gives way for both.
            share = (1 + _is_round(b) - _is_round(a)) / 2
            cuts[i].append((normal, depth * share))
            cuts[j].append((scaled(normal, -1), depth * (1 - share)))
    for i, cut in _levelled(contacts):
        cuts[i].append(cut)
    # A block sinks a little into its support, and would catch on a bare top that it slides onto.
    for i in seams.difference(lower for lower, _, _ in contacts):
        cuts[i].append((_UP, CLEARANCE))
    return [_cut(solid, cuts[i]) for i, solid in enumerate(solids)]


def _near(solids: Sequence[Solid], tolerance: float) -> Iterator[list[int]]:
    """Yield the pairs that may touch and can move against each other, the lower first."""
    for i, j in overlapping_pairs([solid.bounds for solid in solids], -tolerance):
        a, b = solids[i], solids[j]
        if not ((a.fixed and b.fixed) or (a.group and a.group == b.group)):
            yield sorted((i, j), key=lambda k: solids[k].bottom + solids[k].top)


def _levelled(contacts: list[tuple[int | None, int, float]]) -> Iterator[tuple[int, Cut]]:
    """Share out the overlaps of level faces so that, where it can be done, no gap opens.

    A face first gives way by as much as all its contacts overlap. The rest comes off undersides.
    """
    under: dict[int, list[float]] = defaultdict(list)
    for _, upper, depth in contacts:
        under[upper].append(depth)
    bottoms = {i: max(min(depths), 0) for i, depths in under.items()}
    over: dict[int, list[float]] = defaultdict(list)
    for lower, upper, depth in contacts:
        if lower is not None:
            over[lower].append(depth - bottoms[upper])
    tops = {i: max(min(depths), 0) for i, depths in over.items()}
    for lower, upper, depth in contacts:
        bottoms[upper] = max(bottoms[upper], depth - (0 if lower is None else tops[lower]))
    for direction, depths in ((_UP, tops), (_DOWN, bottoms)):
        yield from ((i, (direction, depth)) for i, depth in depths.items() if depth > 0)


def _is_round(solid: Solid) -> bool:
    return isinstance(solid, Body) and isinstance(solid.shape, Cylinder | Sphere)


def _cut(solid: Solid, cuts: list[Cut]) -> Body:
    body = as_body(solid)
    own = [(apply(body.axes, direction), depth) for direction, depth in cuts]
    clearance = min(CLEARANCE, body.shape.thickness / 20)
    clearances = [0.0 if abs(axis[2]) > 1 - _ROUNDING else clearance for axis in body.axes]
    shape: Shape
    if isinstance(body.shape, Hull):
        shape, shift = _cut_hull(body.shape, own, clearance), ZERO
    elif isinstance(body.shape, Sphere):
        shape, shift = (
            Sphere(body.shape.radius - max((d for _, d in own), default=0) - clearance),
            ZERO,
        )
    elif isinstance(body.shape, Cylinder):
        side = max((depth for (_, _, z), depth in own if abs(z) < 0.7), default=0)
        ends = [cut for cut in own if abs(cut[0][2]) >= 0.7]
        size, shift = _cut_box((1, 1, body.shape.height), ends, clearances)
        shape = Cylinder(body.shape.radius - side - clearance, size[2])
    else:
        size, shift = _cut_box(body.shape.size, own, clearances)
        shape = Box(size)
    com = sub(add(body.shape.centroid, body.com), add(shape.centroid, shift))
    return replace(body, shape=shape, position=body.to_world(shift), com=com)


def _cut_box(size: Vector, cuts: list[Cut], clearances: list[float]) -> tuple[Vector, Vector]:
    """Move in the face that looks most nearly along each cut. Return the size, and the centre."""
    insets = [[0.0, 0.0] for _ in size]  # Of the faces toward − and +.
    for direction, depth in cuts:
        along, axis = max((abs(part), k) for k, part in enumerate(direction))
        side = direction[axis] > 0
        insets[axis][side] = max(insets[axis][side], min(depth / along, 0.48 * size[axis]))
    left = [
        s - sum(inset) - 2 * clearance
        for s, inset, clearance in zip(size, insets, clearances, strict=True)
    ]
    return vector(left), vector([(low - high) / 2 for low, high in insets])


def _cut_hull(hull: Hull, cuts: list[Cut], clearance: float) -> Hull:
    points = list(hull.mesh.vertices)
    for direction, depth in cuts:
        plane = dot(hull.support_point(direction), direction) - depth
        points = [sub(p, scaled(direction, max(dot(p, direction) - plane, 0))) for p in points]
    centre = hull.centroid
    shrunk = 1 - clearance / max(abs(at) for point in points for at in sub(point, centre))
    return Hull(add(centre, scaled(sub(point, centre), shrunk)) for point in points)
