"""PyBullet's own window, playing recorded frames, so that it shows the very run that was judged."""

import itertools
import math
import time
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.poses import Array

_HELD = 1.0  # Seconds for which the first and the last frame stay.
_AWAY = (0, 0, -1e4, 0, 0, 0, 1)  # The pose of a block that is not there yet.
_SHADES = (1.0, 0.88, 0.94, 0.82)  # The window draws no edges, so neighbours differ a little.


class Window:
    """Bodies seen from `azimuth` degrees by a camera that holds `bounds`."""

    def __init__(self, bounds: Sequence[Sequence[float]], azimuth: float) -> None:
        self._client = client = pybullet.connect(pybullet.GUI)
        self._bodies: list[int] = []
        self._set(pybullet.COV_ENABLE_GUI, False)
        self._set(pybullet.COV_ENABLE_RENDERING, False)  # Or each new body waits for a frame.
        extent, middle = math.dist(*bounds), np.mean(bounds, axis=0)
        pybullet.resetDebugVisualizerCamera(0.8 * extent, azimuth, -20, middle, client)
        turn = math.radians(azimuth - 25)
        light = extent * np.array([math.sin(turn), -math.cos(turn), 1.5])
        pybullet.configureDebugVisualizer(lightPosition=light.tolist(), physicsClientId=client)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> bool:
        closed_by_user = not pybullet.isConnected(self._client)
        if not closed_by_user:
            pybullet.disconnect(self._client)
        return closed_by_user  # Then whichever call came next has failed, and that is no error.

    def add(self, corners: Array, normals: Array, colour: str, moves: bool = True) -> None:
        """Add a body of triangles: three rows for each. A colour may end in an opacity."""
        shade = _SHADES[len(self._bodies) % len(_SHADES)]
        *parts, opacity = (part / 255 for part in bytes.fromhex(colour[1:].ljust(8, "f")))
        shape = pybullet.createVisualShape(
            pybullet.GEOM_MESH,
            vertices=corners.tolist(),
            normals=normals.tolist(),
            indices=list(range(len(corners))),
            rgbaColor=[*(shade * part for part in parts), opacity],
            physicsClientId=self._client,
        )
        body = pybullet.createMultiBody(baseVisualShapeIndex=shape, physicsClientId=self._client)
        pybullet.changeVisualShape(body, -1, specularColor=(0, 0, 0), physicsClientId=self._client)
        if moves:
            self._bodies.append(body)

    def play(self, frames: Sequence[tuple[float, ArrayLike]]) -> None:
        """Show each frame's poses for its seconds. A slow display skips frames to keep time."""
        self._show(frames[0][1])
        self._set(pybullet.COV_ENABLE_RENDERING, True)
        due = time.monotonic() + _HELD
        for seconds, poses in frames:
            due += seconds
            if time.monotonic() < due:
                self._show(poses)
                time.sleep(max(due - time.monotonic(), 0))
        self._show(frames[-1][1])
        time.sleep(_HELD)

    def _show(self, poses: ArrayLike) -> None:
        every = itertools.chain(np.asarray(poses).tolist(), itertools.repeat(_AWAY))
        for body, pose in zip(self._bodies, every, strict=False):
            self._place(body, pose)

    def _place(self, body: int, pose: Sequence[float]) -> None:
        pybullet.resetBasePositionAndOrientation(body, pose[:3], pose[3:], self._client)

    def _set(self, flag: int, value: bool) -> None:
        pybullet.configureDebugVisualizer(flag, value, physicsClientId=self._client)
