"""PyBullet as it comes, to compare the lab's settings with."""

import math

from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.rigid.watching import FALLEN
from rules.stack.block import block_width


def stands_by_default(blocks, seconds=4):
    """Simulate in the case's own units, with nothing set but gravity, and look at the end."""
    client = pybullet.connect(pybullet.DIRECT)
    here = {"physicsClientId": client}
    pybullet.setGravity(0, 0, -9.81, **here)
    pybullet.createMultiBody(0, pybullet.createCollisionShape(pybullet.GEOM_PLANE, **here), **here)
    bodies = []
    for block in blocks:
        half = [side / 2 for side in block.size]
        bodies.append(
            pybullet.createMultiBody(
                0 if block.fixed else block.mass,
                pybullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=half, **here),
                basePosition=block.position,
                baseOrientation=pybullet.getQuaternionFromEuler((0, 0, math.radians(block.yaw))),
                **here,
            )
        )
    for _ in range(240 * seconds):
        pybullet.stepSimulation(**here)
    ends = [pybullet.getBasePositionAndOrientation(body, **here)[0] for body in bodies]
    pybullet.disconnect(client)
    drift = max(math.dist(end, block.position) for end, block in zip(ends, blocks, strict=True))
    # Five times the lab's own threshold, so as not to count the defaults' sway against them.
    return drift < 5 * FALLEN * block_width(blocks)
