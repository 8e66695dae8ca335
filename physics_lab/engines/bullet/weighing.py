"""Read the weight on each block from the engine's contact forces."""

from physics_lab.engines.bullet.scene import Scene
from physics_lab.engines.bullet.watching import Run
from physics_lab.engines.bullet.world import World

PRECISION = 0.02  # Share by which a reading may be off where the load is known on paper.

_READINGS = 24  # Steps over which the forces are averaged, since a tall stack sways.


def loads(scene: Scene, run: Run) -> list[float]:
    """Return the mass on each block at the end of a run, in the user's units and order."""
    readings = []
    with World(scene, run.settings) as world:
        world.soften()
        world.advance(run.steps)
        for _ in range(_READINGS):
            world.advance(1)
            readings.append(world.loads())
    return [float(f"{sum(each) / _READINGS:.4g}") for each in zip(*readings, strict=True)]
