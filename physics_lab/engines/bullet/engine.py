"""PyBullet as an engine, with what has been measured of where it can be trusted."""

import math
from dataclasses import dataclass, replace

from physics_lab.engines.bullet import friction
from physics_lab.engines.bullet.world import BulletWorld
from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.world import Engine, Settings

# Under a tall load, soft contacts buckle alike in two coarse runs. So the run that confirms a fall
# needs this much of iterations × rate² for each width of height: 31 widths for the second run.
_STIFF = 3.5e5

# A tower of more layers sways in every run, and is seen to stand only once the sway turns back,
# after this many of `Scene.topple`. A Jenga tower of 60 stands, and one of 75 is never decided.
_SWAYING_LAYERS, _SWAY = 60, 3

# Widths of margin inside which the engine may be wrong, and the height in widths up to which
# each holds. Measured by benchmarks/resolution.py.
_RESOLUTIONS = ((10, 0.01), (15, 0.02), (math.inf, 0.05))

# PyBullet moves a hull's vertices onto a grid of 1/10,216 of its size. So two faces may gape by up
# to this share of it, which is enough to bring down an arch that has little to spare.
_GRID = 4e-4
_HULL_RESOLUTION = 0.02
_ON_MANY_CORNERS = 0.03  # It keeps four points where two faces meet, so a load near the rim rocks.


@dataclass(frozen=True)
class Bullet(Engine):
    upper_friction: bool = False
    # Only maximal-coordinate bodies keep any force for the next step, and they drift far less for
    # it. Nearer to 1, errors are kept too, and tall towers start to sway.
    warm_start: float = 0.95

    name = "bullet"
    # A contact's stiffness grows with iterations × rate², and the cost only with iterations × rate.
    refinements = (Settings(240, 30), Settings(960, 12), Settings(1920, 20), Settings(4800, 40))
    tower_refinements = (Settings(960, 12), Settings(1920, 15))
    budget = 4e7  # About half a minute. Counted, not timed, to be the same on every machine.

    def open(self, scene: Scene, settings: Settings) -> BulletWorld:
        return BulletWorld(scene, settings, self.upper_friction, self.warm_start)

    def steady(self) -> Engine:
        """Otherwise an uneven tower shivers, and creeps by 0.015 widths a second until it falls."""
        return replace(self, warm_start=0.85)

    def resolution(self, scene: Scene) -> float:
        by_height = next(margin for height, margin in _RESOLUTIONS if scene.reach <= height)
        corners = [len(p.points) for b in scene.bodies for p in b.parts if p.shape == "hull"]
        return max([by_height, *(_ON_MANY_CORNERS if n > 8 else _HULL_RESOLUTION for n in corners)])

    def too_soft(self, scene: Scene, settings: Settings) -> str | None:
        if settings.iterations * settings.rate**2 < _STIFF * scene.reach:
            return f"at {scene.reach:,.0f} block widths, it is too tall or long for the solver"
        return None

    def too_large(self, scene: Scene) -> str | None:
        stiff = next(
            (s for s in self.refinements if not self.too_soft(scene, s)), self.refinements[-1]
        )
        if scene.storeys > _SWAYING_LAYERS and self.affordable(scene, stiff) < _SWAY * scene.topple:
            return f"at {scene.storeys:,} layers it is too tall for PyBullet, so ask MuJoCo"
        return None

    def roughness(self, scene: Scene) -> float:
        hulls = (part for body in scene.bodies for part in body.parts if part.shape == "hull")
        return _GRID * max((math.hypot(*part.size) for part in hulls), default=0.0)

    def variant(self, scene: Scene) -> Engine | None:
        return None if friction.factors(scene).exact else Bullet(upper_friction=True)


BULLET = Bullet()
