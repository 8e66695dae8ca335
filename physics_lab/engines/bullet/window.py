"""PyBullet's own window, playing recorded frames, so that it shows the very run that was judged."""

import itertools
import math
import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from physics_lab.engines.bullet.library import pybullet

_HELD = 1.0  # Seconds for which the first and the last frame stay.
_AWAY = (0, 0, -1e4, 0, 0, 0, 1)  # The pose of a block that is not there yet.


def play(
    sizes: Sequence[Sequence[float]],
    colours: Sequence[str],
    frames: Sequence[tuple[float, ArrayLike]],
    bounds: Sequence[Sequence[float]],
    azimuth: float,
    once: bool,
) -> None:
    """Show each frame's poses for its seconds, until the window is closed or only `once`."""
    client = pybullet.connect(pybullet.GUI)
    try:
        pybullet.configureDebugVisualizer(pybullet.COV_ENABLE_GUI, 0, physicsClientId=client)
        extent = math.dist(*bounds)
        middle = np.mean(bounds, axis=0)
        pybullet.resetDebugVisualizerCamera(0.9 * extent, azimuth, -20, middle, client)
        floor = _box((4 * extent, 4 * extent, 1), "#dfe3e9", client)
        pybullet.resetBasePositionAndOrientation(floor, (0, 0, -0.5), (0, 0, 0, 1), client)
        bodies = [_box(size, colour, client) for size, colour in zip(sizes, colours, strict=True)]
        for _ in range(1) if once else itertools.count():
            for number, (seconds, poses) in enumerate(frames):
                due = time.monotonic() + seconds + _HELD * (number in (0, len(frames) - 1))
                placed = itertools.zip_longest(bodies, np.asarray(poses), fillvalue=_AWAY)
                for body, pose in placed:
                    pybullet.resetBasePositionAndOrientation(body, pose[:3], pose[3:], client)
                time.sleep(max(due - time.monotonic(), 0))
    except pybullet.error:
        if pybullet.isConnected(client):  # Otherwise the user closed the window.
            raise
    finally:
        if pybullet.isConnected(client):
            pybullet.disconnect(client)


def _box(size: Sequence[float], colour: str, client: int) -> int:
    shape = pybullet.createVisualShape(
        pybullet.GEOM_BOX,
        halfExtents=[side / 2 for side in size],
        rgbaColor=[*(part / 255 for part in bytes.fromhex(colour[1:])), 1],
        physicsClientId=client,
    )
    body: int = pybullet.createMultiBody(baseVisualShapeIndex=shape, physicsClientId=client)
    return body
