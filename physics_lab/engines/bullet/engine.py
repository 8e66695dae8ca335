"""PyBullet as an engine, with what has been measured of where it can be trusted."""

import math
from dataclasses import dataclass

from physics_lab.engines.bullet import friction
from physics_lab.engines.bullet.world import WARM_START, BulletWorld
from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.world import Engine, Settings

# Under a tall load, soft contacts buckle alike in two coarse runs. So the run that confirms a fall
# needs this much of iterations × rate² for each width of height: 31 widths for the second run.
_STIFF = 3.5e5

# Widths of margin inside which the engine may be wrong, and the height in widths up to which
# each holds. Measured by benchmarks/resolution.py.
_RESOLUTIONS = ((10, 0.01), (15, 0.02), (math.inf, 0.05))


@dataclass(frozen=True)
class Bullet(Engine):
    upper_friction: bool = False

    name = "bullet"
    # A contact's stiffness grows with iterations × rate², and the cost only with iterations × rate.
    ladder = (Settings(240, 30), Settings(960, 12), Settings(1920, 20), Settings(4800, 40))
    budget = 4e7  # About half a minute. Counted, not timed, to be the same on every machine.
    warm_start = WARM_START

    def open(self, scene: Scene, settings: Settings) -> BulletWorld:
        return BulletWorld(scene, settings, self.upper_friction)

    def resolution(self, scene: Scene) -> float:
        return next(margin for height, margin in _RESOLUTIONS if scene.reach <= height)

    def too_soft(self, scene: Scene, settings: Settings) -> str | None:
        if settings.iterations * settings.rate**2 < _STIFF * scene.reach:
            return f"at {scene.reach:,.0f} block widths, it is too tall or long for the solver"
        return None

    def variant(self, scene: Scene) -> Engine | None:
        return None if friction.factors(scene).exact else Bullet(upper_friction=True)


BULLET = Bullet()
