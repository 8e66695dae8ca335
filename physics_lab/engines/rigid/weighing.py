"""Read the weight on each block from the engine's contact forces."""

import numpy as np

from physics_lab.engines.poses import Array, rotations
from physics_lab.engines.rigid.bodies import RigidBody
from physics_lab.engines.rigid.scene import GRAVITY, Scene
from physics_lab.engines.rigid.watching import Run
from physics_lab.engines.rigid.world import FLOOR, Engine, World

PRECISION = 0.02  # Share by which a reading may be off where the load is known on paper.

_READINGS = 24  # Steps over which the forces are averaged, since a tall stack sways.


def loads(engine: Engine, scene: Scene, run: Run) -> list[float]:
    """Return the mass on each block at the end of a run, in the user's units and order."""
    total = np.zeros(len(scene.written))
    with engine.open(scene, run.settings) as world:
        world.soften()
        world.advance(run.steps)
        for _ in range(_READINGS):
            world.advance(1)
            total += _pressing(world)
    weight = -GRAVITY * scene.gravity[2] / scene.mass
    return [float(f"{force / _READINGS / weight:.4g}") for force in total]


def _pressing(world: World) -> Array:
    """Return the force with which other bodies press down on each block."""
    forces, frames = np.zeros(len(world.scene.written)), world.frames()
    pairs, points, normals, sizes, _ = world.contacts()
    lowers = np.where(normals[:, 2] > 0, pairs[:, 1], pairs[:, 0])
    for lower, point, force in zip(lowers, points, sizes * abs(normals[:, 2]), strict=True):
        if lower != FLOOR and (body := world.scene.bodies[lower]).blocks:
            forces[_block_at(body, frames[lower], point)] += force
    return forces


def _block_at(body: RigidBody, frame: Array, point: Array) -> int:
    """Return the block of a group whose box is nearest to a point."""
    if len(body.parts) == 1:
        return body.blocks[0]
    own = (point - frame[:3]) @ rotations(frame[None])[0]
    outside = []
    for part in body.parts:
        at = (own - part.pose[:3]) @ rotations(part.pose[None])[0]
        outside.append(np.maximum(at - part.points.max(axis=0), part.points.min(axis=0) - at).max())
    return body.blocks[int(np.argmin(outside))]
