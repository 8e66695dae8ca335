"""One scene in a PyBullet world of its own."""

import math
from typing import Any

import numpy as np

from physics_lab.engines.bullet import clients, friction, shapes
from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.bullet.mass_scaling import SHARE, scaled_masses
from physics_lab.engines.poses import Array, composed
from physics_lab.engines.rigid.bodies import joined
from physics_lab.engines.rigid.scene import DOWN, GRAVITY, Scene
from physics_lab.engines.rigid.world import FLOOR, LOOKS, Patches, Settings, World
from rules.bodies import Body, Box
from rules.stack.block import Block

# The first steps have no forces to start from, so they get more iterations. Otherwise a tall
# stack sags, and sways for the rest of the run.
_COLD_STEPS, _COLD_FACTOR = 4, 10

# Contact points nearer to each other than this share of a body's radius are merged, which leaves
# a slender post on one foot. It is PyBullet's default, and one value for the whole process.
_MERGING = 0.02

# The stiffness of a softened contact, over mass × height × storeys. A thin tower buckles at 1.5,
# and from 250 the engine shares a load among three blocks a tenth less evenly than springs would.
_SPRING, _SOFTEST = 20, 1e5

# Between two maximal-coordinate bodies, a corner keeps its friction after it has lost its load, and
# a cube holds on slopes 10° too steep. Contacts with an articulated body do not, but they have no
# warm start. So bodies are articulated only where friction may decide: under a push, among shapes
# other than upright boxes, and on slopes that use this share of it. Those that are laden never are.
_SLIPPING = 0.9

# For a hull or a cylinder, PyBullet finds one point of contact a step, and remembers it. An arch
# would start on single points, and the jolt can bring it down. Radians, and times.
_ROCK, _ROCKINGS = 1e-3, 24

# PyBullet's copies of hulls are rounded, so faces that touch start with a gap. Dropping across it
# would jolt a wedge along its groove, or a thin dome down. So before time starts they are let down
# for this many seconds, and stopped this often in a second.
_LETTING_DOWN, _STOPS = 0.125, 240

_CLOSED = -1  # In place of a client, which another world may have by then.


class BulletWorld(World):
    def __init__(
        self, scene: Scene, settings: Settings, upper_friction: bool, warm_start: float
    ) -> None:
        super().__init__(scene, settings)
        self.client = clients.borrow()
        self._scaled = scaled_masses(scene, settings)
        self._masses = [each.mass for each in self._scaled]
        self._buoyed = [
            k for k, b in enumerate(scene.bodies) if self._masses[k] > b.mass and not b.fixed
        ]
        self._loads = dict.fromkeys(self._buoyed, math.inf)
        try:
            self._build(friction.factors(scene, upper_friction), warm_start)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self.client != _CLOSED:
            self._set(contactBreakingThreshold=_MERGING)
            clients.give_back(self.client)
            self.client = _CLOSED

    def step(self) -> None:
        if self.steps in (0, _COLD_STEPS):
            factor = 1 if self.steps else _COLD_FACTOR
            self._set(numSolverIterations=self.settings.iterations * factor)
        if self._buoyed and self.steps and self.steps % (self.settings.rate // LOOKS) == 0:
            self._trim_masses()
        for k in self._buoyed:
            lift = GRAVITY * (self.scene.bodies[k].mass - self._masses[k])
            self.push(k, [lift * part for part in self.scene.gravity])
        for push in self.scene.pushes:
            self.push(push.body, push.force.tolist(), push.at.tolist())
        pybullet.stepSimulation(self.client)

    def frames(self) -> Array:
        read = pybullet.getBasePositionAndOrientation
        return np.array([sum(read(body, self.client), ()) for body in self._ids]).reshape(-1, 7)

    def contacts(self) -> Patches:
        index = {body: k for k, body in enumerate(self._ids)} | {self._floor: FLOOR}
        found = pybullet.getContactPoints(physicsClientId=self.client)
        pairs = np.array([(index[point[1]], index[point[2]]) for point in found], np.intp)
        vectors = np.array([(*p[5:8], p[11], p[13]) for p in found]).reshape(-1, 5, 3)
        on_first, on_second, normals, along, across = vectors.transpose(1, 0, 2)
        numbers = np.array([(p[8], p[9], p[10], p[12]) for p in found]).reshape(-1, 4)
        frictions = numbers[:, 2:3] * along + numbers[:, 3:] * across
        middles = (on_first + on_second) / 2
        return Patches(
            pairs.reshape(-1, 2), middles, normals, numbers[:, 1], -numbers[:, 0], frictions
        )

    def soften(self) -> None:
        """Between rigid supports, the share is whatever the solver's order of work leaves."""
        free = self.scene.free
        storeys = len({round(body.bounds[4], 3) for body in free})
        buckling = sum(body.mass for body in free) * self.scene.reach * storeys
        stiffness = max(_SPRING * buckling, _SOFTEST) * self.settings.rate / 240
        for body in (self._floor, *self._ids):
            self._change(body, contactStiffness=stiffness, contactDamping=stiffness / 1000)

    def motion(self, index: int) -> tuple[Array, Array]:
        position, _ = pybullet.getBasePositionAndOrientation(self._ids[index], self.client)
        velocity, _ = pybullet.getBaseVelocity(self._ids[index], self.client)
        return np.array(position), np.array(velocity)

    def push(self, index: int, force: list[float], at: list[float] | None = None) -> None:
        """Apply a force for the next step, at a point of a body's frame or else at its origin."""
        body = self._ids[index]
        point, turn = pybullet.getBasePositionAndOrientation(body, self.client)
        if at:
            point = (
                np.reshape(pybullet.getMatrixFromQuaternion(turn), (3, 3)) @ at + point
            ).tolist()
        pybullet.applyExternalForce(body, -1, force, point, pybullet.WORLD_FRAME, self.client)

    def place(self, frames: Array) -> None:
        for body, pose in zip(self._ids, frames.tolist(), strict=True):
            pybullet.resetBasePositionAndOrientation(body, pose[:3], pose[3:], self.client)

    def _trim_masses(self) -> None:
        """Keep only the added mass that a body's load calls for, lest one with none fall slowly."""
        for k in self._buoyed:
            points = pybullet.getContactPoints(self._ids[k], physicsClientId=self.client)
            # The greater of two readings, since a load is off for a moment when it bounces.
            before, self._loads[k] = self._loads[k], sum(point[9] for point in points) / GRAVITY
            mass = min(SHARE * max(before, self._loads[k]), self._scaled[k].mass)
            if (mass := max(mass, self.scene.bodies[k].mass)) != self._masses[k]:
                self._masses[k] = mass
                self._weigh(k)

    def _weigh(self, index: int) -> None:
        body, mass = self.scene.bodies[index], self._masses[index]
        inertia = body.inertia * self._scaled[index].turning * mass / body.mass
        self._change(self._ids[index], mass=mass, localInertiaDiagonal=inertia.tolist())

    def _build(self, frictions: friction.Factors, warm_start: float) -> None:
        scene = self.scene
        pybullet.setGravity(*(GRAVITY * part for part in scene.gravity), self.client)
        self._set(
            fixedTimeStep=1 / self.settings.rate,
            warmStartingFactor=warm_start,
            solverResidualThreshold=0.0,  # Or the solver gives up early on light blocks.
            deterministicOverlappingPairs=1,
            contactBreakingThreshold=min(_MERGING, 0.2 / scene.slenderness),
            enableFileCaching=0,
        )
        x, y, z = scene.gravity
        named = (part.friction for body in scene.bodies for part in body.parts)
        least = min([scene.friction, *(own for own in named if own is not None)])
        slipping = math.hypot(x, y) > -z * _SLIPPING * least
        slipping |= bool(scene.pushes) or not all(isinstance(s, Block) for s in scene.solids)
        # A box, since a plane gives its contacts one point at a time.
        farthest = max((abs(at) for body in scene.bodies for at in body.bounds), default=0)
        side = 6 * farthest + 4 * scene.limit + (40 if scene.gravity == DOWN else 200)
        slab = Body(Box((side, side, 10)), (0, 0, scene.floor - 5), fixed=True)
        self._floor = shapes.create(self.client, joined([(None, slab)], [slab]), slipping, False)
        slivers = shapes.slivers(scene)
        self._ids = [
            shapes.create(self.client, body, slipping and not load.laden, k in slivers)
            for k, (body, load) in enumerate(zip(scene.bodies, self._scaled, strict=True))
        ]
        ids = (self._floor, *self._ids)
        for body, factor in zip(ids, (frictions.floor, *frictions.bodies), strict=True):
            self._change(
                body,
                lateralFriction=factor,
                linearDamping=0,  # Damping and sleep both hide a slow topple.
                angularDamping=0,
                activationState=pybullet.ACTIVATION_STATE_DISABLE_SLEEPING,
            )
        for k, each in enumerate(scene.bodies):
            if not each.fixed:
                self._weigh(k)
        if slivers or any(p.shape in ("hull", "cylinder") for b in scene.bodies for p in b.parts):
            self._find_contacts()
        if any(part.shape == "hull" for body in scene.bodies for part in body.parts):
            self._let_down()

    def _let_down(self) -> None:
        while self.time < _LETTING_DOWN:
            self.advance(max(self.settings.rate // _STOPS, 1))
            self.place(self.frames())
        self.steps = 0

    def _find_contacts(self) -> None:
        """Rock the bodies a little, before time starts, until each face has all its corners."""
        starts = self.frames()
        for round_ in range(_ROCKINGS + 1):
            # By the golden angle, so that no two bodies or rounds turn alike.
            phases = 2.39996 * (round_ + np.arange(len(starts))[:, None] * (1, 2, 3) + (0, 1, 0.4))
            turns = np.sin(phases * (1, 1.7, 2.3)) * (_ROCK / 2 if round_ < _ROCKINGS else 0)
            rocked = composed(np.column_stack([turns, np.ones(len(starts))]), starts[:, 3:])
            self.place(np.hstack([starts[:, :3], rocked]))
            pybullet.performCollisionDetection(self.client)

    def _set(self, **parameters: float) -> None:
        pybullet.setPhysicsEngineParameter(**parameters, physicsClientId=self.client)

    def _change(self, body: int, **properties: Any) -> None:
        pybullet.changeDynamics(body, -1, **properties, physicsClientId=self.client)
