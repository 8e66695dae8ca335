"""An engine's frames, packed so that they compress well."""

from collections.abc import Iterator

import numpy as np

from physics_lab.core.answer import Json
from physics_lab.engines.poses import Array
from physics_lab.show.boxes.scale import Scale, rounded
from physics_lab.show.view import Drawing, Moment

_GRAIN = 1e-3  # Block widths, and parts of a quaternion, to which movements are rounded.
_CARRYING = 2.0  # Seconds in which a block is shown going to the top.
_MOST_POSES = 40_000  # In a film: 54 blocks for 30 s. Beyond it, frames are left out evenly.


def film_of(recording: Json, frames: Array, scale: Scale) -> Json:
    """`frames` are the recording's, but of each block's centroid.

    `steps` has a list for each number of each block's pose: its change from frame to frame, in
    grains. `end` is the last frame unrounded, in the case's own lengths.
    """
    count, blocks = frames.shape[:2]
    most = max(2, min(count, _MOST_POSES // blocks))
    kept = np.unique(np.linspace(0, count - 1, most).round().astype(int))
    poses = scale.poses(frames[kept])
    grains = np.round((poses - poses[0]) / _GRAIN).astype(np.int64).reshape(len(kept), -1)
    shown = recording.get("shown") or [blocks] * count
    return {
        "times": rounded(kept / recording["rate"]),
        "shown": [shown[frame] for frame in kept],
        "grain": _GRAIN,
        "steps": np.diff(grains, axis=0, prepend=0).T.tolist(),
        "end": frames[-1].tolist(),
    }


def carried(recording: Json) -> Json:
    """Fill in the way of a pulled block to the top, which an engine skips: up, across and down."""
    frames, block = np.array(recording["frames"]), recording["pulled"]
    rises, height = np.diff(frames[:, block, 2]), recording["sizes"][block][2]
    if not rises.size or rises.max() < height / 2:
        return recording
    jump = int(rises.argmax())
    before, after = frames[jump : jump + 2].copy()
    after[:, 3:] *= np.where((before[:, 3:] * after[:, 3:]).sum(axis=1) < 0, -1, 1)[:, None]
    count = round(_CARRYING * recording["rate"])
    up, across, down = (np.linspace(0, 3, count) - np.arange(3)[:, None]).clip(0, 1)
    way = before + across[:, None, None] * (after - before)
    way[..., 3:] /= np.linalg.norm(way[..., 3:], axis=2, keepdims=True)
    way[:, block, 2] = before[block, 2] + up * (rises[jump] + height) - down * height
    longer = np.concatenate([frames[: jump + 1], way, frames[jump + 1 :]])
    return recording | {"frames": longer.tolist(), "verdict_frame": len(longer) - 1}


def poses_by_frame(drawing: Drawing) -> Iterator[Array]:
    """Yield, for each frame of the film, the poses of the blocks that are there."""
    film = drawing["film"]
    moved = np.cumsum(film["steps"], axis=1).T.reshape(len(film["times"]), -1, 7) * film["grain"]
    for poses, shown in zip(moved + drawing["start"], film["shown"], strict=True):
        yield poses[:shown]


def moments(drawing: Drawing) -> Iterator[Moment]:
    """Yield the seconds for which each frame is shown, with its time and its poses."""
    if drawing["film"] is None:
        yield 1.0, (None, drawing["start"][: drawing["judged"]])
        return
    times = drawing["film"]["times"]
    seconds = np.diff(times, append=times[-1]).tolist()
    yield from zip(seconds, zip(times, poses_by_frame(drawing), strict=True), strict=True)
