"""A stack of boxes as it is drawn. Lengths are in block widths, from the middle of the stack.

origin, width   lead back to the case's own lengths
sizes, start    each block's extents, and its pose [x, y, z, qx, qy, qz, qw]
fixed, pulled, overloaded   lists of blocks
judged          how many of the blocks the evidence is about: fewer than all where a build fails
bounds          the lowest and the highest corner of what a camera should hold
across          0 or 1: the axis along which there is most to see
gravity         a unit vector
seen            by rule: its `balance` (centre, polygon, height) and its `gives_way` (blocks)
forces          [x, y, z, share of the largest] for each contact
film            None, or see `_film`
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from physics_lab.engines.poses import Array, rotations
from physics_lab.kinds.boxes.answer import BoxAnswer, ContactForce
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.show.view import Drawing
from rules.stack import Block
from rules.stack.block import block_width

_DIGITS = 4  # Of a block width: far under a pixel.
_GRAIN = 1e-3  # Block widths, and parts of a quaternion, to which frames are rounded.
_MOST_POSES = 40_000  # In a film: 54 blocks for 30 s. Beyond it, frames are left out evenly.
_FOLLOWED = 0.9  # How far a camera follows falling blocks, as a share of the stack's extent.


class _Scale:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.width = block_width(blocks)
        places = np.array([block.position for block in blocks])
        self.origin = (places.min(axis=0) + places.max(axis=0)) / 2 * (1, 1, 0)

    def points(self, points: ArrayLike) -> Array:
        given = np.array(points, float)
        scaled: Array = (given - self.origin[: given.shape[-1]]) / self.width
        return scaled

    def poses(self, poses: ArrayLike) -> Array:
        scaled = np.array(poses, float)
        scaled[..., :3] = self.points(scaled[..., :3])
        return scaled


def drawing_of(judged: JudgedStack) -> Drawing:
    case, recording = judged.case, judged.recording
    blocks = case.to_blocks()
    scale = _Scale(blocks)
    if recording is None:
        sizes, frames = [b.size for b in blocks], scale.poses([[_pose(b) for b in blocks]])
    else:
        sizes, frames = recording["sizes"], scale.poses(recording["frames"])
    extents = np.array(sizes) / scale.width
    pull = case.pull_path()
    exact = judged.kind.exact_rule
    return {
        "origin": scale.origin.tolist(),
        "width": scale.width,
        "sizes": [[float(f"{side:.5g}") for side in size] for size in extents.tolist()],
        "start": _listed(frames[0]),
        "fixed": [index for index, block in enumerate(blocks) if block.fixed],
        "pulled": [] if pull is None else [pull[0]],
        "judged": judged.exact.failing_step or len(blocks),
        "overloaded": list(judged.exact.overloaded),
        "bounds": _listed(_bounds(extents, frames)),
        "across": _across(frames, case.lean, judged),
        "gravity": _listed(np.array([*case.lean, -1]) / math.hypot(*case.lean, 1)),
        "exact": exact,
        "seen": {rule: _seen(judged, rule, exact, scale) for rule in judged.answers},
        "forces": _forces(judged.exact.forces, scale),
        "film": None if recording is None else _film(recording, frames),
    }


def poses_by_frame(drawing: Drawing) -> Iterator[Array]:
    """Yield, for each frame of the film, the poses of the blocks that are there."""
    film = drawing["film"]
    frames = np.cumsum(film["steps"], axis=1).T.reshape(len(film["times"]), -1, 7) * film["grain"]
    for poses, shown in zip(frames, film["shown"], strict=True):
        yield poses[:shown]


def _pose(block: Block) -> list[float]:
    half = math.radians(block.yaw % 360) / 2
    return [*block.position, 0.0, 0.0, math.sin(half), math.cos(half)]


def _film(recording: dict[str, Any], frames: Array) -> dict[str, Any]:
    """Pack frames so that they compress well.

    `steps` has a list for each number of each block's pose: its change from frame to frame, in
    grains. `end` is the last frame as the engine reported it, in the case's own lengths.
    """
    count, blocks = frames.shape[:2]
    most = max(2, min(count, _MOST_POSES // blocks))
    kept = np.unique(np.linspace(0, count - 1, most).round().astype(int))
    grains = np.round(frames[kept] / _GRAIN).astype(np.int64).reshape(len(kept), -1)
    shown = recording.get("shown") or [blocks] * count
    return {
        "times": _listed(kept / recording["rate"]),
        "verdict_time": round(recording["verdict_frame"] / recording["rate"], _DIGITS),
        "shown": [shown[frame] for frame in kept],
        "grain": _GRAIN,
        "steps": np.diff(grains, axis=0, prepend=0).T.tolist(),
        "end": recording["frames"][-1],
    }


def _seen(judged: JudgedStack, rule: str, exact: str, scale: _Scale) -> dict[str, Any]:
    """Return a rule's evidence. What it lacks is taken from another, which `by` names."""
    answers = judged.answers
    seen: dict[str, Any] = {"balance": None, "gives_way": None}
    if by := next((r for r in (rule, "support") if r in answers and answers[r].centre), None):
        answer = answers[by]
        seen["balance"] = {
            "by": by,
            "centre": _listed(scale.points(answer.centre or ())),
            "polygon": [_listed(scale.points(corner)) for corner in answer.polygon],
            "height": round((answer.height or 0) / scale.width, _DIGITS),
        }
    if by := next((r for r in (rule, exact) if answers[r].gives_way), None):
        seen["gives_way"] = {"by": by, "blocks": list(answers[by].gives_way)}
    return seen


def _forces(forces: Sequence[ContactForce], scale: _Scale) -> list[list[float]]:
    if not forces:
        return []
    sizes = np.array([force.magnitude for force in forces])
    points = scale.points([force.point for force in forces])
    listed: list[list[float]] = np.column_stack([points, sizes / sizes.max()]).round(3).tolist()
    return listed


def _bounds(sizes: Array, frames: Array) -> Array:
    def held(poses: Array) -> Array:
        reach = np.einsum("nij,nj->ni", abs(rotations(poses)), sizes / 2)
        return np.array([(poses[:, :3] - reach).min(axis=0), (poses[:, :3] + reach).max(axis=0)])

    (low, high), end = held(frames[0]), held(frames[-1])
    low[2] = min(low[2], 0.0)
    room = _FOLLOWED * (high - low).max()
    return np.array([np.clip(end[0], low - room, low), np.clip(end[1], high, high + room)])


def _across(frames: Array, lean: Sequence[float], judged: JudgedStack) -> int:
    """Choose the axis of the lean, or else of the movement, the overhang or the spread."""
    if any(lean):
        return int(abs(lean[1]) > abs(lean[0]))
    moved = abs(frames[-1] - frames[0])[:, :2].sum(axis=0)
    if moved.max() > 0.2:
        return int(moved.argmax())
    answer = judged.answers.get("support", BoxAnswer())
    if answer.stands is not True and answer.polygon and answer.centre:
        off = abs(np.mean(answer.polygon, axis=0) - answer.centre[:2])
        return int(off.argmax())
    spread = np.ptp(frames[0][:, :2], axis=0)
    return int(spread[1] > 1.1 * spread[0])


def _listed(values: Array) -> Any:
    return (values.round(_DIGITS) + 0.0).tolist()
