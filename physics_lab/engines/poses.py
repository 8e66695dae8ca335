"""Poses as the engines report them: rows of [x, y, z, qx, qy, qz, qw]."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def rotations(poses: Array) -> Array:
    """Return each pose's rotation matrix. A quaternion may be off unit length, from rounding."""
    x, y, z, w = (poses[:, 3:] / np.linalg.norm(poses[:, 3:], axis=1, keepdims=True)).T
    rows = [
        [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
        [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
        [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
    ]
    matrices: Array = 2 * np.array(rows, float).transpose(2, 0, 1)
    return matrices


def placed(points: Array, poses: Array) -> Array:
    """Turn points (bodies, n, 3) from each body's frame into the world's."""
    moved: Array = points @ rotations(poses).transpose(0, 2, 1) + poses[:, None, :3]
    return moved


def carried(poses: Array, before: Array, after: Array) -> Array:
    """Return where poses end up when the frames that they are fixed in go from one to another."""
    turns = composed(after[:, 3:], before[:, 3:] * (-1, -1, -1, 1))
    motions = np.hstack([after[:, :3], turns])
    positions = placed((poses - before)[:, None, :3], motions)[:, 0]
    return np.hstack([positions, composed(turns, poses[:, 3:])])


def composed(second: Array, first: Array) -> Array:
    """Return the quaternions of one turn after another."""
    (u, a), (v, b) = ((q[:, :3], q[:, 3:]) for q in (second, first))
    return np.hstack([a * v + b * u + np.cross(u, v), a * b - (u * v).sum(axis=1, keepdims=True)])
