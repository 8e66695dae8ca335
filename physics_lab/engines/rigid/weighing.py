"""Read from the engine's contact forces what rests on each block, and what presses on its sides."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from physics_lab.engines.poses import Array, rotations
from physics_lab.engines.rigid.bodies import RigidBody
from physics_lab.engines.rigid.scene import GRAVITY, Scene
from physics_lab.engines.rigid.watching import Run
from physics_lab.engines.rigid.world import FLOOR, Engine, World

PRECISION = 0.02  # Share by which a reading may be off where the load is known on paper.

_READINGS = 24  # Steps over which the forces are averaged, since a tall stack sways.
_UPRIGHT = 0.2  # The most that the normal of a side points up or down: 12°.
_ONE_SIDE = 0.75  # The cosine of the angle within which two normals are of the same side.


class Loads(NamedTuple):
    """Masses in the user's unit, for each of the scene's blocks."""

    on_top: list[float]
    on_a_side: list[float]  # The greatest.


def loads(engine: Engine, scene: Scene, run: Run) -> Loads:
    """Weigh the blocks at the end of a run."""
    on_top, on_a_side = np.zeros((2, len(scene.written)))
    sides = defaultdict(list)
    with engine.open(scene, run.settings) as world:
        world.soften()
        if run.outcome == "still" and run.sideways:
            _ease(world, run.steps // 2)
        world.advance(run.steps - world.steps)
        for _ in range(_READINGS):
            world.advance(1)
            for block, normal, force in _forces(world):
                if normal[2] <= -_UPRIGHT:
                    on_top[block] -= force[2]
                elif normal[2] < _UPRIGHT:
                    sides[block].append((*normal, normal @ force))
    for block, rows in sides.items():
        normals, pushes = np.hsplit(np.array(rows), [3])
        cosines = np.unique(normals.round(3), axis=0) @ normals.T
        on_a_side[block] = ((cosines * (cosines > _ONE_SIDE)) @ pushes).max()
    weight = -GRAVITY * scene.gravity[2] / scene.mass * _READINGS
    return Loads(*([float(f"{f / weight:.4g}") for f in each] for each in (on_top, on_a_side)))


def _ease(world: World, steps: int) -> None:
    """Take up the give of the contacts without a jolt, whose push friction would lock in."""
    for _ in range(steps):
        world.advance(1)
        world.place(world.frames())


def _forces(world: World) -> Iterator[tuple[int, Array, Array]]:
    """Yield each block at each of its loaded contact points, the normal into it, and the force."""
    frames, contacts = world.frames(), world.contacts()
    forces = contacts.forces[:, None] * contacts.normals + contacts.frictions
    for row in np.flatnonzero(contacts.forces > 0):
        for index, sign in zip(contacts.pairs[row], (1, -1), strict=True):
            if index != FLOOR and (body := world.scene.bodies[index]).blocks:
                block = _block_at(body, frames[index], contacts.points[row])
                yield block, sign * contacts.normals[row], sign * forces[row]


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
