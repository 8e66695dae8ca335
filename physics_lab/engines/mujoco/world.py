"""One scene in a MuJoCo world of its own."""

import numpy as np

from physics_lab.engines.mujoco.library import mujoco
from physics_lab.engines.mujoco.model import compile_scene
from physics_lab.engines.poses import Array
from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.world import FLOOR, Patches, Settings, World


class MujocoWorld(World):
    def __init__(self, scene: Scene, settings: Settings) -> None:
        super().__init__(scene, settings)
        self._model = model = compile_scene(scene, settings)
        self._data = mujoco.MjData(model)
        self._bodies = np.flatnonzero(model.body_parentid == 0)[1:]
        self._index = np.full(model.nbody, FLOOR)  # Of each of MuJoCo's bodies, in the scene.
        self._index[self._bodies] = np.arange(len(self._bodies))
        self._pushed = False
        for n, push in enumerate(scene.pushes):
            self._data.body(f"push {n}").xfrc_applied[:3] = push.force

    def step(self) -> None:
        mujoco.mj_step1(self._model, self._data)
        self._aim_contacts()
        mujoco.mj_step2(self._model, self._data)
        if self._pushed:
            self._data.xfrc_applied[self._bodies], self._pushed = 0, False

    def frames(self) -> Array:
        data = self._data
        mujoco.mj_kinematics(self._model, data)  # A step leaves the poses that it began with.
        return np.hstack([data.xpos, np.roll(data.xquat, -1, axis=1)])[self._bodies]

    def contacts(self) -> Patches:
        found = self._data.contact
        acting = found.efc_address >= 0
        forces = self._data.efc_force[found.efc_address[acting, None] + np.arange(3)]
        axes = -found.frame[acting].reshape(-1, 3, 3)  # The normal, and two tangents.
        return Patches(
            self._index[self._model.geom_bodyid[found.geom[acting]]],
            found.pos[acting],
            axes[:, 0],
            forces[:, 0],
            -found.dist[acting],
            np.einsum("ni,nij->nj", forces[:, 1:], axes[:, 1:]),
        )

    def motion(self, index: int) -> tuple[Array, Array]:
        joint = self._data.joint(self._model.body_jntadr[self._bodies[index]])
        return joint.qpos[:3].copy(), joint.qvel[:3].copy()

    def push(self, index: int, force: list[float]) -> None:
        self._data.xfrc_applied[self._bodies[index], :3] += force
        self._pushed = True

    def place(self, frames: Array) -> None:
        free = frames[[not body.fixed for body in self.scene.bodies]]
        self._data.qpos[:] = np.hstack([free[:, :3], np.roll(free[:, 3:], 1, axis=1)]).ravel()
        self._data.qvel[:] = 0

    def soften(self) -> None:
        """Its contacts are springs already."""

    def close(self) -> None:
        """Python frees the model and its data."""

    def _aim_contacts(self) -> None:
        """Make two changes to the acceleration that MuJoCo asks of each contact along its normal.

        It would hold faces a margin apart. Here they may close it, so a contact that opens by a
        hair is not lost for a step, which shakes tall stacks down.

        It would lift a face that slides by friction × slip, which wedges a block in a slot. Taking
        that off again (De Saxcé's correction) leaves Coulomb's law.
        """
        data = self._data  # Each contact has three rows: its normal, and two tangents.
        stiffness, damping, impedance, _ = data.efc_KBIP[::3].T
        friction = data.contact.friction[data.efc_id[::3], 0]
        lift = friction * np.hypot(data.efc_vel[1::3], data.efc_vel[2::3])
        data.efc_aref[::3] -= stiffness * impedance * data.efc_margin[::3] + damping * lift
