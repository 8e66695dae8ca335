"""MuJoCo as an engine, with what has been measured of where it can be trusted."""

from physics_lab.engines.mujoco.model import IMPEDANCE, SPRING_STEPS
from physics_lab.engines.mujoco.sliding import SlidingWorld
from physics_lab.engines.mujoco.world import MujocoWorld
from physics_lab.engines.rigid.bodies import Part
from physics_lab.engines.rigid.scene import GRAVITY, Scene
from physics_lab.engines.rigid.world import Engine, Settings

# The margin inside which the engine may be wrong, by benchmarks/resolution.py: in block
# widths, and as a share of the width of a face that it knows by too few points.
_RESOLUTION = 0.01
_ON_CYLINDERS = 0.02
_ON_MANY_CORNERS = 0.03


class Mujoco(Engine):
    name = "mujoco"
    # Newton's method stops when it has converged, mostly within three of these iterations.
    refinements = (Settings(120, 100), Settings(360, 100), Settings(1080, 100), Settings(3240, 100))
    tower_refinements = (Settings(96, 100), Settings(288, 100))
    budget = 1e8

    def open(self, scene: Scene, settings: Settings) -> MujocoWorld:
        return MujocoWorld(scene, settings)

    def open_sliding(self, scene: Scene, settings: Settings) -> SlidingWorld:
        return SlidingWorld(scene, settings)

    def resolution(self, scene: Scene) -> float:
        return max(_RESOLUTION, *(_blur(part) for body in scene.bodies for part in body.parts))

    def too_soft(self, scene: Scene, settings: Settings) -> str | None:
        if _sway(scene, settings) > _RESOLUTION:
            return "its contacts are too soft for so tall a stack, or for so heavy a load"
        return None


def _blur(part: Part) -> float:
    if part.shape == "cylinder":
        return _ON_CYLINDERS * float(part.size[0])
    if part.shape == "hull" and len(part.points) > 8:
        return _ON_MANY_CORNERS * float(sorted(part.size)[1])
    return 0.0


def _sway(scene: Scene, settings: Settings) -> float:
    """Estimate, in widths, how far the give of its contacts could let the top of a scene lean.

    A contact's stiffness is in proportion to the lighter of the two bodies, whatever they carry.
    """
    give = GRAVITY * (1 - IMPEDANCE) * (SPRING_STEPS / settings.rate) ** 2  # Under its own weight.
    narrowest = min(1.0, *(body.width for body in scene.free))
    return give * scene.burden * scene.storeys**2 * scene.reach / narrowest


MUJOCO = Mujoco()
