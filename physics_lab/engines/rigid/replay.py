"""Record the run that decided a verdict. It is run again, so recording cannot change it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from physics_lab.engines.rigid.bodies import pose_of
from physics_lab.engines.rigid.movement import Tracker
from physics_lab.engines.rigid.scene import DOWN, Scene
from physics_lab.engines.rigid.watching import Run
from physics_lab.engines.rigid.world import LOOKS, Engine, World
from rules.stack.block import Block, Solid, as_body

_AFTERMATH = 4.0  # Seconds for which a fall is followed after the verdict, unless it comes to rest.
_BUILDING = 6  # Seconds, at most, in which the earlier steps of a build are shown.
_AT_REST = 1e-3  # Widths of movement between two frames.


def record(engine: Engine, scene: Scene, run: Run) -> dict[str, Any]:
    with engine.open(scene, run.settings) as world:
        return film(world, run.steps, run.outcome == "fell", world.advance)


def record_build(engine: Engine, scene: Scene, run: Run, blocks: Sequence[Solid]) -> dict[str, Any]:
    """Record the step of a build that `scene` is, led by a few frames for each earlier step.

    Every frame has all the blocks, and `shown` says how many of the list are present in it.
    """
    recording = record(engine, scene, run)
    present = len(scene.written)
    planned = [pose_of(as_body(block)).tolist() for block in blocks]
    each = max(1, min(LOOKS // 3, _BUILDING * LOOKS // (present or 1)))
    shown = [count for count in range(1, present + 1) for _ in range(each)]
    return recording | {
        "sizes": [_extents(block) for block in blocks],
        "frames": [planned] * len(shown) + [f + planned[present:] for f in recording["frames"]],
        "shown": shown + [present] * len(recording["frames"]),
        "verdict_frame": len(shown) + recording["verdict_frame"],
    }


def film(world: World, steps: int, fell: bool, advance: Callable[[int], None]) -> dict[str, Any]:
    """Return the frames of `steps` steps, and of the rest of the fall if there is one.

    Lengths are the user's, and blocks are in the user's order. `sizes` has each block's extents,
    and a frame has its position and quaternion: [x, y, z, qx, qy, qz, qw]. There are `rate` frames
    a second, and the verdict was given at `verdict_frame`. `gravity`, a unit vector, is there
    unless it points straight down.
    """
    scene, stride = world.scene, world.settings.rate // LOOKS
    tracker = Tracker(world)
    frames = [tracker.poses()]
    while world.steps < steps:
        advance(stride)
        frames.append(tracker.poses())
    verdict_frame = len(frames) - 1
    aftermath = _AFTERMATH if scene.gravity == DOWN else _AFTERMATH / 2  # A slide never ends.
    for _ in range(round(aftermath * LOOKS) if fell else 0):
        advance(stride)
        frames.append(tracker.poses())
        if abs(frames[-1] - frames[-2])[:, :3].max() < _AT_REST * scene.width:
            break
    return ({} if scene.gravity == DOWN else {"gravity": list(scene.gravity)}) | {
        "sizes": [_extents(block) for block in scene.written],
        "rate": LOOKS,
        "frames": [frame.tolist() for frame in frames],
        "verdict_frame": verdict_frame,
    }


def _extents(block: Solid) -> list[float]:
    if isinstance(block, Block):
        return list(block.size)
    return [float(side) for side in np.ptp(block.shape.mesh.vertices, axis=0)]
