"""Record the run that decided a verdict. It is run again, so recording cannot change it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from physics_lab.engines.poses import Array
from physics_lab.engines.rigid.bodies import pose_of
from physics_lab.engines.rigid.movement import Tracker
from physics_lab.engines.rigid.scene import DOWN, Scene
from physics_lab.engines.rigid.watching import Run
from physics_lab.engines.rigid.world import LOOKS, Engine, World
from rules.stack.block import Block, Solid, as_body

_BUILDING = 6  # Seconds, at most, in which the earlier steps of a build are shown.
_AT_REST = 1e-3  # Widths of movement between two frames.
_ROLLING = 2  # Seconds after the verdict for which what only slides or rolls along is followed.

Film = dict[str, Any]


def record(engine: Engine, scene: Scene, run: Run) -> Film:
    with engine.open(scene, run.settings) as world:
        return film(world, run.steps, run.outcome == "fell", world.advance)


def together(films: Mapping[tuple[int, ...], Film], blocks: Sequence[Solid]) -> Film:
    """Join the films of piles, given by their blocks. The first has the verdict.

    Blocks that are in none of them stay as they are written.
    """
    written = [pose_of(as_body(block)) for block in blocks]
    length = max(len(each["frames"]) for each in films.values())
    frames = np.tile(np.reshape(written, (-1, 7)), (length, 1, 1))
    for members, each in films.items():
        if members:
            frames[:, members] = each["frames"][-1]
            frames[: len(each["frames"]), members] = each["frames"]
    sizes = [_extents(block) for block in blocks]
    return next(iter(films.values())) | {"sizes": sizes, "frames": frames.tolist()}


def with_build(recording: Film, counts: Sequence[int]) -> Film:
    """Lead the film of a step by a few frames of each step so far, which has so many blocks.

    Every frame has all the blocks, and `shown` says how many of the list are present in it.
    """
    each = max(1, min(LOOKS // 3, _BUILDING * LOOKS // len(counts)))
    shown, frames = [count for count in counts for _ in range(each)], recording["frames"]
    return recording | {
        "frames": frames[:1] * len(shown) + frames,
        "shown": shown + [counts[-1]] * len(frames),
        "verdict_frame": len(shown) + recording["verdict_frame"],
    }


def film(world: World, steps: int, fell: bool, advance: Callable[[int], None]) -> Film:
    """Return the frames of `steps` steps, and of the rest of the fall if there is one.

    It has `gravity` too, a unit vector, unless that points straight down.
    """
    scene, stride = world.scene, world.settings.rate // LOOKS
    tracker = Tracker(world)
    frames = [tracker.poses()]
    while world.steps < steps:
        advance(stride)
        frames.append(tracker.poses())
    verdict_frame = len(frames) - 1
    # Seconds. A tower comes down in a time that grows with the root of its height.
    aftermath = (2 + math.sqrt(scene.reach)) * (2 if scene.gravity == DOWN else 1)
    for after in range(round(aftermath * LOOKS) if fell else 0):
        advance(stride)
        frames.append(tracker.poses())
        moves = abs(np.diff(frames[-LOOKS // 2 :], axis=0)) / scene.width
        if moves[:, :, 2 if after > _ROLLING * LOOKS else 0 : 3].max() < _AT_REST:
            break
    leaning = {} if scene.gravity == DOWN else {"gravity": list(scene.gravity)}
    return leaning | film_of(scene.written, frames, verdict_frame)


def film_of(blocks: Sequence[Solid], frames: Iterable[Array], verdict_frame: int) -> Film:
    """Lengths are the user's, and blocks are in the user's order.

    `sizes` has each block's extents, and a frame has its position and quaternion: [x, y, z, qx, qy,
    qz, qw]. There are `rate` frames a second, and the verdict was given at `verdict_frame`.
    """
    return {
        "sizes": [_extents(block) for block in blocks],
        "rate": LOOKS,
        "frames": [frame.tolist() for frame in frames],
        "verdict_frame": verdict_frame,
    }


def _extents(block: Solid) -> list[float]:
    if isinstance(block, Block):
        return list(block.size)
    return [float(side) for side in np.ptp(block.shape.mesh.vertices, axis=0)]
