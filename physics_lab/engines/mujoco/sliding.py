"""MuJoCo's world for a block that slides between others which fit it exactly.

MuJoCo lifts a sliding face in proportion to its slip and to its acceleration. The usual world takes
off the first part. The second is only about 1e-4 widths, but among perfect blocks that is enough to
put the whole load on the pulled one, so that everything above rides out on it.
"""

import numpy as np

from physics_lab.engines.mujoco.library import mujoco
from physics_lab.engines.mujoco.world import MujocoWorld
from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.world import Settings

# Contacts that give by more than the lift that is left, and friction that still does not creep.
_IMPEDANCE, _STICKING = 0.9, 1000

_ROUNDS = 2  # Of solving for the acceleration on which the lift depends.


class SlidingWorld(MujocoWorld):
    def __init__(self, scene: Scene, settings: Settings) -> None:
        super().__init__(scene, settings)
        self._model.geom_solimp[:, :2] = _IMPEDANCE
        self._model.opt.impratio = _STICKING

    def _aim_contacts(self) -> None:
        model, data = self._model, self._data
        stiffness, _, impedance, _ = data.efc_KBIP[::3].T
        friction = data.contact.friction[data.efc_id[::3], 0]
        wanted = data.efc_aref[::3] - stiffness * impedance * data.efc_margin[::3]
        accelerations = np.zeros(data.nefc)
        for round_ in range(_ROUNDS + 1 if data.nefc else 0):
            if round_:
                mujoco.mj_fwdAcceleration(model, data)
                mujoco.mj_fwdConstraint(model, data)
            mujoco.mj_mulJacVec(model, data, accelerations, data.qacc)
            slip = accelerations - data.efc_aref
            data.efc_aref[::3] = wanted - friction * np.hypot(slip[1::3], slip[2::3])
