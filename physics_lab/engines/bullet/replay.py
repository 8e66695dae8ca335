"""Record the run that decided a verdict. It is run again, so recording cannot change it."""

from collections.abc import Callable, Sequence
from typing import Any

from physics_lab.engines.bullet.scene import DOWN, Scene
from physics_lab.engines.bullet.watching import LOOKS, Run
from physics_lab.engines.bullet.world import World
from rules.stack.block import Block, heading

_AFTERMATH = 4.0  # Seconds for which a fall is followed after the verdict, unless it comes to rest.
_BUILDING = 6  # Seconds, at most, in which the earlier steps of a build are shown.
_AT_REST = 1e-3  # Widths of movement between two frames.


def record(scene: Scene, run: Run) -> dict[str, Any]:
    with World(scene, run.settings) as world:
        return film(world, run.steps, run.outcome == "fell", world.advance)


def record_build(scene: Scene, run: Run, blocks: Sequence[Block]) -> dict[str, Any]:
    """Record the step of a build that `scene` is, led by a few frames for each earlier step.

    Every frame has all the blocks, and `shown` says how many of the list are present in it.
    """
    recording = record(scene, run)
    present = len(scene.blocks)
    planned = [[*b.position, 0.0, 0.0, *heading(b.yaw / 2)[::-1]] for b in blocks]
    each = max(1, min(LOOKS // 3, _BUILDING * LOOKS // (present or 1)))
    shown = [count for count in range(1, present + 1) for _ in range(each)]
    return recording | {
        "sizes": recording["sizes"] + [list(block.size) for block in blocks[present:]],
        "frames": [planned] * len(shown) + [f + planned[present:] for f in recording["frames"]],
        "shown": shown + [present] * len(recording["frames"]),
        "verdict_frame": len(shown) + recording["verdict_frame"],
    }


def film(world: World, steps: int, fell: bool, advance: Callable[[int], None]) -> dict[str, Any]:
    """Return the frames of `steps` steps, and of the rest of the fall if there is one.

    Lengths are the user's, and blocks are in the user's order. `sizes` has each block's extents,
    and a frame has its centre and quaternion: [x, y, z, qx, qy, qz, qw]. There are `rate` frames
    a second, and the verdict was given at `verdict_frame`. `gravity`, a unit vector, is there
    unless it points straight down.
    """
    scene, stride = world.scene, world.settings.rate // LOOKS
    frames = [world.poses()]
    while world.steps < steps:
        advance(stride)
        frames.append(world.poses())
    verdict_frame = len(frames) - 1
    aftermath = _AFTERMATH if scene.gravity == DOWN else _AFTERMATH / 2  # A slide never ends.
    for _ in range(round(aftermath * LOOKS) if fell else 0):
        advance(stride)
        frames.append(world.poses())
        if abs(frames[-1] - frames[-2])[:, :3].max() < _AT_REST * scene.width:
            break
    sizes: dict[int, Sequence[float]] = {
        index: [side * scene.width for side in block.size]
        for index, block in zip(scene.order, scene.blocks, strict=True)
    }
    return ({} if scene.gravity == DOWN else {"gravity": list(scene.gravity)}) | {
        "sizes": [sizes[index] for index in sorted(sizes)],
        "rate": LOOKS,
        "frames": [frame.tolist() for frame in frames],
        "verdict_frame": verdict_frame,
    }
