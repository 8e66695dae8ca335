"""Run a user's MJCF file, to see whether what a stack cannot hold makes any difference to it."""

import math
from collections.abc import Set
from typing import Any

import numpy as np

from physics_lab.engines.mujoco.library import mujoco

_FALLS = 12  # The length of a run, in the time that the largest loose geom takes to fall its size.
_MOST_STEPS = 4000
_LOOKS = 20
_FROZEN = 1e9  # The armature of a joint that must not move.


def collapses(
    model: Any, data: Any, watched: Any, loose: Any, slack: Any, limit: float, without: Set[str]
) -> bool:
    """Tell whether a `watched` geom moves by more than `limit`. Robots are frozen.

    `loose` and `slack` tell the free bodies, and those on joints that nothing drives. `without`
    may have "cone" (the pyramidal one), "rolling" (friction), "velocity" and "joints" (slack ones).
    """
    free = model.jnt_type[model.dof_jntid] == mujoco.mjtJoint.mjJNT_FREE
    moving = free & loose[model.dof_bodyid]
    if "joints" not in without:
        moving |= slack[model.dof_bodyid]
    model.dof_armature[~moving], data.qvel[~moving] = _FROZEN, 0
    if "cone" in without:
        model.opt.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
    if "rolling" in without:
        model.geom_condim = np.minimum(model.geom_condim, 3)
        model.pair_dim = np.minimum(model.pair_dim, 3)
    if "velocity" in without:
        data.qvel[:] = 0
    model.opt.noslip_iterations = max(model.opt.noslip_iterations, 5)  # Or soft contacts creep.

    radii = model.geom_rbound[watched]
    seconds = _FALLS * math.sqrt(2 * radii.max() / np.linalg.norm(model.opt.gravity))
    steps = min(_MOST_STEPS, math.ceil(seconds / model.opt.timestep))
    places, turns = data.geom_xpos[watched], data.geom_xmat[watched]
    for _ in range(_LOOKS):
        try:
            mujoco.mj_step(model, data, math.ceil(steps / _LOOKS))
        except mujoco.FatalError:
            return True
        turned = np.linalg.norm(data.geom_xmat[watched] - turns, axis=1) / math.sqrt(2)
        moved = np.linalg.norm(data.geom_xpos[watched] - places, axis=1) + radii * turned / 2
        if not moved.max() <= limit:
            return True
    return False
