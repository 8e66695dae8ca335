"""What MuJoCo says about a tower. Without the extra, importing this says how to install it."""

from physics_lab.kinds.boxes.mujoco import MujocoWitness
from physics_lab.kinds.jenga.witness import TowerWitness


class MujocoTowers(TowerWitness, MujocoWitness):
    pass
