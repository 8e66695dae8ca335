"""Make PyBullet's bodies from a scene's."""

import tempfile
from pathlib import Path

import numpy as np

from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.poses import Array, placed
from physics_lab.engines.rigid.bodies import Part, RigidBody

# Widths by which PyBullet grows a hull, enough to burst an arch. So it is given a smaller one.
_MARGIN = 1e-3


def create(client: int, body: RigidBody, articulated: bool) -> int:
    """Add a body to a world, and return its id. A free one has a mass of 1 so far."""
    position, turn = body.pose[:3].tolist(), body.pose[3:].tolist()
    made: int
    if len(body.parts) > 1:
        made = _load_group(client, body, articulated)
    else:
        made = pybullet.createMultiBody(
            0 if body.fixed else 1,
            _shape(client, body.parts[0]),
            basePosition=position,
            baseOrientation=turn,
            useMaximalCoordinates=not articulated,
            physicsClientId=client,
        )
    return made


def _shape(client: int, part: Part) -> int:
    shape: int
    if part.shape == "hull":
        vertices = placed(_core(part)[None], part.pose[None])[0].tolist()
        shape = pybullet.createCollisionShape(
            pybullet.GEOM_MESH, vertices=vertices, physicsClientId=client
        )
        return shape
    radius, _, height = (part.size * (0.5, 1, 1)).tolist()
    kind, keys = {
        "box": (pybullet.GEOM_BOX, {"halfExtents": (part.size / 2).tolist()}),
        "cylinder": (pybullet.GEOM_CYLINDER, {"radius": radius, "height": height}),
        "sphere": (pybullet.GEOM_SPHERE, {"radius": radius}),
    }[part.shape]
    shape = pybullet.createCollisionShape(
        kind,
        **keys,
        collisionFramePosition=part.pose[:3].tolist(),
        collisionFrameOrientation=part.pose[3:].tolist(),
        physicsClientId=client,
    )
    return shape


def _core(part: Part) -> Array:
    """Return the vertices of a hull whose faces have all moved in by the margin."""
    from scipy.spatial import ConvexHull, HalfspaceIntersection

    planes = ConvexHull(part.points).equations
    planes[:, 3] += min(_MARGIN, -planes[:, 3].max() / 2)
    corners = HalfspaceIntersection(np.unique(planes.round(9), axis=0), np.zeros(3)).intersections
    return np.unique(corners.round(8), axis=0)


def _load_group(client: int, body: RigidBody, articulated: bool) -> int:
    """Only from a file does PyBullet take a body with hulls in it, or over 16 shapes."""
    with tempfile.TemporaryDirectory() as folder:
        shapes = (_collision(part, Path(folder, f"{n}.obj")) for n, part in enumerate(body.parts))
        inertia = '<inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/>'
        inertial = f'<inertial><mass value="{0 if body.fixed else 1}"/>{inertia}</inertial>'
        path = Path(folder, "group.urdf")
        link = f'<link name="group">{inertial}{"".join(shapes)}</link>'
        path.write_text(f'<robot name="group">{link}</robot>')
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
        vertices = [f"v {a} {b} {c}" for a, b, c in _core(part).tolist()]
        faces = [f"f 1 {n} {n + 1}" for n in range(2, len(vertices))]
        mesh.write_text("\n".join(vertices + faces))
    geometry = {
        "box": f'<box size="{x} {y} {z}"/>',
        "cylinder": f'<cylinder radius="{x / 2}" length="{z}"/>',
        "sphere": f'<sphere radius="{x / 2}"/>',
        "hull": f'<mesh filename="{mesh.name}"/>',
    }[part.shape]
    angles = pybullet.getEulerFromQuaternion(part.pose[3:].tolist())
    xyz, rpy = (" ".join(map(str, three)) for three in (part.pose[:3].tolist(), angles))
    return (
        f'<collision><origin xyz="{xyz}" rpy="{rpy}"/><geometry>{geometry}</geometry></collision>'
    )
