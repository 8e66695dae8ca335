"""Record the run that decided a verdict. It is run again, so recording cannot change it."""

from collections.abc import Callable, Sequence
from typing import Any

from physics_lab.engines.bullet.scene import Scene
from physics_lab.engines.bullet.stability import LOOKS, Run
from physics_lab.engines.bullet.world import World

_AFTERMATH = 4.0  # Seconds for which a fall is followed after the verdict, unless it comes to rest.
_AT_REST = 1e-3  # Widths of movement between two frames.


def record(scene: Scene, run: Run) -> dict[str, Any]:
    with World(scene, run.settings) as world:
        return film(world, run.steps, run.outcome == "fell", world.advance)


def film(world: World, steps: int, fell: bool, advance: Callable[[int], None]) -> dict[str, Any]:
    """Return the frames of `steps` steps, and of the rest of the fall if there is one.

    Lengths are the user's, and blocks are in the user's order. `sizes` has each block's extents,
    and a frame has its centre and quaternion: [x, y, z, qx, qy, qz, qw]. There are `rate` frames
    a second, and the verdict was given at `verdict_frame`.
    """
    scene, stride = world.scene, world.settings.rate // LOOKS
    frames = [world.poses()]
    while world.steps < steps:
        advance(stride)
        frames.append(world.poses())
    verdict_frame = len(frames) - 1
    for _ in range(round(_AFTERMATH * LOOKS) if fell else 0):
        advance(stride)
        frames.append(world.poses())
        if abs(frames[-1] - frames[-2])[:, :3].max() < _AT_REST * scene.width:
            break
    sizes: dict[int, Sequence[float]] = {
        index: [side * scene.width for side in block.size]
        for index, block in zip(scene.order, scene.blocks, strict=True)
    }
    return {
        "sizes": [sizes[index] for index in sorted(sizes)],
        "rate": LOOKS,
        "frames": [frame.tolist() for frame in frames],
        "verdict_frame": verdict_frame,
    }
