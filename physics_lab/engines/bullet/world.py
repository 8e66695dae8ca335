"""One scene in a PyBullet world of its own.

A world is never reused: `restoreState` is inexact for these bodies, `removeBody` leaks their
shapes, and `resetSimulation` keeps some settings.
"""

import itertools
import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.bullet.scene import DOWN, GRAVITY, Scene
from physics_lab.engines.poses import Array, placed
from rules.stack.block import Block
from rules.stack.proximity import gaps

GROUND = -1

# Share of each contact force kept for the next step. Only maximal-coordinate bodies keep any, and
# they drift far less for it. Nearer to 1, errors are kept too, and tall towers start to sway.
WARM_START = 0.95

# The first steps have no forces to start from, so they get more iterations. Otherwise a tall
# stack sags, and sways for the rest of the run.
_COLD_STEPS, _COLD_FACTOR = 4, 10

# Share of the lighter block's weight from which a contact counts as bearing load.
_BEARING = 0.005

# Widths. A narrower gap can close through the solver's error alone, whatever the tolerance.
_APART = 1e-3

# The stiffness of a softened contact, over mass × height × joints. A thin tower buckles at 1.5,
# and from 250 the engine shares a load among three blocks a tenth less evenly than springs would.
_SPRING, _SOFTEST = 20, 1e5

# Between two maximal-coordinate bodies, a corner keeps its friction after it has lost its load, and
# a cube holds on slopes 10° too steep. Contacts with an articulated body do not, but they have no
# warm start. So what is fixed is articulated only on slopes that use this share of the friction.
_SLIPPING = 0.9

_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))


@dataclass(frozen=True)
class Settings:
    rate: int  # Steps a second.
    iterations: int


class World:
    """A scene under gravity. Lengths are block widths, and blocks are in the scene's order."""

    def __init__(self, scene: Scene, settings: Settings) -> None:
        self.scene, self.settings, self.steps = scene, settings, 0
        self.client = pybullet.connect(pybullet.DIRECT)
        try:
            self._build()
        except BaseException:
            pybullet.disconnect(self.client)
            raise
        sizes = np.array([block.size for block in scene.blocks]).reshape(-1, 1, 3)
        self._offsets = np.array([block.com for block in scene.blocks]).reshape(-1, 1, 3)
        self._corners = sizes * _CORNERS - self._offsets
        self._start = placed(self._corners, self._frames())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if pybullet.isConnected(self.client):
            pybullet.disconnect(self.client)

    @property
    def time(self) -> float:
        return self.steps / self.settings.rate

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            if self.steps in (0, _COLD_STEPS):
                factor = 1 if self.steps else _COLD_FACTOR
                pybullet.setPhysicsEngineParameter(
                    numSolverIterations=self.settings.iterations * factor,
                    physicsClientId=self.client,
                )
            pybullet.stepSimulation(self.client)
            self.steps += 1

    def drifts(self) -> Array:
        """Return how far the corner that has moved most is from where it began, for each block."""
        moved = self.shifts()
        drifts: Array = np.sqrt((moved * moved).sum(axis=2).max(axis=1))
        return drifts

    def shifts(self) -> Array:
        """Return how each corner of each block has moved, as an array (blocks, 8, 3)."""
        return placed(self._corners, self._frames()) - self._start

    def soften(self) -> None:
        """Make every contact point a stiff spring, so that supports share a load as real ones do.

        Between rigid supports the share is whatever the solver's order of work leaves.
        """
        free = [block for block in self.scene.blocks if not block.fixed]
        joints = len({round(block.bottom, 3) for block in free})
        buckling = sum(block.mass for block in free) * self.scene.reach * joints
        stiffness = max(_SPRING * buckling, _SOFTEST) * self.settings.rate / 240
        for body in (self._ground, *self.bodies):
            pybullet.changeDynamics(
                body,
                -1,
                contactStiffness=stiffness,
                contactDamping=stiffness / 1000,
                physicsClientId=self.client,
            )

    def motion(self, index: int) -> tuple[Array, Array]:
        """Return the position and the velocity of a block's centre of mass."""
        position, _ = pybullet.getBasePositionAndOrientation(self.bodies[index], self.client)
        velocity, _ = pybullet.getBaseVelocity(self.bodies[index], self.client)
        return np.array(position), np.array(velocity)

    def push(self, index: int, force: Array) -> None:
        """Apply a force at a block's centre of mass, for the next step."""
        position, _ = pybullet.getBasePositionAndOrientation(self.bodies[index], self.client)
        pybullet.applyExternalForce(
            self.bodies[index], -1, force.tolist(), position, pybullet.WORLD_FRAME, self.client
        )

    def loads(self) -> Array:
        """Return the mass that rests on each block now, in the user's units and order."""
        index = {body: i for i, body in enumerate(self.bodies)}
        carried = np.zeros(len(index))
        for point in pybullet.getContactPoints(physicsClientId=self.client):
            upward = point[7][2]  # Of the normal, which points from the second body to the first.
            lower = point[2] if upward > 0 else point[1]
            if lower in index and abs(upward) > 0.5:
                carried[index[lower]] += point[9]
        weight = -GRAVITY * self.scene.gravity[2]
        return carried[np.argsort(self.scene.order)] * self.scene.mass / weight

    def poses(self) -> Array:
        """Return each block's centre and quaternion (x, y, z, w), in the user's units and order."""
        frames = self._frames()
        centres = placed(-self._offsets, frames)[:, 0] * self.scene.width + self.scene.origin
        return np.hstack([centres, frames[:, 3:]])[np.argsort(self.scene.order)]

    def landings(self) -> set[tuple[int, int]]:
        """Return the pairs that bear on each other now, though they began apart."""
        blocks = self.scene.blocks
        index = {body: i for i, body in enumerate(self.bodies)}
        forces: dict[tuple[int, int], float] = {}
        for point in pybullet.getContactPoints(physicsClientId=self.client):
            a, b = index.get(point[1], GROUND), index.get(point[2], GROUND)
            pair = (a, b) if a < b else (b, a)
            forces[pair] = forces.get(pair, 0.0) + point[9]
        landed = set()
        least_drop = max(self.scene.tolerance, min(_APART, self.scene.thinnest / 2))
        for (a, b), force in forces.items():
            lighter = min(blocks[i].mass for i in (a, b) if i != GROUND)
            if force > _BEARING * GRAVITY * lighter:
                drop, aside = (blocks[b].bottom, 0) if a == GROUND else gaps(blocks[a], blocks[b])
                if drop > least_drop or aside > max(self.scene.tolerance, _APART):
                    landed.add((a, b))
        return landed

    def sinking(self) -> float:
        """Return how deep the deepest block is in another. Rigid blocks should not be at all."""
        points = pybullet.getContactPoints(physicsClientId=self.client)
        return max((-float(point[8]) for point in points), default=0.0)

    def _frames(self) -> Array:
        read = pybullet.getBasePositionAndOrientation
        frames = [sum(read(body, self.client), ()) for body in self.bodies]
        return np.array(frames).reshape(-1, 7)

    def _build(self) -> None:
        pybullet.setGravity(*(GRAVITY * part for part in self.scene.gravity), self.client)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=1 / self.settings.rate,
            warmStartingFactor=WARM_START,
            solverResidualThreshold=0.0,  # Or the solver gives up early on light blocks.
            deterministicOverlappingPairs=1,
            physicsClientId=self.client,
        )
        # A box, since a plane gives its contacts one point at a time.
        extents = (math.hypot(*b.position) + math.hypot(*b.size) for b in self.scene.blocks)
        side = 4 * max(extents, default=0) + (40 if self.scene.gravity == DOWN else 200)
        self._ground = self._add(Block((side, side, 10), (0, 0, -5), fixed=True))
        self.bodies = [self._add(block) for block in self.scene.blocks]

    def _add(self, block: Block) -> int:
        shape = pybullet.createCollisionShape(
            pybullet.GEOM_BOX,
            halfExtents=[side / 2 for side in block.size],
            collisionFramePosition=[-offset for offset in block.com],
            physicsClientId=self.client,
        )
        x, y, z = self.scene.gravity
        articulated = block.fixed and math.hypot(x, y) > -z * _SLIPPING * self.scene.friction
        body: int = pybullet.createMultiBody(
            0 if block.fixed else block.mass,
            shape,
            basePosition=block.centre_of_mass,
            baseOrientation=pybullet.getQuaternionFromEuler((0, 0, math.radians(block.yaw % 360))),
            useMaximalCoordinates=not articulated,
            physicsClientId=self.client,
        )
        pybullet.changeDynamics(
            body,
            -1,
            lateralFriction=math.sqrt(self.scene.friction),  # The engine multiplies the two.
            linearDamping=0,  # Damping and sleep both hide a slow topple.
            angularDamping=0,
            activationState=pybullet.ACTIVATION_STATE_DISABLE_SLEEPING,
            physicsClientId=self.client,
        )
        return body
