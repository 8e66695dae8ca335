"""The geoms that stand for each part of a body.

MuJoCo keeps four points of the patch in which two geoms meet, and a load between those and the
patch's true outline rocks. So a part may get more geoms than one, all within its own outline.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from physics_lab.engines.mujoco.library import mujoco
from physics_lab.engines.poses import Array
from physics_lab.engines.rigid.bodies import Part

Geom = dict[str, Any]  # Arguments of `add_geom`, in the part's frame.

_TYPES = mujoco.mjtGeom
_ONLY_WITH_PARTS = {"contype": 1, "conaffinity": 0}
_ONLY_WITH_BOXES = {"contype": 2, "conaffinity": 2}

_DISC = 0.01  # Of a cylinder's height.
_DISC_TURNS = (22.5, 45, 67.5)  # Degrees. With the cylinder's own four, 16 points round the rim.


def geoms_of(part: Part, spec: Any, askew: bool) -> Iterator[Geom]:
    """`askew` says whether any two boxes of the scene could meet in more than four corners."""
    x, y, z = part.size / 2
    if part.shape == "sphere":
        yield {"type": _TYPES.mjGEOM_SPHERE, "size": (x, 0, 0)}
    elif part.shape == "cylinder":
        yield {"type": _TYPES.mjGEOM_CYLINDER, "size": (x, z, 0)}
        yield from _discs(x, z)
    else:
        # Boxes too: MuJoCo's own often leave two that lie crosswise a single point to stand on.
        mesh = spec.add_mesh(name=str(len(spec.meshes)), uservert=part.points.ravel())
        yield {"type": _TYPES.mjGEOM_MESH, "meshname": mesh.name}
        if part.shape == "box" and askew:
            yield {"type": _TYPES.mjGEOM_BOX, "size": (x, y, z)} | _ONLY_WITH_BOXES


def _discs(radius: float, half: float) -> Iterator[Geom]:
    """Discs at both ends also give drums that lie side by side two points, in place of one."""
    for end in (-1, 1):
        for turn in map(math.radians, _DISC_TURNS):
            yield _ONLY_WITH_PARTS | {
                "type": _TYPES.mjGEOM_CYLINDER,
                "size": (radius, _DISC * half, 0),
                "pos": (0, 0, end * half * (1 - _DISC)),
                "quat": (math.cos(turn / 2), 0, 0, math.sin(turn / 2)),
            }


def placed_at(pose: Array) -> dict[str, Array]:
    return {"pos": pose[:3], "quat": np.roll(pose[3:], 1)}
