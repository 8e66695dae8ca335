"""Make PyBullet's bodies from a scene's."""

import math
import tempfile
from pathlib import Path

import numpy as np

from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.poses import Array, placed, rotations
from physics_lab.engines.rigid.bodies import Part, RigidBody
from physics_lab.engines.rigid.scene import Scene
from rules.stack.block import Block
from rules.stack.contacts.broad import gaps, overlapping_pairs

# Widths by which PyBullet grows a hull, enough to burst an arch. So it is given a smaller one, and
# its edges come out rounded by this much. The finer margin is less steady, but spares a sliver.
_MARGIN, _FINE_MARGIN = 1e-3, 2e-5

# Where just a corner of one box reaches under another, PyBullet may put their contact where two
# edges would cross if they went on. It has no such fault with hulls, but they are less steady. So
# boxes are given as hulls only if the corner reaches in by under this share of the narrower one.
_SLIVER = 0.2


def slivers(scene: Scene) -> set[int]:
    """Return the upright boxes that rest on each other askew, by a corner only."""
    solids, found = scene.solids, set()
    for i, j in overlapping_pairs([solid.bounds for solid in solids], -scene.limit):
        a, b = solids[i], solids[j]
        if isinstance(a, Block) and isinstance(b, Block) and (a.yaw - b.yaw) % 90:
            askew = math.radians(abs((a.yaw - b.yaw + 45) % 90 - 45))
            corner = min(askew * max(a.size[:2] + b.size[:2]), _SLIVER * min(a.width, b.width))
            vertical, horizontal = gaps(a, b)
            if vertical > -scene.tolerance and 1e-8 < -horizontal < corner:
                found |= {i, j}
    return {k for k, body in enumerate(scene.bodies) if found.intersection(body.blocks)}


def create(client: int, body: RigidBody, articulated: bool, sliver: bool) -> int:
    """Add a body to a world, and return its id. A free one has a mass of 1 so far."""
    if len(body.parts) > 1:
        return _load_group(client, body, articulated)
    (part,) = body.parts
    margin = _FINE_MARGIN if sliver else _MARGIN
    made: int = pybullet.createMultiBody(
        0 if body.fixed else 1,
        _hull(client, part, margin) if sliver or part.shape == "hull" else _primitive(client, part),
        basePosition=body.pose[:3].tolist(),
        baseOrientation=body.pose[3:].tolist(),
        useMaximalCoordinates=not articulated,
        physicsClientId=client,
    )
    if sliver:
        pybullet.changeDynamics(made, -1, collisionMargin=margin, physicsClientId=client)
    return made


def _hull(client: int, part: Part, margin: float) -> int:
    """Its vertices are turned here, since a shape with a frame of its own keeps the wide margin."""
    vertices = placed(_core(part, margin)[None], part.pose[None])[0].tolist()
    shape: int = pybullet.createCollisionShape(
        pybullet.GEOM_MESH, vertices=vertices, physicsClientId=client
    )
    return shape


def _primitive(client: int, part: Part) -> int:
    radius, _, height = (part.size * (0.5, 1, 1)).tolist()
    kind, keys = {
        "box": (pybullet.GEOM_BOX, {"halfExtents": (part.size / 2).tolist()}),
        "cylinder": (pybullet.GEOM_CYLINDER, {"radius": radius, "height": height}),
        "sphere": (pybullet.GEOM_SPHERE, {"radius": radius}),
    }[part.shape]
    shape: int = pybullet.createCollisionShape(
        kind,
        **keys,
        collisionFramePosition=part.pose[:3].tolist(),
        collisionFrameOrientation=part.pose[3:].tolist(),
        physicsClientId=client,
    )
    return shape


def _core(part: Part, margin: float) -> Array:
    """Return the vertices of a hull whose faces have all moved in by a margin."""
    from scipy.spatial import ConvexHull, HalfspaceIntersection

    planes = ConvexHull(part.points).equations
    planes[:, 3] += min(margin, -planes[:, 3].max() / 2)
    corners = HalfspaceIntersection(np.unique(planes.round(9), axis=0), np.zeros(3)).intersections
    return np.unique(corners.round(8), axis=0)


def _load_group(client: int, body: RigidBody, articulated: bool) -> int:
    """Only from a file does PyBullet take a body with hulls in it, or over 16 shapes."""
    with tempfile.TemporaryDirectory() as folder:
        shapes = (_collision(part, Path(folder, f"{n}.obj")) for n, part in enumerate(body.parts))
        inertia = '<inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/>'
        inertial = f'<inertial><mass value="{0 if body.fixed else 1}"/>{inertia}</inertial>'
        path = Path(folder, "group.urdf")
        # PyBullet breaks a line after 8,191 characters, even within a number.
        lines = ['<robot name="group"><link name="group">', inertial, *shapes, "</link></robot>"]
        path.write_text("\n".join(lines))
        made: int = pybullet.loadURDF(
            str(path),
            body.pose[:3].tolist(),
            body.pose[3:].tolist(),
            useMaximalCoordinates=not articulated,
            useFixedBase=body.fixed,
            flags=pybullet.URDF_USE_IMPLICIT_CYLINDER | pybullet.URDF_IGNORE_VISUAL_SHAPES,
            physicsClientId=client,
        )
    return made


def _collision(part: Part, mesh: Path) -> str:
    x, y, z = part.size.tolist()
    if part.shape == "hull":
        # The engine takes the hull of the vertices that faces use, whatever those faces are.
        vertices = [f"v {a} {b} {c}" for a, b, c in _core(part, _MARGIN).tolist()]
        faces = [f"f 1 {n} {n + 1}" for n in range(2, len(vertices))]
        mesh.write_text("\n".join(vertices + faces))
    geometry = {
        "box": f'<box size="{x} {y} {z}"/>',
        "cylinder": f'<cylinder radius="{x / 2}" length="{z}"/>',
        "sphere": f'<sphere radius="{x / 2}"/>',
        "hull": f'<mesh filename="{mesh.name}"/>',
    }[part.shape]
    xyz, rpy = (" ".join(map(str, three)) for three in (part.pose[:3].tolist(), _angles(part.pose)))
    return (
        f'<collision><origin xyz="{xyz}" rpy="{rpy}"/><geometry>{geometry}</geometry></collision>'
    )


def _angles(pose: Array) -> tuple[float, float, float]:
    """Return roll, pitch and yaw. PyBullet's own conversion is 0.26° off near a pitch of 90°."""
    x, y, z = rotations(pose[None])[0]
    yaw = math.atan2(y[0], x[0])
    ahead, aside = math.cos(yaw) * x + math.sin(yaw) * y, math.cos(yaw) * y - math.sin(yaw) * x
    return math.atan2(-aside[2], aside[1]), math.atan2(-z[0], ahead[0]), yaw
