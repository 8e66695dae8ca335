"""What MuJoCo says about a stack. Without the extra, importing this says how to install it."""

from physics_lab.engines.mujoco.engine import MUJOCO
from physics_lab.kinds.boxes.witness import RigidWitness


class MujocoWitness(RigidWitness):
    name = "mujoco"
    title = "MuJoCo"
    engine = MUJOCO
