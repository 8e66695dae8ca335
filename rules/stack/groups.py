"""A group is one solid, so the space that several of its pieces share weighs once.

That space is measured along parallel rays through each piece. The rays lie between the faces of
pieces that are square to each other, so those are weighed exactly, and all others to about 0.1%.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rules.bodies import Body, Cylinder, Sphere
from rules.bodies.vectors import dot, scaled, sub, vector
from rules.stack.block import Solid, as_body, rigid_parts, smallest_side
from rules.stack.contacts.broad import overlapping_pairs

Array = NDArray[np.float64]

_RAYS = 160  # Along each of two axes of a piece, at most.
_ROUNDING = 1e-6  # A share of a side or of a volume. Pieces that overlap by less only abut.
_REMNANT = 0.01  # Share of a piece. The centre of less is lost in the error of the rays.
_ALL = 1e12  # A piece with a mass of its own counts as so many, and so takes all that it shares.


def weighed_once(solids: Sequence[Solid], by_volume: Collection[int] | None = None) -> list[Solid]:
    """Lighten the pieces that weigh their volume by what they share with others of their group.

    They share that space equally with each other, and leave it to a piece that has its own mass.
    `by_volume` lists them. By default they are those whose mass is their volume.
    """
    if by_volume is None:
        by_volume = {
            i for i, s in enumerate(solids) if s.group and s.mass == as_body(s).shape.volume
        }
    weighed, others = list(solids), defaultdict(list)
    for part in (part for part in rigid_parts(solids) if len(part) > 1):
        pieces = [solids[i] for i in part]
        for a, b in overlapping_pairs(
            [p.bounds for p in pieces], _ROUNDING * smallest_side(pieces)
        ):
            others[part[a]].append(part[b])
            others[part[b]].append(part[a])
    bodies = {i: as_body(solids[i]) for i in others}
    for i in others.keys() & by_volume:
        claims = [(bodies[j], 1.0 if j in by_volume else _ALL) for j in others[i]]
        lost, moment = _given_up(bodies[i], claims)
        if lost > _ROUNDING:
            piece, left = solids[i], max(1 - lost, _ROUNDING)
            com = vector([*(piece.com - moment) / left]) if left > _REMNANT else piece.com
            weighed[i] = replace(piece, mass=piece.mass * left, com=com)
    return weighed


def _given_up(piece: Body, claims: Sequence[tuple[Body, float]]) -> tuple[float, Array]:
    """Return the share of a piece that others carry, and that share times its centre.

    The centre is measured from the piece's own, in its own frame.
    """
    others, weights = zip(*claims, strict=True)
    (xs, wide), (ys, deep) = (_lines(piece, others, axis) for axis in (0, 1))
    across = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1).reshape(-1, 2)
    starts, along = piece.centre + across @ np.array(piece.axes[:2]), np.array(piece.axes[2])
    first, last = _inside(piece, starts, along)
    ends = np.array([_inside(other, starts, along) for other in others]).clip(first, last)
    ends, steps = ends.reshape(2 * len(others), -1), np.outer(weights, (1, -1)).ravel()
    order = ends.argsort(axis=0, kind="stable")
    ends, sharers = np.take_along_axis(ends, order, axis=0), steps[order].cumsum(axis=0)[:-1]
    areas = np.outer(wide, deep).ravel() / piece.shape.volume
    shares = np.diff(ends, axis=0) * sharers / (sharers + 1) * areas
    height = (shares * (ends[1:] + ends[:-1]) / 2).sum()
    return float(shares.sum()), np.append(shares.sum(axis=0) @ across, height)


def _lines(piece: Body, others: Sequence[Body], axis: int) -> tuple[Array, Array]:
    """Return the middles and widths of strips across a piece, which end where the others do."""
    direction = piece.axes[axis]

    def span(body: Body) -> list[float]:
        ways = scaled(direction, -1), direction
        return [dot(direction, sub(body.support_point(way), piece.centre)) for way in ways]

    low, high = span(piece)
    spans = np.unique(np.clip([span(other) for other in others], low, high), axis=0)
    cuts = np.unique(np.linspace(spans[:, 0], spans[:, 1], max(2, _RAYS // len(spans))))
    if len(cuts) > _RAYS:
        cuts = np.linspace(cuts[0], cuts[-1], _RAYS)
    return (cuts[1:] + cuts[:-1]) / 2, np.diff(cuts)


def _inside(body: Body, starts: Array, along: Array) -> tuple[Array, Array]:
    """Return how far each ray has gone as it enters a body and as it leaves. A miss gives 0, 0."""
    shape, turn = body.shape, np.array(body.matrix)
    starts, along = (starts - body.position) @ turn, along @ turn
    enters, leaves = np.full(len(starts), -np.inf), np.full(len(starts), np.inf)
    hits = np.ones(len(starts), bool)
    if isinstance(shape, Sphere | Cylinder):
        round_ = slice(3 if isinstance(shape, Sphere) else 2)
        rate, half = along[round_] @ along[round_], starts[:, round_] @ along[round_]
        outside = (starts[:, round_] ** 2).sum(axis=1) - shape.radius**2
        if rate > _ROUNDING**2:
            root = np.sqrt(np.maximum(half**2 - rate * outside, 0))
            enters, leaves = (-half - root) / rate, (root - half) / rate
        else:
            hits = outside < 0
    mesh = shape.mesh
    flat_faces = 0 if isinstance(shape, Sphere) else 2 if isinstance(shape, Cylinder) else None
    for normal, face in zip(mesh.normals[:flat_faces], mesh.faces, strict=False):
        room, rate = dot(normal, mesh.vertices[face[0]]) - starts @ normal, along @ normal
        if rate > _ROUNDING:
            leaves = np.minimum(leaves, room / rate)
        elif rate < -_ROUNDING:
            enters = np.maximum(enters, room / rate)
        else:
            hits &= room > 0
    hits &= enters < leaves
    return np.where(hits, enters, 0.0), np.where(hits, leaves, 0.0)
