"""PyBullet's world for a tower that has to last."""

from physics_lab.engines.bullet.world import BulletWorld
from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.world import Settings

# Share of each contact force that is kept for the next step. With the usual 0.95 an uneven tower
# shivers and creeps by 0.015 widths a second, which over a game would lean it until it fell.
WARM_START = 0.85


class SteadyWorld(BulletWorld):
    def __init__(self, scene: Scene, settings: Settings) -> None:
        super().__init__(scene, settings)
        self._set(warmStartingFactor=WARM_START)
