"""Rigid bodies as an engine is given them: each a block, or a group of blocks joined into one."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from physics_lab.engines.poses import Array, carried
from rules.bodies import Body, Box, Hull, Sphere
from rules.bodies.body import Bounds
from rules.stack.block import Solid

_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
_UNMOVED = np.array([[0.0, 0, 0, 0, 0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Part:
    """One convex shape: a block, the deck or a wall."""

    block: int | None  # Its index in the user's list. The deck and the walls have none.
    shape: str  # "box", "cylinder", "sphere" or "hull".
    size: Array  # Full extents in its own frame. A cylinder's axis is z.
    points: Array  # In its own frame: a hull's vertices, or else points spread over its outline.
    pose: Array  # Of its own frame, in its body's.
    friction: float | None  # If it names its own.
    bounds: Bounds  # In the scene, at the start.


@dataclass(frozen=True, eq=False)
class RigidBody:
    """Its frame is at its centre of mass, along its principal axes."""

    parts: tuple[Part, ...]
    pose: Array  # Of its frame at the start: [x, y, z, qx, qy, qz, qw].
    mass: float
    inertia: Array  # The three principal moments.
    fixed: bool
    bounds: Bounds  # Min and max of x, then y, then z.
    width: float  # Of its narrowest part, seen from above.

    @property
    def blocks(self) -> list[int]:
        return [part.block for part in self.parts if part.block is not None]


@dataclass(frozen=True, eq=False)
class Push:
    """A steady force, which keeps its direction while its point moves with the body."""

    body: int
    force: Array  # In the scene's axes and units, ready to apply.
    at: Array  # In the body's frame.


def pose_of(body: Body) -> Array:
    w, x, y, z = body.quaternion
    return np.array([*body.position, x, y, z, w])


def joined(members: Sequence[tuple[int | None, Body]], outlines: Sequence[Solid]) -> RigidBody:
    """Make one body of some blocks, each given with its index in the user's list.

    `outlines` are the same blocks before they were fitted, which are quicker to measure.
    """
    bodies = [body for _, body in members]
    mass = sum(body.mass for body in bodies)
    first = bodies[0]
    if len(bodies) == 1 and not isinstance(first.shape, Hull):
        pose, inertia = pose_of(first), np.diag(first.inertia)
        pose[:3] = first.centre_of_mass
        places = np.array([[*(-offset for offset in first.com), 0, 0, 0, 1]])
    else:
        pose, inertia = _principal(bodies)
        centred = np.array([[*body.centre, *pose_of(body)[3:]] for body in bodies])
        places = carried(centred, pose[None], _UNMOVED)
    x0, x1, y0, y1, z0, z1 = zip(*(outline.bounds for outline in outlines), strict=True)
    return RigidBody(
        tuple(
            _part(*m, place, o.bounds)
            for m, place, o in zip(members, places, outlines, strict=True)
        ),
        pose,
        mass,
        inertia,
        any(body.fixed for body in bodies),
        (min(x0), max(x1), min(y0), max(y1), min(z0), max(z1)),
        min(outline.width for outline in outlines),
    )


def _principal(bodies: Sequence[Body]) -> tuple[Array, Array]:
    """Return the pose of the principal frame, and the moments about its axes."""
    from scipy.spatial.transform import Rotation  # Slow to import, and boxes do without.

    centre = np.average([b.centre_of_mass for b in bodies], 0, [b.mass for b in bodies])
    tensor = np.zeros((3, 3))
    for body in bodies:
        arm, turn = np.array(body.centre_of_mass) - centre, np.array(body.matrix)
        tensor += turn @ np.array(body.inertia) @ turn.T
        tensor += body.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
    moments, axes = np.linalg.eigh(tensor)
    return np.hstack([centre, Rotation.from_matrix(axes * np.linalg.det(axes)).as_quat()]), moments


def _part(index: int | None, body: Body, pose: Array, bounds: Bounds) -> Part:
    shape = body.shape
    if isinstance(shape, Box):
        points = np.array(shape.size) * _CORNERS
    elif isinstance(shape, Sphere):
        points = shape.radius * np.vstack([np.eye(3), -np.eye(3)])
    else:
        points = np.array(shape.mesh.vertices) - shape.centroid
    kind = type(shape).__name__.lower()
    return Part(index, kind, np.ptp(points, axis=0), points, pose, body.friction, bounds)
