"""A scene as a MuJoCo model."""

from typing import Any

import numpy as np

from physics_lab.engines.mujoco.geoms import geoms_of, placed_at
from physics_lab.engines.mujoco.library import mujoco, silence
from physics_lab.engines.poses import rotations
from physics_lab.engines.rigid.bodies import RigidBody
from physics_lab.engines.rigid.scene import GRAVITY, Scene
from physics_lab.engines.rigid.world import Settings

IMPEDANCE = 0.9999  # The hardest contact that MuJoCo allows.
SPRING_STEPS = 2  # A contact's time constant: the shortest that is stable.

_STICKING = 10  # How much harder friction is than the contact. It creeps in inverse proportion.

# Widths a second. Faces are watched from the distance that they would close in a step at this
# speed. What comes faster sinks in a little, and is pushed out again.
_APPROACH = 0.5

_MEMORY = 2**24, 2**19  # Bytes for contacts and the solver: at least, and for each part.


def compile_scene(scene: Scene, settings: Settings) -> Any:
    """Return the model. The world's children are the scene's bodies, and theirs the pushes."""
    silence()
    spec = mujoco.MjSpec()
    _set_options(spec, scene, settings)
    spec.worldbody.add_geom(
        type=mujoco.mjtGeom.mjGEOM_PLANE, size=(0, 0, 1), pos=(0, 0, scene.floor)
    )
    askew = _has_askew_boxes(scene)
    bodies = [_add_body(spec, body, askew) for body in scene.bodies]
    for n, push in enumerate(scene.pushes):
        bodies[push.body].add_body(name=f"push {n}", pos=push.at, ipos=(0, 0, 0))
    return spec.compile()


def _set_options(spec: Any, scene: Scene, settings: Settings) -> None:
    option, geom = spec.option, spec.default.geom
    option.timestep = 1 / settings.rate
    option.iterations = settings.iterations
    option.gravity = GRAVITY * np.array(scene.gravity)
    option.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
    option.impratio = _STICKING
    option.fricmix = mujoco.mjtFricMix.mjFRICMIX_MIN
    option.ccd_tolerance = 1e-10  # Widths. A body at rest sinks in by less than the default.
    option.disableflags = mujoco.mjtDisableBit.mjDSBL_AUTORESET  # A reset would look like rest.
    geom.friction[0] = scene.friction
    geom.solref = (SPRING_STEPS / settings.rate, 1)
    geom.solimp[:2] = IMPEDANCE
    geom.margin = _APPROACH / settings.rate / 2  # The margins of two geoms add up.
    spec.compiler.inertiafromgeom = False
    spec.compiler.usethread = False
    spec.memory = _MEMORY[0] + _MEMORY[1] * sum(len(body.parts) for body in scene.bodies)


def _add_body(spec: Any, body: RigidBody, askew: bool) -> Any:
    added = spec.worldbody.add_body(**placed_at(body.pose))
    if not body.fixed:
        added.add_freejoint()
        added.explicitinertial, added.ipos = True, (0, 0, 0)
        added.mass, added.inertia = body.mass, body.inertia
    for part in body.parts:
        frame = added.add_frame(**placed_at(part.pose))
        for arguments in geoms_of(part, spec, askew):
            geom = frame.add_geom(**arguments)
            if part.friction is not None:
                # A friction that a block names outranks the scene's. Of two, the smaller counts.
                geom.friction[0], geom.priority = part.friction, 1
    return added


def _has_askew_boxes(scene: Scene) -> bool:
    """Say whether the boxes' edges run in more than three directions."""
    axes = [
        rotations(body.pose[None])[0] @ rotations(part.pose[None])[0]
        for body in scene.bodies
        for part in body.parts
        if part.shape == "box"
    ]
    return any(np.abs(axes[0].T @ other).max(axis=0).min() < 1 - 1e-6 for other in axes)
